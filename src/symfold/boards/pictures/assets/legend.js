// The legend. Its pictures are drawn by the code that draws the board, so the two cannot differ.

const LEGEND_PITCH = 24;
const LEGEND_SIDE = 40;

// `drawOver` is given a pen, the tile's centre and the pitch. Returns the element of the text.
function addToLegend(text, style, drawOver = () => {}) {
  const density = Math.max(2, devicePixelRatio);
  const side = LEGEND_SIDE * density;
  const picture = element("canvas", { width: side, height: side });
  const pen = picture.getContext("2d");
  const look = { content: 3, fill: fillOfValue(3), marks: 0, ...style };
  const tile = drawTile(openingBoards[0].shape, LEGEND_PITCH, density, look);
  if (style) pen.drawImage(tile, (side - tile.width) / 2, (side - tile.height) / 2);
  pen.scale(density, density);
  pen.lineCap = "round";
  drawOver(pen, [LEGEND_SIDE / 2, LEGEND_SIDE / 2], LEGEND_PITCH);
  const label = element("span", {}, text);
  byId("legend").append(element("li", {}, picture, label));
  return label;
}

function drawPenaltySample(pen, [x, y], pitch) {
  pen.moveTo(x - 7, y);
  pen.lineTo(x + 7, y);
  strokePenalty(pen, 1.4 * pitch);
}

function setUpLegend() {
  const open = { fill: COLOURS.paper };
  addToLegend("Bad: lacks a lower value", { content: 5, fill: COLOURS.bad });
  addToLegend("Penalty: an edge that earns nothing", null, drawPenaltySample);
  addToLegend("Selected", { marks: SELECTED });
  const changed = addToLegend("", { marks: CHANGED });
  onRefresh(() => (changed.textContent = state.preview?.legend ?? "Changed by the last step"));
  addToLegend("Supports the pointed cell", {}, ringSupport);
  addToLegend("Depends on the pointed cell", {}, ringDependent);
  addToLegend("Open: no value yet", { ...open, content: BLANK });
}
