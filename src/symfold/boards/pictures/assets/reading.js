// Boards from text, partial ones too. This reads only the plainest of the library's forms, each as
// the library does, and refuses all else. `symfold board edit` uses the library's reader instead.

const CELL = /^(\d+(\+\d+)*|[x?*])$/;
const PADDING_CELLS = ["", "."];

function parseBoards(given) {
  const text = tidy(given);
  const isJson = /^\s*(\[\s*)?\{\s*"/.test(text);
  const found = isJson ? jsonDrafts(text) : textDrafts(text);
  if (!found.length) throw noBoard(text, 1);
  let drafts = found.map(withGrid);
  if (!isJson) {
    drafts = eachOnce(drafts);
    refuseOtherPartings(drafts);
  }
  const boards = drafts.map(boardOf);
  refuseUnreadRules(
    text,
    drafts.map(({ grid }) => grid),
  );
  return boards;
}

// Plain line ends, spaces, quotes and digits, and no terminal colours.
function tidy(text) {
  return text
    .replace(/\r\r?\n|[\r\x85\u2028\u2029]/g, "\n")
    .replace(/\x1b\[[\d;]*m|[\u200b-\u200f\u2060\ufeff]/g, "")
    .replace(/[\xa0\u2000-\u200a\u202f\u3000\uff01-\uff5e]/g, (odd) => odd.normalize("NFKC"))
    .replace(/ {4,}/g, "   ")
    .replace(/[\u2018\u2019\u201c\u201d]/g, '"');
}

// What --json prints: an object on each line. One object, or a list of them, may take many lines.
function jsonDrafts(text) {
  const whole = orNull(() => JSON.parse(text));
  if (whole) return [whole].flat().flatMap((record) => draftsOfRecord(record, 1));
  return text.split("\n").flatMap((content, index) => {
    const record = orNull(() => JSON.parse(content.trim() || "{}"));
    if (record?.constructor !== Object) throw refusal("damaged JSON", index + 1);
    return draftsOfRecord(record, index + 1);
  });
}

function draftsOfRecord(record, line) {
  const { rows, values, outside, shape, wrap, max_value, weights } = record ?? {};
  if (values !== undefined)
    throw refusal("values by node need their graph; use the plain output", line);
  if (rows === undefined) return [];
  if (outside)
    throw refusal(
      "the JSON of an area does not tell * from a blocked cell; use the plain output",
      line,
    );
  const isFilledList = (list) => Array.isArray(list) && list.length > 0;
  if (!isFilledList(rows) || !rows.every(isFilledList))
    throw refusal('"rows" must be a list of rows, such as [[2,1],[1,2]]', line);
  const settings = [`shape=${shape}`];
  if (wrap) settings.push(wrap === true ? "wrap" : `wrap=${wrap}`);
  if (max_value != null) settings.push(`max-value=${JSON.stringify(max_value)}`);
  if (weights) settings.push(`weights=${weights}`);
  const header = shape ? parseHeader(settings.join(" "), line) : null;
  const spell = (value) => (typeof value === "string" ? value || "''" : JSON.stringify(value));
  const spelt = rows.map((row) => row.map((value) => spell(value ?? "x")));
  return [{ header, rows: spelt, line, isBracketed: true }];
}

// Dots and empty cells may pad the ends of rows. Those of a rectangle must all be shifted alike.
function withGrid(draft) {
  const { header, line } = draft;
  const isCell = (word) => !PADDING_CELLS.includes(word);
  const unpadded = (row) => row.slice(row.findIndex(isCell), row.findLastIndex(isCell) + 1);
  const bare = draft.rows.map(unpadded);
  const grid = header ?? gridOf(bare);
  const isAligned = new Set(draft.rows.map((row) => row.findIndex(isCell))).size === 1;
  const rows = isAligned || !grid || STEPS[grid.kind] === HEX_STEPS ? bare : draft.rows;
  rows.forEach((row, index) => {
    const odd = row.find((word) => !CELL.test(word));
    if (odd === undefined) return;
    if (rows.length === 1 && !header) throw noBoard(draft.text ?? "{}", line);
    const what = odd ? quoted(odd) : "an empty cell";
    throw rowRefusal(draft, index, `has ${what} where a whole number of 1 or more belongs`);
  });
  if (!grid || !fitsRows(grid, rows)) throw misfit({ ...draft, rows });
  return { ...draft, rows, grid };
}

// A terminal shows a board as a picture and again as a line. Twins in a list are both kept.
function eachOnce(drafts) {
  const kept = [];
  for (const draft of drafts) {
    const twin = kept.length && isRepeat(kept.at(-1), draft) ? kept.pop() : null;
    kept.push(twin?.header ? { ...draft, header: twin.header, grid: twin.grid } : draft);
  }
  return kept;
}

function isRepeat(above, below) {
  const mayGoOn = above.isBracketed && above.grid.kind !== "hex" && above.text.includes("\n");
  if (isListed(above) || mayGoOn || above.line === below.line) return false;
  if (above.header && below.header && headerOf(above.header) !== headerOf(below.header))
    return false;
  return isSameRows(above.rows, below.rows);
}

function boardOf(draft) {
  const { header, grid, rows, line } = draft;
  if (!header) refuseOtherGrids(draft, grid);
  if (!draft.isBracketed && /\*/.test(draft.text) && !/\?|[\d*][ \t,;]+\*/.test(draft.text))
    throw doubt("*", "a cell or a bullet", "put the rows in brackets", line);
  const words = rows.flat();
  const spelt = words.filter((word) => word !== "x");
  const blocked = range(words.length).filter((place) => words[place] === "x");
  if (blocked.length && grid.kind === "graph") throw refusal("a graph has no blocked cells", line);
  if (!spelt.length) throw refusal("the shape has no cells", line);
  if (spelt.length > MAX_CELLS) throw refusal(`the limit is ${count(MAX_CELLS, "cell")}`, line);
  const shape = shapeOf({ ...grid, blocked });
  // Two digits may be a slip, but three that can be no value are a choice such as 567.
  const isChoice = (word) => /^[1-9]{3,9}$/.test(word) && Number(word) > shape.top;
  const isPartial = spelt.some((word) => /[?*+]/.test(word) || isChoice(word));
  const cells = rows.flatMap((row, index) => {
    const refuse = (cause) => rowRefusal(draft, index, cause);
    return row.flatMap((word) => (word === "x" ? [] : contentOf(word, shape, isPartial, refuse)));
  });
  return { shape, cells };
}

function contentOf(word, shape, isPartial, refuse) {
  if (word === BLANK || word === OUTSIDE) return word;
  const isNumber = Number(word) > 9 && Number(word) <= shape.top;
  const parts = word.split(isPartial && !isNumber && !word.includes("+") ? "" : "+");
  const choices = [...new Set(parts.map(Number))];
  if (choices.includes(0)) throw refuse("has a 0: the values seem to start at 0");
  if (largest(choices) > MAX_CELLS || parts.some((part) => part.length > 9))
    throw refuse(`has ${quoted(word)}, past the limit of ${formatNumber(MAX_CELLS)} for a value`);
  return choices.length === 1 ? choices[0] : choices.sort((a, b) => a - b).join("+");
}
