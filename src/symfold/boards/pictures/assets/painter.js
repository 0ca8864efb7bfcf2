// Paints a scene on three stacked canvases: the cells, the lines over them, and what the pointer
// brings out. Each is painted only when it changes, which keeps a board of 30,000 cells quick.

const LEAST_PIXELS_FOR_TILES = 8;
const MAX_NAME_LENGTH = 16;
const MAX_LINES_IN_A_PATH = 500; // one long path is far slower than many short ones

class Painter {
  constructor(canvases, camera) {
    [this.cellPen, this.linePen, this.pointerPen] = canvases.map((each) => each.getContext("2d"));
    this.camera = camera;
    this.shape = null;
    this.outlook = ""; // all that the places of the cells depend on
    this.painted = []; // by cell: its look, which is { content, fill, marks }
    this.tiles = new Map(); // by look
    this.hasRings = false;
  }

  paint(scene, density) {
    const { width, height, pitch, middle } = this.camera;
    const outlook = [width, height, pitch, middle, density].join();
    this.density = density;
    if (scene.shape !== this.shape || outlook !== this.outlook) {
      this.shape = scene.shape;
      this.outlook = outlook;
      this.painted = new Array(scene.shape.size).fill(null);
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
    const { camera, painted } = this;
    const isTiny = !shape.isGraph && camera.pitch * this.density < LEAST_PIXELS_FOR_TILES;
    this.cellPen.resetTransform();
    for (let cell = 0; cell < shape.size; cell++) {
      const centre = shape.centres[cell];
      if (!camera.sees(centre)) continue;
      const content = cells[cell];
      const fill = fillOf(cell);
      const marks = marksOf(cell);
      const old = painted[cell];
      if (old?.content === content && old.fill === fill && old.marks === marks) continue;
      painted[cell] = { content, fill, marks };
      if (isTiny) this.paintBrick(centre, painted[cell]);
      else this.paintTile(centre, painted[cell]);
    }
  }

  paintTile([x, y], look) {
    const { camera, density, tiles } = this;
    const key = `${look.marks}${look.fill}${look.content}`;
    if (!tiles.has(key)) tiles.set(key, drawTile(this.shape, camera.pitch, density, look));
    const tile = tiles.get(key);
    const left = Math.round(camera.screenX(x) * density) - tile.width / 2;
    const top = Math.round(camera.screenY(y) * density) - tile.height / 2;
    this.cellPen.drawImage(tile, left, top);
  }

  // A cell of a few pixels is a rectangle, which is much quicker and looks the same.
  paintBrick([x, y], { fill, marks }) {
    const { camera, density, cellPen: pen } = this;
    const halfHeight = this.shape.isHexagonal ? Math.sqrt(3) / 4 : 0.5;
    const left = Math.round(camera.screenX(x - 0.5) * density);
    const top = Math.round(camera.screenY(y - halfHeight) * density);
    const width = Math.round(camera.screenX(x + 0.5) * density) - left;
    const height = Math.round(camera.screenY(y + halfHeight) * density) - top;
    pen.fillStyle = fill;
    pen.fillRect(left, top, width, height);
    if (!marks) return;
    pen.fillStyle = tintOf(marks);
    pen.fillRect(left, top, width, height);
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
    const hadRings = this.hasRings;
    this.hasRings = supports.length + dependents.length > 0;
    if (hadRings || this.hasRings) this.clear(pen);
    for (const [cells, ring] of [
      [dependents, ringDependent],
      [supports, ringSupport],
    ]) {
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
          trace(centres[from], [
            centres[to][0] - centres[from][0],
            centres[to][1] - centres[from][1],
          ]);
        }
      }
      stroke();
    }
  }
}
