// What each tab of the side panel lists: differences, weak marks, decisions and text.

const KINDS = ["missed", "extra", "too short", "too long", "wrong label", "wrong text"];

/** The mark that each row stands for. */
const markOfRow = new WeakMap();

function rowOf(mark, children) {
  const row = html("div", { class: "row" }, children);
  markOfRow.set(row, mark);
  // A drag over the text selects it, and is no click on the row.
  row.onclick = () => getSelection().isCollapsed && reveal(mark);
  return row;
}

function reveal(mark) {
  if (mark.box) camera.frame(mark.box);
  update({ chosen: mark });
}

const note = (text) => html("p", { class: "note" }, [text]);

// Differences

function differenceRow(mark) {
  const { kind, part, truth, prediction, edits } = mark;
  const reading = (side) => html("div", { class: `side ${side}` }, [textBlock(editedText(edits, side))]);
  if (edits) return rowOf(mark, SIDES.map(reading));
  const name =
    kind === "wrong label"
      ? `${truth.label} found as ${prediction.label}`
      : `${(truth ?? prediction).label} ${part}`;
  const text = truth?.text || prediction?.text;
  return rowOf(mark, [faint(name), text && textBlock(legible(text))]);
}

function differenceList() {
  const groups = KINDS.map((kind) => {
    const rows = visibleDifferences()
      .filter((mark) => mark.kind === kind)
      .map(differenceRow);
    const heading = html("h2", { class: `swatch ${classOfKind(kind)}` }, [`${kind} (${rows.length})`]);
    return rows.length > 0 && html("section", {}, [heading, ...rows]);
  });
  if (!groups.some(Boolean)) return [note("No differences in what the truth labels.")];
  return [note("The truth is dashed, and the prediction solid."), ...groups];
}

// Weak marks

function weakMarks() {
  const { regions, lines, words } = openPage().prediction ?? openPage().truth;
  const weak = [...regions, ...lines, ...words].filter((mark) => isWeak(mark) && passesFilter(mark));
  return weak.sort((a, b) => a.score - b.score);
}

function weakRow(mark) {
  const name = mark.part === "region" ? nameOfRegion(mark) : placeOfLine(mark.line ?? mark);
  const heading = html("div", { class: "heading" }, [scoreChip(mark), faint(name)]);
  return rowOf(mark, [heading, mark.part !== "region" && mark.text && textBlock(legible(mark.text))]);
}

function weakList() {
  const rows = weakMarks().map(weakRow);
  return rows.length ? rows : [note("Nothing on this page scores so low.")];
}

// Decisions

function decisionRow([name, values]) {
  const pairs = values.map(([key, value]) => html("span", {}, [key && html("i", {}, [`${key} `]), value]));
  const spaced = pairs.flatMap((pair) => [pair, " "]);
  return html("tr", {}, [html("th", {}, [name]), html("td", {}, spaced)]);
}

function decisionList() {
  return openPage().decisions.map(([title, rows]) =>
    html("section", {}, [html("h2", {}, [title]), html("table", {}, rows.map(decisionRow))]),
  );
}

// Text

const hasText = (marks) => marks.lines.some((line) => line.text);

/** A prediction that was not read has no text, and the truth's is shown instead. */
function textList() {
  const { truth, prediction } = openPage();
  const marks = [shownMarks(), truth, prediction].find((own) => own && hasText(own));
  if (!marks) return [note("This page has no text in its labels.")];
  const linesOf = (region) => region.lines.filter((line) => line.text && passesFilter(line));
  const regions = marks.regions.filter((region) => linesOf(region).length);
  const sections = regions.map((region) => {
    const rows = linesOf(region).map((line) => rowOf(line, [textBlock(legible(textOfLine(line)))]));
    return html("section", {}, [html("h2", {}, legible(nameOfRegion(region))), ...rows]);
  });
  const text = regions.map((region) => linesOf(region).map(textOfLine).join("\n")).join("\n\n");
  const whose = !prediction ? "In reading order" : marks === truth ? "The true text" : "The predicted text";
  return [html("p", { class: "note" }, [whose, copyButton("Copy all", text)]), ...sections];
}

const TABS = [
  {
    name: "differences",
    offered: () => hasPredictions,
    count: () => visibleDifferences().length,
    list: differenceList,
  },
  { name: "weak", offered: () => hasScores, count: () => weakMarks().length, list: weakList },
  { name: "decisions", offered: () => openPage().decisions.length > 0, list: decisionList },
  { name: "text", offered: () => true, list: textList },
];
