// Saying what a mark is: in a tip while the mouse is on it, and in a card that stays once it is chosen.

const [tip, card] = [byId("tip"), byId("card")];
const LINES_IN_A_TIP = 4;

const nameOfRegion = ({ label, number }) => (number ? `${label} region ${number}` : `${label} region`);
const placeOfLine = ({ number, region }) =>
  `line ${number} of ${region.lines.length} in ${nameOfRegion(region)}`;
const withScore = (name, score) => (score === null ? name : `${name} (${scoreText(score)})`);
const scoreChip = (mark) =>
  html("span", { class: `score ${isWeak(mark) ? "weak" : ""}` }, [scoreText(mark.score)]);
const textBlock = (nodes) => html("div", { class: "text", dir: "auto" }, nodes);
const faint = (text) => html("div", { class: "faint" }, legible(text));
const textOfMark = (mark) => (mark.part === "line" ? textOfLine(mark) : mark.text);

function nameOfMark(mark) {
  if (mark.kind?.startsWith("wrong")) return `${mark.part} with ${mark.kind}`;
  if (mark.kind) return `${mark.kind} ${mark.part}`;
  return mark.part === "region" ? nameOfRegion(mark) : `${mark.label} ${mark.part}`;
}

/** A region's id finds it in its file. */
function detailsOf(mark) {
  if (mark.part !== "region") return withScore(placeOfLine(mark.line ?? mark), mark.region.score);
  return [mark.lines.length && plural(mark.lines.length, "line"), mark.id && `id ${mark.id}`]
    .filter(Boolean)
    .join(" · ");
}

/** One side's text, with the stretches marked that the other lacks. */
function editedText(edits, side) {
  const index = side === "truth" ? 0 : 1;
  return edits.flatMap((pair) =>
    pair[0] === pair[1] ? legible(pair[0]) : html("mark", {}, legible(pair[index])),
  );
}

function describeDifference(mark) {
  return SIDES.filter((side) => mark[side]).flatMap((side) => {
    const { label, score, text } = mark[side];
    const scored = side === "prediction" && openPage().prediction.scored;
    const nodes = mark.edits ? editedText(mark.edits, side) : legible(text);
    return [faint(withScore(`${side}: ${label}`, scored ? score : null)), text && textBlock(nodes)];
  });
}

function describe(mark, mostLines = Infinity) {
  const score = !mark.kind && mark.score !== null && scoreChip(mark);
  const heading = html("div", { class: "heading" }, [html("b", {}, legible(nameOfMark(mark))), score]);
  if (mark.kind) return [heading, ...describeDifference(mark)];
  const lines = textOfMark(mark).split("\n");
  const text = lines.slice(0, mostLines).join("\n") + (lines.length > mostLines ? " …" : "");
  return [heading, faint(detailsOf(mark)), text && textBlock(legible(text))];
}

function showTip(event) {
  const mark = markAt(event);
  tip.hidden = !mark || mark === state.chosen;
  if (tip.hidden) return;
  replaceChildren(tip, describe(mark, LINES_IN_A_TIP));
  const { x, y } = pointOnStage(event);
  const fitsBelow = y + 20 + tip.offsetHeight < stage.clientHeight;
  tip.style.left = `${Math.max(Math.min(x + 12, stage.clientWidth - tip.offsetWidth), 0)}px`;
  tip.style.top = `${fitsBelow ? y + 20 : Math.max(y - 12 - tip.offsetHeight, 0)}px`;
}

function hideTip() {
  tip.hidden = true;
}

/** It lies at the edge of the stage that is further from its mark. */
function drawCard() {
  const mark = state.chosen;
  card.hidden = !mark;
  if (!mark) return;
  const text = mark.kind ? (mark.truth ?? mark.prediction).text : textOfMark(mark);
  const close = button({ class: "small", "aria-label": "Close" }, ["×"], () => update({ chosen: null }));
  const actions = html("div", { class: "actions" }, [text && copyButton("Copy", text), close]);
  replaceChildren(card, [actions, ...describe(mark)]);
  const [x, y] = mark.box ? centreOf(mark.box) : [0, 0];
  card.classList.toggle("above", camera.matrix.transformPoint({ x, y }).y > 0.6 * stage.clientHeight);
}

watch(["page", "view", "label", "layers", "chosen"], hideTip);
watch(["chosen", "weak"], drawCard);
camera.followers.push(hideTip);
