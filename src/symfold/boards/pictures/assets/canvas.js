// Draws the board in the page's SVG element.

const DATA = JSON.parse(document.getElementById("data").textContent);
const OVERLAYS = ["unused", "bad", "halo", "dependents", "supports", "selected"];

function svgChild(parent, tag, attributes) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// The fill and the ink of a value, as in colours.py.
function coloursOf(value) {
  const index = value === 1 ? 0 : 1 + ((value - 2) % (DATA.fills.length - 1));
  return [DATA.fills[index], DATA.inks[index]];
}

class Canvas {
  constructor(svg, shape) {
    this.shape = shape;
    this.painted = [];
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${shape.extent.join(" ")}`);
    const links = svgChild(svg, "path", { id: "links" });
    if (shape.nodes.length) links.setAttribute("d", this.linePath(shape.edges, 0));
    this.cells = shape.centres.map(([x, y], cell) => {
      const place = { class: "cell", "data-cell": cell, transform: `translate(${x} ${y})` };
      const group = svgChild(svg, "g", place);
      const tile = svgChild(group, "polygon", { points: shape.outline.join(" ") });
      const digits = svgChild(group, "text", { y: 0.18 });
      if (shape.nodes.length) {
        const name = svgChild(group, "text", { class: "name", y: 0.72 });
        name.textContent = shape.nodes[cell].slice(0, 12);
      }
      return { group, tile, digits };
    });
    this.overlays = Object.fromEntries(OVERLAYS.map((id) => [id, svgChild(svg, "path", { id })]));
  }

  paint(values, isShown) {
    values.forEach((value, cell) => {
      let [fill, ink] = value === BLANK ? ["#ffffff", "#1a1a1a"] : coloursOf(value);
      if (value !== BLANK && !isShown(value)) [fill, ink] = ["#fcfcfc", "#d0d0d0"];
      if (this.painted[cell] === value + fill) return;
      this.painted[cell] = value + fill;
      const { tile, digits } = this.cells[cell];
      tile.setAttribute("fill", fill);
      digits.setAttribute("fill", ink);
      digits.textContent = value === BLANK ? "?" : value;
    });
  }

  ring(overlay, cells, scale = 0.8) {
    const rings = cells.map((cell) => {
      const [x, y] = this.shape.centres[cell];
      return `M${this.shape.outline.map(([dx, dy]) => [x + scale * dx, y + scale * dy]).join("L")}Z`;
    });
    this.overlays[overlay].setAttribute("d", rings.join(""));
  }

  join(overlay, edges) {
    this.overlays[overlay].setAttribute("d", this.linePath(edges, 0.34));
  }

  linePath(edges, inset) {
    const { stubs, centres } = this.shape;
    const lines = edges.flatMap(([a, b]) => stubs[`${a},${b}`] ?? [[centres[a], centres[b]]]);
    const pieces = lines.map(([[x1, y1], [x2, y2]]) => {
      const part = inset / Math.hypot(x2 - x1, y2 - y1);
      const [dx, dy] = [part * (x2 - x1), part * (y2 - y1)];
      return `M${x1 + dx} ${y1 + dy}L${x2 - dx} ${y2 - dy}`;
    });
    return pieces.join("");
  }

  // The nearest cell in a direction. Between two, up goes left and down right, so each undoes the other.
  towards(cell, [dx, dy]) {
    const [x0, y0] = this.shape.centres[cell];
    let [best, least] = [cell, Infinity];
    this.shape.centres.forEach(([x, y], other) => {
      const ahead = (x - x0) * dx + (y - y0) * dy;
      const aside = (x - x0) * dy - (y - y0) * dx;
      const cost = ahead + 1.5 * Math.abs(aside - 0.01);
      if (ahead > 0.01 && ahead >= Math.abs(aside) * 0.7 && cost < least) [best, least] = [other, cost];
    });
    return best;
  }
}
