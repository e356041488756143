// Keeps the SVG and the headings of its columns up to date, once for each frame.

const SPARE_PIXELS = 150;
const HEADING_WIDTH = 72;

const part = (id) => document.getElementById(id);

class Stage {
  camera = new Camera(part("map"), () => this.#paintSoon());
  #drawnFrom = null;
  #frame = 0;

  show(layout, marks, byFolders) {
    Object.assign(this, { layout, marks, byFolders });
    this.#drawnFrom = null;
    this.#paintSoon();
  }

  #paintSoon() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  // Panning only moves the scene, until it reaches the edge of what was drawn.
  #paint() {
    this.#frame = 0;
    const { x, y, scale, width, height } = this.camera;
    const from = this.#drawnFrom;
    const isSameLens = from?.scale === scale && from.width === width && from.height === height;
    if (!isSameLens || Math.hypot(from.x - x, from.y - y) > SPARE_PIXELS - ROW) {
      this.#drawnFrom = { x, y, scale, width, height };
      part("scene").replaceChildren(...drawScene(this.layout, this.marks, this.camera.region(SPARE_PIXELS), scale));
      part("map").ariaActiveDescendantElement = part("chosen");
    }
    part("scene").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    part("levels").replaceChildren(...this.#headings());
  }

  *#headings() {
    const { x, scale, width } = this.camera;
    let free = -HEADING_WIDTH;
    for (const [level, [box]] of this.layout.columns.entries()) {
      const left = (box.x - 5) * scale + x;
      if (left < free || left > width) continue;
      const words = levelName(level, this.byFolders);
      free = left + Math.max(HEADING_WIDTH, 9 * words.length);
      yield element("span", { style: `left: ${left}px` }, words);
    }
  }
}

function levelName(level, byFolders) {
  if (byFolders) return level ? `Level ${level}` : "Root";
  return level ? counted(level, "click") : "Start";
}
