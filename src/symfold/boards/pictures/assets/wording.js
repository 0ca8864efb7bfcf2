// Numbers, sentences and refusals, worded as the command words them.

const MAX_QUOTED = 40;

const formatNumber = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

function count(number, noun) {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function quoted(text) {
  return `'${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text}'`;
}

// Something that the user can mend. Its message is shown as it is.
class Refusal extends Error {}

function refusal(cause, line) {
  return new Refusal(sentence(line ? `line ${line}: ${cause}` : cause));
}

function doubt(subject, readings, remedy, line) {
  return refusal(`cannot tell whether ${subject} is ${readings}; ${remedy}`, line);
}

// For what may be damaged or closed to the page, such as JSON or the browser's storage.
function orNull(read) {
  try {
    return read();
  } catch {
    return null;
  }
}
