// The data that entries.py wrote. A "mark" is whatever can be pointed at: a region, line, word or difference.

const SIDES = ["truth", "prediction"];

const dataOf = (node) => JSON.parse(node.textContent);
const settings = dataOf(document.querySelector("script.settings"));

/** The summaries. A page's contents hold its image, so they are read only when it is opened. */
const pages = [...document.querySelectorAll("script.page")].map((node) => {
  const summary = dataOf(node);
  return { ...summary, colours: new Map(summary.colours), contents: node.nextElementSibling };
});
const hasScores = pages.some((page) => page.score !== null);
const hasPredictions = pages.some((page) => page.differences !== null);

function readContents(page) {
  const contents = dataOf(page.contents);
  return {
    ...page,
    ...contents,
    truth: marksOf(contents.page),
    prediction: contents.prediction && marksOf(contents.prediction),
    differences: contents.differences.map(differenceMark),
  };
}

/**
 * An annotation as flat lists of marks, in which a word knows its line and a line its region.
 * A region's number is its place in the reading order, and a line's is its place in its region.
 */
function marksOf({ regions, scored }) {
  const marks = { regions: [], lines: [], words: [], scored };
  const add = (part, source, outlines, others) => {
    const score = scored ? source.score : null;
    const mark = { ...source, ...others, part, score, outlines, box: boxAround(outlines.flat()) };
    marks[`${part}s`].push(mark);
    return mark;
  };
  let regionsRead = 0;
  for (const source of regions) {
    const number = settings.unread.includes(source.label) ? null : ++regionsRead;
    const text = source.lines.map(textOfLine).filter(Boolean).join("\n");
    const region = add("region", source, [source.polygon, ...source.holes], { text, number });
    region.lines = source.lines.map((own, place) => {
      const line = add("line", own, [own.polygon.length ? own.polygon : own.baseline], {
        region,
        number: place + 1,
      });
      for (const word of own.words) add("word", word, [word.polygon], { label: line.label, line, region });
      return line;
    });
    region.box ??= boxAround(region.lines.flatMap((line) => line.outlines[0]));
  }
  return marks;
}

function differenceMark(difference) {
  const outlines = [difference.truth, difference.prediction].filter(Boolean).map((side) => side.outline);
  return { ...difference, outlines, box: boxAround(outlines.flat()) };
}

const textOfLine = ({ marker_text, text }) => [marker_text, text].filter(Boolean).join(" ");

/** Null if there are no points. */
function boxAround(points) {
  if (!points.length) return null;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { left, top, right, bottom, width: right - left, height: bottom - top };
}

const centreOf = (box) => [box.left + box.width / 2, box.top + box.height / 2];
