// Boards from text, partial ones too: the contest's format, lists in brackets, a row per line, and
// what --json prints. The library reads many more forms, and `symfold board edit` uses it instead.

const HEADER_LINE = /^[ \t#]*(shape=.*)$/m;
const BRACKETS = /[([{]([^()[\]{}]*)[)\]}]/g;
const CELL = /^(\d+(\+\d+)*|[x?*])$/;

function parseBoards(text) {
  const tidy = text
    .normalize("NFKC")
    .replace(/\r\n?/g, "\n")
    .replace(/\x1b\[[\d;]*m/g, "");
  const drafts = /^\s*\{\s*"/.test(tidy) ? jsonDrafts(tidy) : textDrafts(tidy);
  if (!drafts.length) throw new Refusal("There is no board in that text.");
  return drafts.map(boardOf);
}

// A draft is { header, rows }: a definition or null, and each row's cells as they are spelt.
function textDrafts(text) {
  const [above, ...rest] = text.split(HEADER_LINE);
  const drafts = rowsOfEachBoard(above).map((rows) => ({ header: null, rows }));
  for (let index = 0; index < rest.length; index += 2) {
    const header = parseHeader(rest[index]);
    const [first, ...others] = rowsOfEachBoard(rest[index + 1]);
    if (!first) throw new Refusal("A header has no board below it.");
    drafts.push({ header, rows: first }, ...others.map((rows) => ({ header: null, rows })));
  }
  return drafts;
}

function jsonDrafts(text) {
  return text
    .trim()
    .split(/(?<=\})\s*\n(?=\{)/)
    .flatMap((line) => {
      let record;
      try {
        record = JSON.parse(line);
      } catch {
        throw new Refusal("That JSON is damaged.");
      }
      if (record.values)
        throw new Refusal("A graph's JSON lacks its edges. Paste its plain output.");
      if (!record.rows) return [];
      const absent = record.outside ? OUTSIDE : "x";
      const rows = record.rows.map((row) => row.map((value) => String(value ?? absent)));
      const header = record.shape ? parseHeader(headerOfRecord(record)) : null;
      return [{ header, rows }];
    });
}

function headerOfRecord({ shape, wrap, max_value, weights }) {
  const rules = [
    wrap && "wrap",
    max_value && `max-value=${max_value}`,
    weights && `weights=${weights}`,
  ];
  return [`shape=${shape}`, ...rules.filter(Boolean)].join(" ");
}

function rowsOfEachBoard(section) {
  const lines = section.split("\n").map((line) => line.replace(/(#|\/\/).*/, ""));
  const text = lines.filter((line) => !isTitle(line)).join("\n");
  if (!/[([{]/.test(text)) return splitIfWhole(text, /\n\s*\n/, rowPerLine);
  return text.split(";").flatMap((part) => splitIfWhole(part, /(?<![,\s])\s*\n/, bracketedRows));
}

// Whether a line is words, such as a title or a score, and not a row with a slip in it.
function isTitle(line) {
  const hasRow = /[([{]\s*[\dx?*+]+\s*[, ]\s*[\dx?*]/i.test(line);
  const words = line.split(/[\s,;]+/).filter(Boolean);
  const cells = words.filter((word) => CELL.test(word));
  const isWordy = /^\s*[a-z]{2}/i.test(line) || 2 * cells.length <= words.length;
  return !hasRow && /[a-wyz]{2}/i.test(line) && isWordy;
}

// The text is several boards if each piece is a whole grid, and otherwise one.
function splitIfWhole(text, separator, rowsIn) {
  const pieces = text
    .split(separator)
    .map(rowsIn)
    .filter((rows) => rows.length);
  if (pieces.every((rows) => rows.length > 1 && gridOf(rows)) && pieces.length) return pieces;
  return [rowsIn(text)].filter((rows) => rows.length);
}

function bracketedRows(text) {
  const stray = text.replace(BRACKETS, "").match(/\d+\s*,\s*\d+/);
  if (stray) throw new Refusal(`"${stray[0]}" stands outside the rows. Is a bracket missing?`);
  return [...text.matchAll(BRACKETS)].map(([, row]) => cellsIn(row));
}

function rowPerLine(text) {
  const rows = text
    .split("\n")
    .map(cellsIn)
    .filter((row) => row.length);
  const isRunTogether = rows.length > 1 && rows.every((row) => row.length === 1);
  return isRunTogether ? rows.map(([word]) => [...word.replace(/^\.+|\.+$/g, "")]) : rows;
}

// Dots and empty cells may pad the ends of a row. Inside it they stay, and are refused later.
function cellsIn(row) {
  const bare = row
    .toLowerCase()
    .replace(/["']/g, "")
    .replace(/^[\s,;|.]+|[\s,;|.]+$/g, "");
  return bare ? bare.split(/\s*[,;|]\s*|\s+/) : [];
}

function boardOf({ header, rows }) {
  rows.forEach((row, index) => {
    const odd = row.find((word) => !CELL.test(word));
    if (odd === undefined) return;
    throw new Refusal(`Row ${index + 1} has "${odd.slice(0, 20)}" where a value belongs.`);
  });
  const words = rows.flat();
  const grid = header ?? gridOf(rows);
  if (!grid || !fitsRows(grid, rows)) {
    const lengths = rows
      .slice(0, 60)
      .map((row) => row.length)
      .join(", ");
    throw new Refusal(
      `Rows of ${lengths} cells do not make ${header ? nameOf(header) : "a board"}.`,
    );
  }
  const spelt = words.filter((word) => word !== "x");
  if (!spelt.length || spelt.length > MAX_CELLS)
    throw new Refusal("That board has no cells, or too many.");
  const blocked = range(words.length).filter((place) => words[place] === "x");
  const shape = shapeOf({ ...grid, blocked });
  const isPartial = spelt.some((word) => !(Number(word) <= Math.max(99, shape.top)));
  return { shape, cells: spelt.map((word) => contentOf(word, shape, isPartial)) };
}

function contentOf(word, shape, isPartial) {
  if (word === BLANK || word === OUTSIDE) return word;
  const isRunOfDigits = isPartial && Number(word) > shape.top;
  const choices = [...new Set(word.split(isRunOfDigits ? "" : "+").map(Number))];
  if (choices.includes(0)) throw new Refusal("The board has a 0, but values start at 1.");
  if (largest(choices) > MAX_CELLS) throw new Refusal(`${word.slice(0, 20)} is too large a value.`);
  return choices.length === 1 ? choices[0] : choices.sort((a, b) => a - b).join("+");
}
