// One cell as a small image. A board has few different ones, so each is drawn once and then copied.

const SELECTED = 1;
const CHANGED = 2;
const LOCKED = 4;
const LEAST_PITCH_WITH_DIGITS = 10;
const FONT = "system-ui, sans-serif";

function inkOn(fill) {
  return COLOURS.inks[fill] ?? COLOURS.ink;
}

// Adds the outline of a cell with this centre and pitch to the pen's path.
function traceCell(pen, shape, [x, y], pitch) {
  if (shape.isGraph) {
    pen.moveTo(x + 0.42 * pitch, y);
    pen.arc(x, y, 0.42 * pitch, 0, 2 * Math.PI);
    return;
  }
  const corners = shape.isHexagonal ? 6 : 4;
  const radius = pitch / 2 / Math.cos(Math.PI / corners);
  for (let corner = 0; corner < corners; corner++) {
    const angle = ((2 * corner + 1) * Math.PI) / corners;
    pen[corner ? "lineTo" : "moveTo"](x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  pen.closePath();
}

// Strokes the pen's path over a wider line of another colour, so that it shows on any fill.
function strokeWithRim(pen, colour, width, rim = COLOURS.paper) {
  pen.strokeStyle = rim;
  pen.lineWidth = 1.6 * width;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

// `pitch` is in the page's pixels, and `density` is the device's pixels to one of those.
function drawTile(shape, pitch, density, { content, fill, marks }) {
  const side = 2 * Math.ceil(0.6 * pitch * density + 1);
  const tile = element("canvas", { width: side, height: side });
  const pen = tile.getContext("2d");
  const outline = (scale) => {
    pen.beginPath();
    traceCell(pen, shape, [0, 0], scale * pitch);
  };
  const hasDigits = pitch >= LEAST_PITCH_WITH_DIGITS;
  pen.setTransform(density, 0, 0, density, side / 2, side / 2);
  outline(1);
  pen.fillStyle = fill;
  pen.fill();
  pen.strokeStyle = hasDigits || shape.isGraph || isMark(content) ? COLOURS.grid : fill;
  pen.lineWidth = Math.max(0.8, pitch / 36);
  pen.stroke();
  pen.clip();
  if (marks & LOCKED) hatch(pen, pitch, inkOn(fill));
  if (marks & CHANGED) {
    outline(marks & SELECTED ? 0.74 : 0.86);
    strokeWithRim(pen, COLOURS.changed, Math.max(1.2, 0.11 * pitch));
  }
  if (marks & SELECTED) {
    outline(0.92);
    strokeWithRim(pen, COLOURS.ink, Math.max(1.2, 0.09 * pitch));
  }
  if (hasDigits) writeContent(pen, shape, pitch, content, fill);
  return tile;
}

// What stands for the marks on a cell that is too small to show them.
function tintOf(marks) {
  if (marks & SELECTED) return `${COLOURS.ink}b0`;
  return marks & CHANGED ? `${COLOURS.changed}d0` : `${COLOURS.faintInk}b0`;
}

function hatch(pen, pitch, ink) {
  pen.beginPath();
  for (let offset = -1; offset <= 1; offset += 0.25) {
    pen.moveTo((offset - 1) * pitch, pitch);
    pen.lineTo((offset + 1) * pitch, -pitch);
  }
  pen.globalAlpha = 0.35;
  pen.strokeStyle = ink;
  pen.lineWidth = pitch / 20;
  pen.stroke();
  pen.globalAlpha = 1;
}

function writeContent(pen, shape, pitch, content, fill) {
  const text = shape.top > 9 ? String(content) : String(content).replaceAll("+", "");
  const size = pitch * Math.min(pitch < 20 ? 0.64 : 0.5, 1.15 / text.length);
  pen.font = `${fill === COLOURS.bad ? 700 : 500} ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = isMark(content) ? COLOURS.faintInk : inkOn(fill);
  pen.fillText(text, 0, 0.36 * size);
}
