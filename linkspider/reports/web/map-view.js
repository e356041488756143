// Holds the settings and the selection, and keeps the drawing, the details and the page's URL in step with them.

const SETTINGS = ["layout", "labels", "only", "hide", "search"];
const OPENING_SCALE = 0.8;
const SPARE_PIXELS = 150;
const REVEALED_MATCHES = 12;

const part = (id) => document.getElementById(id);

class MapView {
  settings = {};
  node = null; // the selected URL, which need not have a dot
  branch = null; // the selected dot or folder
  #trees = {};
  #unfiltered = new Map(); // what was unfolded comes back when a filter is cleared
  #sources = NONE;
  #matches = null;
  #drawn = null;

  constructor(graph) {
    this.graph = graph;
    this.#trees.clicks = treeByClicks(graph);
    this.camera = new Camera(part("map"), () => this.#paintSoon());
    this.details = new Details(part("details"), graph, (node) => {
      this.select(node);
      part("map").focus({ preventScroll: true });
    });
  }

  readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const url = given.get("page");
    const found = url === null ? null : this.graph.nodes.find((node) => node.url === url);
    this.#apply(Object.fromEntries(SETTINGS.map((name) => [name, given.get(name) ?? ""])));
    this.#setSelection(found ? this.graph.standIn(found.index) : null);
    if (url !== null && !found) this.say("The page that the address names is not on this map.");
  }

  change(settings) {
    this.#apply({ ...this.settings, ...settings });
    this.#setSelection("search" in settings ? null : this.node, undefined, false);
    this.#writeAddress(false);
  }

  // `isStep` adds it to the browser's history.
  select(node, branch, isStep = true) {
    const isNew = node !== this.node;
    this.#setSelection(node, branch);
    this.#writeAddress(isStep && isNew);
  }

  nextMatch() {
    const matches = [...(this.#matches ?? NONE)].filter((node) => node.drawn && this.folding.keeps(node));
    if (matches.length) this.select(matches[(matches.indexOf(this.node) + 1) % matches.length]);
  }

  // Folds or unfolds, while the box that was used stays where it is on the screen.
  refold(box, change) {
    change(this.folding);
    this.#arrange();
    const now = this.layout.byBranch.get(box.branch) ?? this.layout.columns[box.level]?.[box.row];
    if (now) this.camera.pan((box.x - now.x) * this.camera.scale, (box.y - now.y) * this.camera.scale);
    return now;
  }

  toggle(box) {
    const now = this.refold(box, (folding) => folding.toggle(box.branch));
    if (!now.children.length) return;
    this.camera.show(now.children[now.children.length >> 1]);
    this.camera.show(now);
  }

  showMore(box) {
    box.row = this.layout.columns[box.level].indexOf(box);
    return this.refold(box, (folding) => folding.showMore(box.parent.branch));
  }

  refoldAll(change) {
    change(this.folding);
    this.#arrange();
    this.camera.fit(this.layout, OPENING_SCALE);
  }

  say(words) {
    part("notice").textContent = words;
  }

  #apply(settings) {
    const changed = SETTINGS.filter((name) => settings[name] !== this.settings[name]);
    this.settings = settings;
    if (changed.some((name) => name !== "labels")) this.#filter();
    if (changed.length) this.refoldAll(() => {});
  }

  #filter() {
    const { layout, only, hide, search } = this.settings;
    const tree = layout === "folders" ? (this.#trees.folders ??= treeByFolders(this.graph)) : this.#trees.clicks;
    const matches = (this.#matches = search.trim() ? new Set(this.graph.search(search.trim())) : null);
    const counts = (error) => !(hide && error.siteWide);
    const hasProblem = (node) => node.error !== null || node.errors.some(counts);
    const keeps = (node) => (!matches || matches.has(node)) && (!only || hasProblem(node));
    const isPlain = !matches && !only && !hide;
    const earlier = isPlain && this.#unfiltered.get(tree);
    if (earlier) earlier.weigh();
    this.folding = earlier || new Folding(tree, keeps, counts);
    if (isPlain) this.#unfiltered.set(tree, this.folding);
    if (!matches) return;
    const found = tree.branches.filter(({ node }) => node && keeps(node));
    for (const branch of found.slice(0, REVEALED_MATCHES)) this.folding.reveal(branch);
  }

  // With `insists`, filters that hide the node give way. Otherwise the node does.
  #setSelection(node, branch, insists = true) {
    branch ??= node && this.folding.tree.byNode[node.index];
    if (branch && !branch.pages) {
      if (insists) this.#apply({ ...this.settings, only: "", search: "" });
      else node = branch = null;
    }
    if (node !== this.node) this.#sources = node ? this.graph.sourcesOf(node) : NONE;
    Object.assign(this, { node, branch });
    if (branch && !this.layout.byBranch.has(branch)) {
      this.folding.reveal(branch);
      this.#arrange();
    } else {
      this.#mark();
    }
    if (branch) this.camera.show(this.marks.box);
    this.#describe();
  }

  #describe() {
    const { graph, details, node, branch, settings } = this;
    for (const input of document.querySelectorAll(".tools input[name]")) input.checked = input.value === settings[input.name];
    if (part("search").value !== settings.search) part("search").value = settings.search;
    if (node) return details.showNode(node, this.#sources, this.#trees.clicks.byNode[node.index]?.level);
    if (branch) return details.showNodes(graph.path(branch.url), "folder", graph.pages.filter(({ url }) => url.startsWith(branch.url)));
    if (this.#matches) return details.showNodes(`${figure(this.#matches.size)} found`, "Enter goes to the next page.", [...this.#matches]);
    return details.showSite();
  }

  #arrange() {
    this.layout = new Layout(this.folding, (branch) => labelOf(branch, this.graph, this.settings));
    this.camera.leastScale = Math.min(0.3, this.camera.scaleToFit(this.layout));
    this.say(this.layout.boxes.length ? "" : this.#matches ? "No page matches." : "No page has a problem.");
    this.#mark();
  }

  #mark() {
    const { graph, layout, node } = this;
    const marks = { box: layout.byBranch.get(this.branch), incoming: new Map(), outgoing: new Map(), matches: this.#matches };
    const note = (boxes, other, fails, siteWide) => {
      const box = layout.boxHolding(this.folding.tree.byNode[other.index]);
      const earlier = boxes.get(box) ?? { fails, siteWide };
      if (box?.level >= 0) boxes.set(box, { fails: fails || earlier.fails, siteWide: siteWide && earlier.siteWide });
    };
    const missesAnchor = (from, to) => from.faults.some((fault) => isFailure(fault) && graph.standIn(fault.to) === to);
    for (const source of this.#sources) {
      note(marks.incoming, source, isFailure(node) || missesAnchor(source, node), graph.isSiteWide(node));
    }
    const missed = new Set(node?.faults.filter(isFailure).map(({ to }) => to));
    for (const index of node ? [...node.links, ...missed] : NONE) {
      const fails = isFailure(graph.nodes[index]) || missed.has(index);
      note(marks.outgoing, graph.standIn(index), fails, !fails && graph.isSiteWide(graph.nodes[index]));
    }
    this.marks = marks;
    this.#drawn = null;
    this.#paintSoon();
  }

  #writeAddress(isStep) {
    const entries = Object.entries({ page: this.node?.url, ...this.settings }).filter(([, value]) => value);
    history[isStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(entries)}`);
  }

  #paintSoon() {
    this.isStale ||= Boolean(requestAnimationFrame(() => this.#paint()));
  }

  // Panning only moves the scene, until it reaches the edge of what was drawn.
  #paint() {
    this.isStale = false;
    const { camera, layout } = this;
    const { x, y, scale } = camera;
    const drawn = this.#drawn;
    if (drawn?.scale !== scale || drawn.size !== camera.width + camera.height || Math.hypot(drawn.x - x, drawn.y - y) > SPARE_PIXELS - ROW) {
      this.#drawn = { x, y, scale, size: camera.width + camera.height };
      part("scene").replaceChildren(...drawScene(layout, this.marks, camera.region(SPARE_PIXELS), scale));
      part("map").ariaActiveDescendantElement = part("chosen");
    }
    part("scene").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    part("levels").replaceChildren(...this.#levelHeadings());
  }

  *#levelHeadings() {
    const { x, scale, width } = this.camera;
    let free = -Infinity;
    for (const [level, [box]] of this.layout.columns.entries()) {
      const left = (box.x - 5) * scale + x;
      if (left < Math.max(free, -100) || left > width) continue;
      free = left + 72;
      const byClicks = level ? counted(level, "click") : "Start";
      yield element("span", { style: `left: ${left}px` }, this.settings.layout ? (level ? `Level ${level}` : "Root") : byClicks);
    }
  }
}
