// Boards in the contest's format, as in boards/formats/writer.py, with their open cells.

function needsHeader({ definition }) {
  const { kind, height, width, wrap, blocked, max_value, weights } = definition;
  if (kind === "king" || kind === "graph" || Math.min(height, width) === 1) return true;
  return Boolean(wrap || blocked.length || max_value || weights);
}

function formatRows({ shape, cells }) {
  const isPartial = cells.some(isMark);
  const spell = (cell) => {
    if (cell === NO_CELL) return "x";
    const content = cells[cell];
    // In a partial board, 12 would be read as a choice of 1 or 2.
    const looksLikeChoice = isPartial && content > Math.max(9, shape.top);
    return looksLikeChoice ? `${content}+${content}` : content;
  };
  return shape.rows.map((row) => `(${row.map(spell).join(",")})`).join(", ");
}

function formatWithHeader(board) {
  return `${headerOf(board.shape.definition)}\n${formatRows(board)}`;
}

function formatBoards(boards) {
  let headedHeight = null; // below a header, a plain board of that height says that it is plain
  const texts = boards.map((board) => {
    const { height } = board.shape.definition;
    const isHeaded = needsHeader(board.shape) || height === headedHeight;
    headedHeight = isHeaded ? height : null;
    return isHeaded ? formatWithHeader(board) : formatRows(board);
  });
  return `${texts.join(";\n")}\n`;
}
