// Refusals of text that has two readings, as in boards/formats/doubts.py and open_ended.py.
//
// A hexagon's outline shows where it ends, and a header says so. Any other board is open ended:
// with a row more or less it still looks whole.

const RULE_WORDS = [
  ["kings?", ({ kind }) => kind === "king"],
  ["wrap(?:ped|s|.?around)?|torus|toroidal", ({ wrap }) => wrap],
  ["max.value", ({ max_value }) => max_value],
  ["weights", ({ weights }) => weights],
];

const countsUp = (words) => words.every((word, place) => word === String(place + 1));
const isListed = ({ ending = "" }) => /;|[)\]}],/.test(ending); // as one of several boards
const isSameRows = (first, second) => JSON.stringify(first) === JSON.stringify(second);

// `grid` is the definition that the rows of a draft with no header make.
function refuseOtherGrids(draft, grid) {
  const readings = otherReading(draft, grid);
  if (!readings) return;
  const remedy = `if it is a board, put a line such as shape=${nameOf(grid)} above it`;
  throw doubt(...readings, remedy, draft.line);
}

// The subject and the readings of a doubt, if there is one.
function otherReading({ rows, text, isBracketed, isLabelled, ending }, { kind, height, width }) {
  if (rows.flat().includes("x")) return ["x", "a blocked cell or an unknown one"];
  if (kind === "hex" || isSameRows(rows, [["1"]])) return null;
  if (ending === ",")
    return ["this", "a whole board or, since it ends with a comma, one cut short"];
  if (height === 1 || width === 1) return ["this", "a board or a flat list of another's cells"];
  const isNumbered = countsUp(rows.map(([first]) => first)) && (height > 3 || width === 4);
  if (kind === "square" && isNumbered && height > 2)
    return ["the first column", "cells or row numbers"];
  const isInSentence = isLabelled && height < 3;
  if (isBracketed && !isInSentence) return null;
  if (isInSentence && /[([{][^)\]}]*\n/.test(text)) return ["this", "a board or a remark"];
  if (
    width !== height &&
    height > 3 &&
    isSameRows(rows.slice(0, height / 2), rows.slice(height / 2))
  )
    return ["this", "one board or two copies of a smaller one"];
  if (mayHaveCaption(rows)) return ["this", "a board or a smaller one with a caption of numbers"];
  return /\d {3,}\d+ \d/.test(text) ? ["this", "one board or two side by side"] : null;
}

// Whether an outer row gives the size or scores of the rest, or numbers the columns.
function mayHaveCaption(rows) {
  const [top, ...rest] = rows;
  const isPartial = rows.flat().some((word) => word === BLANK);
  if (!isPartial && [...top, ...rows.at(-1)].some((word) => /^\d\d+$/.test(word))) return true;
  if (countsUp(top) && (top.length > 3 || (top.length === 3 && rest.length === 3))) return true;
  const sum = rest.flat().reduce((total, word) => total + Number(word), 0);
  const facts = [`${rest.length}${top.length}`, `${sum}${sum - rest.flat().length}`];
  return rest.length > 1 && facts.includes(top.join(""));
}

// Each draft has its `grid` by now.
function refuseOtherPartings(drafts) {
  const openEnded = drafts.filter(({ header, grid }) => !header && grid.kind !== "hex");
  openEnded.slice(1).forEach((below, place) => {
    const above = openEnded[place];
    const isOnePiece = above.isBracketed
      ? !above.text.includes("\n")
      : above.grid.kind === "square";
    const isWhole = isOnePiece && above.grid.height === above.grid.width && below.line > above.line;
    if (isListed(above) || isWhole) return;
    const readings = "a new board or more of the one above";
    throw doubt(
      "this",
      readings,
      "put each board in brackets, with a semicolon after it",
      below.line,
    );
  });
  drafts.forEach(({ header, rows, line, isLabelled }, place) => {
    if (drafts.length > 1 && !header && rows.length < (isLabelled ? 3 : 2))
      throw doubt("this", "a board or a remark", "give it a header, or delete it", line);
    const above = drafts[place - 1]?.header;
    if (!above || header || !fitsRows(above, rows)) return;
    if (headerOf(above) !== headerOf(drafts[place].grid))
      throw doubt("this board", "plain or under the header above", "give it its own header", line);
  });
}

// A title or a comment may speak of a rule that none of the shapes has.
function refuseUnreadRules(text, definitions) {
  if (definitions.some(({ kind }) => kind === "graph")) return;
  const denial = String.raw`\W{1,4}(?:false|no|null|none|off)\b`;
  for (const [words, holds] of RULE_WORDS) {
    const found = text.match(new RegExp(String.raw`\b(?<!\bno )(?:${words})\b(?!${denial})`, "i"));
    if (!found || definitions.some(holds)) continue;
    const line = text.slice(0, found.index).split("\n").length;
    throw doubt(quoted(found[0]), "a rule or a remark", "put it in a header, or delete it", line);
  }
}
