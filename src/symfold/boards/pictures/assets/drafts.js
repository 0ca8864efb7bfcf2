// Finds the boards in a text: rows in brackets, or a row to a line, among titles and comments.
//
// A draft is { header, rows, line }: a definition or null, each row's cells as they are spelt, and
// the line on which it begins. One from text also has its `text`, and whether it `isBracketed` or
// `isLabelled`, as in `board = ...`. The `ending` of a list is the marks that follow its last row.

const HEADER_LINE = /^[ \t#/%>*"'-]*(shape[ \t]*=.*)/i;
const COMMENT = /(?:^|\s)(?:#(?![A-Z/0]{3,5}[!?]|N\/A)|\/\/|^;(?= ?[a-z]{2}[^;]*$))(.*)/; // and no spreadsheet's error
const ASIDE =
  /(?<=[a-z] )\(\d+\)(?= *$|, [a-z])| \((?:\d+ )?[a-z]{2}[^(),]*(?:, [a-z]{2}[^(),]*)*\)/gi;
const TITLE = "\ufffc"; // stands in the text where a title was

const ROW = String.raw`[(\[{][^()\[\]{}]*[)\]}]`;
const LIST = new RegExp(
  String.raw`${ROW}(?:(?:\s*,\s*${ROW})+|(?:[ \t]*(?:\n[ \t]*)?${ROW})*)`,
  "y",
);
const LIST_END = /(?:[\s,]*[)\]}])*\s*[;,]?/y;
const LABEL = /(?:[a-z][a-z_ ]*\d*[:=] *)?(?:(?:np\.)?array)?(?=[([{])/iy;
const OUTER_BRACKET = /[([{](?=\s*[([{])/y;
const PLAIN_LINES = /(?:^[^\n()[\]{}\ufffc]*[^\s()[\]{}\ufffc][^\S\n]*(?:\n|$(?!\n)))+/my;
const FILLER = /[ \t]*(?:[\n\ufffc;]|$)/y;

// The drafts of each section. A header begins a section, and covers its first board.
function textDrafts(text) {
  const sections = [{ header: null, line: 1, lines: [] }];
  text.split("\n").forEach((content, index) => {
    const line = index + 1;
    const found = content.match(HEADER_LINE);
    if (found) sections.push({ header: parseHeader(found[1], line), line, lines: [""] });
    else sections.at(-1).lines.push(withoutProse(content, line));
  });
  return sections.flatMap(({ header, line, lines }) => {
    const drafts = withoutScores(draftsIn(lines.join("\n"), line));
    if (header && !drafts.length) throw refusal(`no board of ${nameOf(header)} follows this`, line);
    if (header) drafts[0].header = header;
    return drafts;
  });
}

function withoutProse(content, line) {
  const comment = content.match(COMMENT)?.[1] ?? "";
  if (/[\d?*]/.test(comment) && !/[a-z]{2}/i.test(comment))
    throw doubt("this line", "a comment or a row of the board", "mend or delete it", line);
  const live = content.replace(COMMENT, "");
  if (/^(,{2,}|;{2,})$/.test(live)) return ""; // a spreadsheet's empty row
  return isTitle(live) || /^```[a-z]*$/.test(live) ? TITLE : live;
}

// Whether a line is words, such as a title or a score, and can be no row with a label or a slip.
function isTitle(content) {
  if (!/^\s*(?!row|line|info|debug|null|none|nan|xx)([a-wyz] )?[a-z]{2}/i.test(content))
    return false;
  const prose = content.replace(ASIDE, "");
  const words = content.split(/[\s,;|]+/).filter(Boolean);
  const cells = words.filter((word) => /^[\d?]$/.test(word)).length;
  const hasRow = /[()[\]{}]|\/\*|<!--|[\s,;|][\d?](?:[\s,;|]+[\d?](?![\w.:])){2}/.test(prose);
  return !hasRow && (cells < 2 || words.length - cells > 3);
}

// Each piece of the text must be a board, or else a mark that stands between boards.
function draftsIn(text, firstLine) {
  const drafts = [];
  let position = 0;
  let line = firstLine;
  let depth = 0; // of the brackets around whole boards
  const take = (pattern) => {
    pattern.lastIndex = position;
    const taken = pattern.exec(text)?.[0] ?? "";
    position += taken.length;
    line += taken.split("\n").length - 1;
    return taken;
  };
  let isLabelled = false;
  while (position < text.length) {
    const start = { header: null, line, isLabelled };
    let taken;
    if (take(FILLER)) continue;
    if (!depth && (taken = take(PLAIN_LINES))) {
      drafts.push({ ...start, text: taken, rows: plainRows(taken) });
    } else if ((taken = take(LIST))) {
      const ending = take(LIST_END).replace(/\s/g, "");
      const rows = taken.match(new RegExp(ROW, "g")).map((row) => cellsIn(row.slice(1, -1), ","));
      drafts.push({ ...start, text: taken, rows, isBracketed: true, ending });
      depth -= ending.replace(/[,;]/g, "").length;
      isLabelled = false;
      if (depth < 0) throw damaged(text, position - 1, line, drafts);
    } else if (take(LABEL)) {
      isLabelled = true;
    } else if (take(OUTER_BRACKET)) {
      depth += 1;
    } else if (!take(/[ \t]+/y)) {
      throw damaged(text, position, line, drafts);
    }
  }
  if (depth) throw refusal("a bracket is never closed, so the board may be cut short", line);
  return drafts;
}

// A number on a line above a hexagon is its score: the outline shows that it is no row.
function withoutScores(drafts) {
  const isHexagon = (rows) => rows?.length > 0 && gridOf(rows)?.kind === "hex";
  return drafts.flatMap((draft, place) => {
    const score = draft.text.match(/^ *\d{2,4} *\n/)?.[0];
    if (!score) return [draft];
    const text = draft.text.slice(score.length);
    if (!text) return isHexagon(drafts[place + 1]?.rows) ? [] : [draft];
    const rows = plainRows(text);
    return [
      isHexagon(rows) && text.includes(" ")
        ? { ...draft, text, rows, line: draft.line + 1 }
        : draft,
    ];
  });
}

function lineOfRow({ text, line, isBracketed }, row) {
  if (!isBracketed) return line + row;
  const before = text?.split(/[([{]/, row + 1).join("") ?? "";
  return line + before.split("\n").length - 1;
}

// The refusal of what stands at a position, where no board can begin or go on.
function damaged(text, position, line, drafts) {
  if (drafts.every(({ rows }) => rows.length < 2)) return noBoard(text.replaceAll(TITLE, ""), line);
  const [rest] = text.slice(position).split("\n", 1);
  return doubt(quoted(rest.trim()), "a row of the board or a caption", "mend or delete it", line);
}

function noBoard(text, line) {
  const first = text.match(/\S.*/)?.[0].trimEnd();
  if (!first) return refusal("found no board: the text is empty");
  return refusal(`found no board; expected rows such as (2,1), (1,2), not ${quoted(first)}`, line);
}

// Digits that are run together are single cells, where no row has a separator.
function plainRows(text) {
  const lines = text.replace(/\n$/, "").split("\n");
  const rows = lines.map((content) => cellsIn(content, ";|\t,"));
  const isRunTogether = rows.length > 1 && rows.every((row) => row.length === 1);
  return isRunTogether ? rows.map(([word]) => [...word]) : rows;
}

// The first of the separators that the row has parts its cells. With none, white space does.
function cellsIn(row, separators) {
  const separator = [...separators].find((mark) => row.trim().includes(mark));
  const fields = separator ? row.split(separator) : row.trim().split(/\s+/);
  return fields.map((field) => asInteger(field.trim().replace(/^(["'])(.*)\1$/, "$2")));
}

// 2 for 2.0 or 2E+00, as programs and spreadsheets print it. Other words stay.
function asInteger(word) {
  const isFloat = /^\d{1,9}(\.\d+|(\.\d+)?e\+0?\d)$/i.test(word);
  return isFloat && Number.isInteger(Number(word)) ? String(Number(word)) : word;
}
