// Zoom and pan. The camera is stated against the fitted page, so a resize keeps what it looks at.

const stage = byId("stage");
const MARGIN = 0.97;
const MOST_ZOOM = 40; // screen pixels to one of the page
const ZOOM_STEP = 1.4;

const camera = {
  /** The point of the page at the middle of the stage. */
  x: 0,
  y: 0,
  /** 1 if the page just fits. */
  magnification: 1,
  /** Are called after every move. */
  followers: [],

  get fittedZoom() {
    const { width, height } = openPage().page;
    return MARGIN * Math.min(stage.clientWidth / width, stage.clientHeight / height) || 1;
  },
  get zoom() {
    return this.fittedZoom * this.magnification;
  },
  get isZoomedIn() {
    return this.magnification > 1.01;
  },

  /** From the page's pixels to the stage's. */
  get matrix() {
    const middle = new DOMMatrix().translate(stage.clientWidth / 2, stage.clientHeight / 2);
    return middle.scale(this.zoom).translate(-this.x, -this.y);
  },

  allowed(magnification) {
    return clamp(magnification, 0.5, Math.max(MOST_ZOOM / this.fittedZoom, 1));
  },

  look(x = this.x, y = this.y, magnification = this.magnification) {
    const { width, height } = openPage().page;
    this.x = clamp(x, 0, width);
    this.y = clamp(y, 0, height);
    this.magnification = this.allowed(magnification);
    for (const follow of this.followers) follow();
  },

  fit() {
    const { width, height } = openPage().page;
    this.look(width / 2, height / 2, 1);
  },

  /** By pixels of the stage. */
  pan(across, down) {
    this.look(this.x - across / this.zoom, this.y - down / this.zoom);
  },

  /** Keeps this point of the stage where it is. */
  zoomBy(factor, point = { x: stage.clientWidth / 2, y: stage.clientHeight / 2 }) {
    const held = this.matrix.inverse().transformPoint(point);
    const magnification = this.allowed(this.magnification * factor);
    const kept = this.magnification / magnification;
    this.look(held.x + (this.x - held.x) * kept, held.y + (this.y - held.y) * kept, magnification);
  },

  /** Shows a box large enough to read, with its surroundings. */
  frame(box) {
    const zoom = 0.7 * Math.min(stage.clientWidth / box.width, stage.clientHeight / box.height);
    const magnification = Math.min(zoom, 2.5) / this.fittedZoom;
    if (magnification <= 1) return this.fit();
    // Near an edge it stops short, so that the page fills the stage.
    const within = (middle, side, room) => {
      const half = Math.min(room / (this.fittedZoom * magnification), side) / 2;
      return clamp(middle, half, side - half);
    };
    const [{ width, height }, [x, y]] = [openPage().page, centreOf(box)];
    this.look(within(x, width, stage.clientWidth), within(y, height, stage.clientHeight), magnification);
  },
};

watch(["page"], () => camera.fit());
new ResizeObserver(() => camera.look()).observe(stage);
