// The marks that lie over the cells. The painter and the legend both draw them from here.

function strokePenalty(pen, pitch) {
  strokeWithRim(pen, COLOURS.penalty, Math.max(2, Math.min(7, 0.14 * pitch)), COLOURS.ink);
}

function strokeLink(pen, pitch) {
  pen.strokeStyle = COLOURS.ink;
  pen.lineWidth = Math.max(1, 0.1 * pitch);
  pen.stroke();
}

function traceCircle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function ringSupport(pen, centre, pitch) {
  traceCircle(pen, centre, 0.33 * pitch);
  strokeWithRim(pen, COLOURS.support, Math.max(1, 0.055 * pitch));
}

function ringDependent(pen, centre, pitch) {
  traceCircle(pen, centre, 0.42 * pitch);
  pen.setLineDash([0.08 * pitch, 0.14 * pitch]);
  strokeWithRim(pen, COLOURS.dependent, Math.max(1, 0.065 * pitch));
  pen.setLineDash([]);
}

function circleBlamed(pen, centre, pitch) {
  traceCircle(pen, centre, Math.max(9, 0.7 * pitch));
  strokeWithRim(pen, COLOURS.bad, Math.max(2.5, 0.1 * pitch));
}
