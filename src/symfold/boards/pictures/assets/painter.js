// Paints a scene on three stacked canvases: the cells, the lines over them, and what the pointer
// brings out. Each is painted only when it changes, which keeps a board of 30,000 cells quick.

const MAX_NAME_LENGTH = 16;
const MAX_LINES_IN_A_PATH = 500; // one long path is far slower than many short ones

class Painter {
  constructor(canvases, camera) {
    [this.cellPen, this.linePen, this.pointerPen] = canvases.map((each) => each.getContext("2d"));
    this.camera = camera;
    this.shape = null;
    this.outlook = ""; // all that the places of the cells depend on
    this.looks = []; // by cell: what is painted there
    this.tiles = new Map(); // by look
  }

  paint(scene, density) {
    const { width, height, pitch, middle } = this.camera;
    const outlook = [width, height, pitch, middle, density].join();
    this.density = density;
    if (scene.shape !== this.shape || outlook !== this.outlook) {
      this.shape = scene.shape;
      this.outlook = outlook;
      this.looks = new Array(scene.shape.size).fill("");
      this.tiles.clear();
      this.clear(this.cellPen);
      if (scene.shape.isGraph) this.paintGraphEdges();
    }
    this.paintCells(scene);
    this.paintLines(scene);
  }

  clear(pen) {
    const width = Math.round(this.camera.width * this.density);
    const height = Math.round(this.camera.height * this.density);
    if (pen.canvas.width !== width || pen.canvas.height !== height) {
      Object.assign(pen.canvas, { width, height });
    }
    pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    pen.clearRect(0, 0, this.camera.width + 1, this.camera.height + 1);
    pen.lineCap = "round";
    pen.lineJoin = "round";
  }

  paintCells({ shape, cells, fillOf, marksOf }) {
    const { camera, density, cellPen: pen } = this;
    pen.resetTransform();
    shape.centres.forEach((centre, cell) => {
      if (!camera.sees(centre)) return;
      const style = { content: cells[cell], fill: fillOf(cell), marks: marksOf(cell) };
      const look = `${style.marks}${style.fill}${style.content}`;
      if (look === this.looks[cell]) return;
      this.looks[cell] = look;
      if (!this.tiles.has(look)) this.tiles.set(look, drawTile(shape, camera.pitch, density, style));
      const tile = this.tiles.get(look);
      const left = Math.round(camera.screenX(centre[0]) * density) - tile.width / 2;
      const top = Math.round(camera.screenY(centre[1]) * density) - tile.height / 2;
      pen.drawImage(tile, left, top);
    });
  }

  paintGraphEdges() {
    const pen = this.cellPen;
    pen.strokeStyle = COLOURS.faintInk;
    pen.lineWidth = Math.max(0.5, this.camera.pitch / 32);
    this.drawEdges(pen, this.shape.definition.links, 0, () => pen.stroke());
  }

  paintLines({ shape, links, penaltyEdges, blamed }) {
    const pen = this.linePen;
    const { pitch } = this.camera;
    const inset = shape.isGraph ? 0.48 : 0.37;
    this.clear(pen);
    this.drawEdges(pen, links, inset, () => strokeLink(pen, pitch));
    this.drawEdges(pen, penaltyEdges, inset, () => strokePenalty(pen, pitch));
    for (const cell of blamed) circleBlamed(pen, this.camera.toScreen(shape.centres[cell]), pitch);
    if (shape.isGraph && pitch >= 2 * LEAST_PITCH_WITH_DIGITS) this.paintNames();
  }

  paintNames() {
    const { camera, shape, linePen: pen } = this;
    const size = Math.max(10, camera.pitch / 4.5);
    pen.font = `${size}px ${FONT}`;
    pen.textAlign = "center";
    pen.fillStyle = COLOURS.ink;
    pen.strokeStyle = COLOURS.paper;
    pen.lineWidth = size / 3;
    shape.centres.forEach((centre, node) => {
      if (!camera.sees(centre)) return;
      const letters = [...shape.definition.nodes[node]];
      if (letters.length > MAX_NAME_LENGTH) letters.splice(MAX_NAME_LENGTH - 1, Infinity, "\u2026");
      const [x, y] = camera.toScreen(centre);
      const label = [letters.join(""), x, y + 0.44 * camera.pitch + size];
      pen.strokeText(...label);
      pen.fillText(...label);
    });
  }

  paintPointer({ supports, dependents }) {
    const { camera, shape, pointerPen: pen } = this;
    this.clear(pen);
    for (const [cells, ring] of [[dependents, ringDependent], [supports, ringSupport]]) {
      for (const cell of cells) {
        const centre = shape.centres[cell];
        if (camera.sees(centre)) ring(pen, camera.toScreen(centre), camera.pitch);
      }
    }
  }

  // Lines that stop `inset` short of the centres. An edge that wraps around is two stubs.
  drawEdges(pen, edges, inset, stroke) {
    const { centres, wrappedSteps, isGraph } = this.shape;
    const trace = ([x, y], [dx, dy]) => {
      if (!isGraph && !this.camera.sees([x, y], 2)) return;
      const part = inset / Math.hypot(dx, dy);
      pen.moveTo(...this.camera.toScreen([x + part * dx, y + part * dy]));
      pen.lineTo(...this.camera.toScreen([x + (1 - part) * dx, y + (1 - part) * dy]));
    };
    for (let first = 0; first < edges.length; first += MAX_LINES_IN_A_PATH) {
      pen.beginPath();
      for (const [from, to] of edges.slice(first, first + MAX_LINES_IN_A_PATH)) {
        const step = wrappedSteps.size && wrappedSteps.get(`${from},${to}`);
        if (step) {
          trace(centres[from], step);
          trace(centres[to], [-step[0], -step[1]]);
        } else {
          trace(centres[from], [centres[to][0] - centres[from][0], centres[to][1] - centres[from][1]]);
        }
      }
      stroke();
    }
  }
}
