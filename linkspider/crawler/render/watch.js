// Runs in each page before its own scripts. It knows what the page is still waiting for, and takes its picture.
(() => {
  const LONGEST_TIMER = 3000; // ms; a later one is a carousel or a reminder, and not the page being built
  const LONGEST_CHAIN = 4; // timers that set timers go on for ever
  const later = setTimeout.bind(window);
  const pause = (ms) => new Promise((resolve) => later(resolve, ms));
  const waitingFor = new Set();
  const opened = [], images = [];
  let chain = 0, wentTo = "";

  for (const name of ["Timeout", "Interval"]) {
    const set = window[`set${name}`], clear = window[`clear${name}`];
    window[`set${name}`] = (action, delay, ...rest) => {
      if (typeof action !== "function" || delay > LONGEST_TIMER || chain >= LONGEST_CHAIN) {
        return set(action, delay, ...rest);
      }
      const depth = chain + 1;
      const id = set(() => {
        waitingFor.delete(id);
        chain = depth;
        try { action.apply(window, rest); } finally { chain = 0; }
      }, delay);
      waitingFor.add(id);
      return id;
    };
    window[`clear${name}`] = (id) => { waitingFor.delete(id); clear(id); };
  }

  const fetchNow = window.fetch;
  window.fetch = (...given) => {
    const answer = fetchNow(...given), done = () => waitingFor.delete(answer);
    waitingFor.add(answer);
    answer.then(done, done);
    return answer.then((response) => response); // a promise of the page's own, so that its rejection is still uncaught
  };
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...given) {
    this.addEventListener("loadend", () => waitingFor.delete(this));
    waitingFor.add(this);
    try { send.apply(this, given); } catch (error) { waitingFor.delete(this); throw error; }
  };

  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    ...source,
    set(url) { source.set.call(this, url); if (url) images.push(this.src); }, // it may never be put in the page
  });
  window.open = (url) => { if (url) opened.push(new URL(url, document.baseURI).href); return null; };
  // The page stays where it is. Where it wanted to go is a hop or a link, and gets its real status from the crawl.
  navigation.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument) return;
    event.preventDefault();
    const submits = event.sourceElement && !event.sourceElement.matches("a, area");
    const stays = event.destination.url.split("#")[0] === location.href.split("#")[0];
    const url = event.destination.url;
    if (submits || stays || /^(blob|data|about):/.test(url)) return;
    if (event.downloadRequest === null && url.startsWith("http")) wentTo ||= url;
    else opened.push(url); // a download, or another program's address: a visitor still sees the page
  });
  window.print = window.close = () => {};

  function shadowRoots(root, found = []) {
    for (const node of root.querySelectorAll("*")) {
      if (node.shadowRoot) { found.push(node.shadowRoot); shadowRoots(node.shadowRoot, found); }
    }
    return found;
  }

  function markup() {
    const root = document.documentElement, roots = shadowRoots(document);
    if (!roots.length) return root?.outerHTML ?? "";
    const copy = new DOMParser().parseFromString(root.getHTML({ shadowRoots: roots }), "text/html");
    for (let host; (host = copy.querySelector("template[shadowrootmode]")); ) host.replaceWith(host.content);
    return copy.documentElement.outerHTML;
  }

  Object.defineProperty(window, "__linkspider", {
    value: {
      // True once nothing is awaited and no element has come or gone for `quiet` ms; false after `most` ms.
      async settle(quiet, most) {
        for (let before = -1, end = performance.now() + most; performance.now() < end; await pause(quiet)) {
          const busy = document.readyState !== "complete" || waitingFor.size;
          const elements = busy ? -1 : document.getElementsByTagName("*").length;
          if (!busy && elements === before) return true;
          before = elements;
        }
        return false;
      },
      picture: () => JSON.stringify({ url: location.href, html: markup().toWellFormed(), opened, images, wentTo }),
    },
  });
})();
