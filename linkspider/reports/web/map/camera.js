// Pan and zoom, by drag, wheel and pinch. A point of the layout is on screen at `point * scale + (x, y)`.

const LEGIBLE_SCALE = 0.4;
const MAX_SCALE = 3;
const MARGIN = { left: 32, right: 24, top: 44, bottom: 20 };

class Camera {
  x = 0;
  y = 0;
  scale = 1;
  leastScale = 0.1;
  dragged = false; // the click that ends a drag is no click
  #pointers = new Map();

  constructor(svg, moved) {
    Object.assign(this, { svg, moved });
    this.#measure();
    new ResizeObserver(() => this.#measure() && moved()).observe(svg.parentElement);
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      if (!this.#pointers.size) this.dragged = false;
      this.#pointers.set(event.pointerId, this.pointOf(event));
    });
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.svg.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  // What is in view, and `spare` pixels around it.
  region(spare) {
    const { x, y, scale, width, height } = this;
    return { left: (-spare - x) / scale, right: (width + spare - x) / scale, top: (-spare - y) / scale, bottom: (height + spare - y) / scale };
  }

  pan(right, down) {
    this.x += right;
    this.y += down;
    this.moved();
  }

  zoom(factor, { x, y } = { x: this.width / 2, y: this.height / 2 }) {
    const scale = Math.min(MAX_SCALE, Math.max(Math.min(this.leastScale, this.scale), this.scale * factor));
    const grown = scale / this.scale;
    this.scale = scale;
    this.pan((x - this.x) * (1 - grown), (y - this.y) * (1 - grown));
  }

  scaleToFit({ width, height }) {
    const across = (this.width - MARGIN.left - MARGIN.right) / (width || 1);
    return Math.max(1e-4, Math.min(across, (this.height - MARGIN.top - MARGIN.bottom) / (height || 1)));
  }

  // Shows all of a layout, or as much around its first box as `least` allows.
  fit(layout, least = 0) {
    const scale = (this.scale = Math.max(least, Math.min(1.25, this.scaleToFit(layout))));
    const spareWidth = this.width - MARGIN.left - MARGIN.right - layout.width * scale;
    const spareHeight = this.height - MARGIN.top - MARGIN.bottom - layout.height * scale;
    const aroundFirst = Math.min(0, Math.max(spareHeight, this.height / 2 - MARGIN.top - (layout.boxes[0]?.y ?? 0) * scale));
    this.x = MARGIN.left + Math.max(0, spareWidth / 2);
    this.y = MARGIN.top + (spareHeight < 0 ? aroundFirst : spareHeight / 2);
    this.moved();
  }

  // Moves no further than it must to show a box. One that is far away comes to the middle.
  show(box) {
    if (this.scale < LEGIBLE_SCALE) this.scale = 1;
    const [left, y] = [box.x * this.scale + this.x, box.y * this.scale + this.y];
    const right = Math.max(MARGIN.left - left, Math.min(0, this.width - MARGIN.right - left - box.width * this.scale));
    const down = Math.max(MARGIN.top - y, Math.min(0, this.height - MARGIN.bottom - y));
    this.pan(right, Math.abs(down) > 3 * ROW ? this.height / 2 - y : down);
  }

  #measure() {
    const { width, height } = this.svg.getBoundingClientRect();
    const changed = width !== this.width || height !== this.height;
    Object.assign(this, { width, height });
    return changed;
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode ? 20 : 1;
    if (event.shiftKey) this.pan(0, -(event.deltaY || event.deltaX) * pixels);
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(-event.deltaX * pixels, 0);
    else this.zoom(Math.exp(-event.deltaY * pixels * (event.ctrlKey ? 0.008 : 0.002)), this.pointOf(event));
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.pointOf(event);
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!this.dragged && apart(before, now) < 5) return;
    this.dragged = true;
    this.svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) this.zoom(apart(now, other) / (apart(before, other) || 1), other);
    else this.pan(now.x - before.x, now.y - before.y);
  }
}
