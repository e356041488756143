// Runs in each page before its own scripts. It tracks what the page is still waiting for, and takes its snapshot.
// It is a classic script, not a module, and the function keeps its names out of the page's global scope.
(() => {
  const MAX_TIMER_DELAY = 3000; // ms; a later one is a carousel or a reminder, and not the page being built
  const MAX_TIMER_DEPTH = 4; // timers that set timers go on for ever
  const MAX_IDLE_WAIT = 1000; // ms
  const nativeIdleCallback = window.requestIdleCallback.bind(window);
  const nativeSetTimeout = window.setTimeout.bind(window);
  /** @param {number} ms */
  const sleep = (ms) => new Promise((resolve) => nativeSetTimeout(resolve, ms));

  /** @type {Set<number | undefined | Promise<unknown> | XMLHttpRequest>} Timer ids and requests. */
  const pending = new Set();
  /** @type {string[]} */
  const opened = [];
  /** @type {string[]} */
  const images = [];
  let timerDepth = 0;
  let tasksPosted = 0;
  let lastRest = 0; // when the page last had nothing but timers to wait for
  let navigatedTo = "";

  /**
   * @param {"setTimeout" | "setInterval"} setName
   * @param {"clearTimeout" | "clearInterval"} clearName
   */
  function trackTimers(setName, clearName) {
    const set = window[setName];
    const clear = window[clearName];
    window[setName] = (action, delay, ...rest) => {
      if (typeof action !== "function" || Number(delay) > MAX_TIMER_DELAY || timerDepth >= MAX_TIMER_DEPTH) {
        return set(action, delay, ...rest);
      }
      const depth = timerDepth + 1;
      const id = set(() => {
        pending.delete(id);
        timerDepth = depth;
        try {
          action.apply(window, rest);
        } finally {
          timerDepth = 0;
        }
      }, delay);
      pending.add(id);
      return id;
    };
    window[clearName] = (id) => {
      pending.delete(id);
      clear(id);
    };
  }

  /**
   * @template T
   * @param {Promise<T>} promise
   */
  function track(promise) {
    const done = () => pending.delete(promise);
    pending.add(promise);
    promise.then(done, done);
    return promise.then((value) => value); // the page's own promise, so that its rejection is still uncaught
  }

  function trackRequests() {
    const nativeFetch = window.fetch;
    window.fetch = (...given) => track(nativeFetch(...given));
    for (const name of /** @type {const} */ (["arrayBuffer", "blob", "json", "text"])) {
      /** @type {() => Promise<any>} */
      const read = Response.prototype[name];
      Response.prototype[name] = function () {
        return track(read.call(this));
      };
    }
    const nativeSend = XMLHttpRequest.prototype.send;
    XMLHttpRequest.prototype.send = function (...given) {
      this.addEventListener("loadend", () => pending.delete(this));
      pending.add(this);
      try {
        nativeSend.apply(this, given);
      } catch (error) {
        pending.delete(this);
        throw error;
      }
    };
  }

  /** How React and its like schedule the next slice of their work. */
  function countTasks() {
    /** @type {any} */
    const scheduler = Reflect.get(window, "Scheduler")?.prototype ?? {};
    for (const [owner, name] of [
      [MessagePort.prototype, "postMessage"],
      [scheduler, "postTask"],
      [scheduler, "yield"],
    ]) {
      if (!owner[name]) continue;
      owner[name] = new Proxy(owner[name], {
        apply(post, self, given) {
          tasksPosted++;
          return Reflect.apply(post, self, given);
        },
      });
    }
    window.addEventListener("message", () => tasksPosted++);
  }

  /** True once the browser has no task left. An animation can keep that from happening, but posts no tasks. */
  async function runsOutOfWork() {
    const before = tasksPosted;
    /** @type {IdleDeadline} */
    const idle = await new Promise((resolve) => nativeIdleCallback(resolve, { timeout: MAX_IDLE_WAIT }));
    return !idle.didTimeout || tasksPosted === before;
  }

  /** An image that a script makes may never be put in the page. */
  function trackImages() {
    const nativeSrc = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
    Object.defineProperty(HTMLImageElement.prototype, "src", {
      ...nativeSrc,
      /** @this {HTMLImageElement} */
      set(url) {
        nativeSrc?.set?.call(this, url);
        if (url) images.push(this.src);
      },
    });
  }

  /** The page stays where it is. Where it wanted to go is a hop or a link, and gets its real status from the crawl. */
  function blockNavigation() {
    window.open = (url) => {
      if (url) opened.push(new URL(url, document.baseURI).href);
      return null;
    };
    navigation.addEventListener("navigate", (event) => {
      if (event.destination.sameDocument) return;
      event.preventDefault();
      const url = event.destination.url;
      const isFormSubmission = event.sourceElement && !event.sourceElement.matches("a, area");
      const isReload = url.split("#")[0] === location.href.split("#")[0];
      if (isFormSubmission || isReload || /^(blob|data|about):/.test(url)) return;
      if (event.downloadRequest === null && url.startsWith("http")) navigatedTo ||= url;
      else opened.push(url); // a download, or another program's address: a visitor still sees the page
    });
    window.print = () => {};
    window.close = () => {};
  }

  /** WebRTC's UDP passes by any proxy. With no ICE server and no local description, a connection sends nothing. */
  function blockWebRtc() {
    const { prototype } = RTCPeerConnection;
    const withoutServers = new Proxy(RTCPeerConnection, {
      construct: (native, _, subclass) => Reflect.construct(native, [], subclass),
    });
    Object.assign(prototype, { constructor: withoutServers, setConfiguration() {}, async setLocalDescription() {} });
    Object.assign(window, { RTCPeerConnection: withoutServers, webkitRTCPeerConnection: withoutServers });
  }

  /**
   * @param {Document | ShadowRoot} root
   * @param {ShadowRoot[]} found
   */
  function findShadowRoots(root, found = []) {
    for (const node of root.querySelectorAll("*")) {
      if (node.shadowRoot) {
        found.push(node.shadowRoot);
        findShadowRoots(node.shadowRoot, found);
      }
    }
    return found;
  }

  /** The page's HTML, with what is in its shadow roots as ordinary elements. */
  function serialise() {
    const root = document.documentElement;
    const shadowRoots = findShadowRoots(document);
    if (!shadowRoots.length) return root?.outerHTML ?? "";
    const copy = new DOMParser().parseFromString(root.getHTML({ shadowRoots }), "text/html");
    while (true) {
      /** @type {HTMLTemplateElement | null} */
      const template = copy.querySelector("template[shadowrootmode]");
      if (!template) return copy.documentElement.outerHTML;
      template.replaceWith(template.content);
    }
  }

  /**
   * "settled" once the browser is idle, nothing is pending, and no element has come or gone for `quietMs`.
   * After `timeoutMs`, "waiting" if a request or work has filled the second half of the page's life, or else "changing".
   * @param {number} quietMs
   * @param {number} timeoutMs
   */
  async function settle(quietMs, timeoutMs) {
    const deadline = performance.now() + timeoutMs;
    let previousCount = -1;
    while (performance.now() < deadline) {
      const isIdle = (await runsOutOfWork()) && document.readyState === "complete";
      if (isIdle && [...pending].every((each) => typeof each === "number")) lastRest = performance.now();
      const count = isIdle && !pending.size ? document.getElementsByTagName("*").length : -1;
      if (count >= 0 && count === previousCount) return "settled";
      previousCount = count;
      await sleep(quietMs);
    }
    return lastRest < performance.now() / 2 ? "waiting" : "changing";
  }

  function snapshot() {
    return JSON.stringify({ url: location.href, html: serialise().toWellFormed(), opened, images, navigatedTo });
  }

  blockWebRtc();
  trackTimers("setTimeout", "clearTimeout");
  trackTimers("setInterval", "clearInterval");
  trackRequests();
  countTasks();
  trackImages();
  blockNavigation();
  Object.defineProperty(window, "__linkspider", { value: { settle, snapshot } });
})();
