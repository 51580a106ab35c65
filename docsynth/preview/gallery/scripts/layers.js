// What can be drawn over a page. A layer's `shapes` lie on the page, and its `badges` keep their size on screen.

/** The mark that each shape stands for. */
const markOfShape = new WeakMap();

const trace = (points) => (points.length ? `M${points.join("L")}` : "");
const outlineOf = (rings) => rings.map((ring) => trace(ring) + (ring.length > 2 ? "Z" : "")).join("");
const areaOf = ({ box }) => box.width * box.height;
/** So that a small mark on a large one can be pointed at. */
const largestFirst = (marks) => marks.toSorted((a, b) => areaOf(b) - areaOf(a));
/** Among differences, colour must mean a fault and nothing else. */
const suitsView = (layer) => layer !== "weak" || state.view !== "differences";
const isDrawn = (layer) => state.layers.includes(layer) && suitsView(layer);
const visible = (part) => shownMarks()[`${part}s`].filter((mark) => mark.box && passesFilter(mark));

function shapeOf(mark, path, colour) {
  const shape = coloured(svg("path", { d: path }), colour);
  markOfShape.set(shape, mark);
  return shape;
}

function outlined(mark) {
  const isBaselineOnly = !mark.polygon.length;
  const path = isBaselineOnly ? trace(mark.outlines[0]) : outlineOf(mark.outlines);
  const shape = shapeOf(mark, path, openPage().colours.get(mark.label));
  shape.classList.toggle("open", isBaselineOnly);
  shape.classList.toggle("ignore", mark.label === "ignore");
  shape.classList.toggle("weak", isDrawn("weak") && isWeak(mark));
  return shape;
}

const linesWith = (field) => visible("line").filter((line) => line[field].length);

// Scores

/** The marks whose own layers are on, with the lowest score first. */
function scoredMarks() {
  if (!shownMarks().scored) return [];
  const parts = ["region", "line", "word"].filter((part) => isDrawn(`${part}s`));
  return parts.flatMap(visible).sort((a, b) => a.score - b.score);
}

function scoreBadge(mark) {
  const { left, top, right } = mark.box;
  const kind = isWeak(mark) ? "weak" : "score";
  if (mark.part === "region")
    return { kind, at: [left, top], side: "above", text: `${mark.label} ${scoreText(mark.score)}` };
  if (mark.part === "word") return { kind, at: [left, top], side: "above", text: scoreText(mark.score) };
  return { kind, at: [right, centreOf(mark.box)[1]], side: "after", text: scoreText(mark.score) };
}

// Reading order

const readRegions = () => visible("region").filter((region) => region.number);

function orderShapes() {
  const regions = readRegions();
  const path = trace(regions.map((region) => centreOf(region.box)));
  const withinRegions = regions.map((region) =>
    trace(region.lines.filter((line) => line.box).map(startOfLine)),
  );
  return [
    svg("path", { class: "within", d: withinRegions.join("") }),
    svg("path", { class: "halo", d: path }),
    svg("path", { d: path }),
  ];
}

function startOfLine({ box, direction }) {
  const [x, y] = centreOf(box);
  return direction === "ttb" ? [x, box.top] : [direction === "rtl" ? box.right : box.left, y];
}

/** Where numbers would collide, the largest region keeps its own. Arrows fill in what room is left. */
function orderBadges() {
  const regions = readRegions();
  const numbers = largestFirst(regions).map(({ box, number }) => ({
    kind: "order",
    at: centreOf(box),
    text: `${number}`,
  }));
  const arrows = regions.slice(1).map((region, before) => {
    const [[x0, y0], [x1, y1]] = [regions[before].box, region.box].map(centreOf);
    return { kind: "arrow", at: [(x0 + x1) / 2, (y0 + y1) / 2], angle: Math.atan2(y1 - y0, x1 - x0) };
  });
  return [...numbers, ...arrows];
}

// Differences

const classOfKind = (kind) => kind.replace(" ", "-");
const visibleDifferences = () => openPage().differences.filter((mark) => mark.box && passesFilter(mark));

function differenceShapes(mark) {
  const sides = SIDES.filter((side) => mark[side]);
  return sides.map((side) => {
    const shape = shapeOf(mark, outlineOf([mark[side].outline]));
    shape.classList.add(classOfKind(mark.kind), side, mark.part);
    return shape;
  });
}

/** A line's colour says enough, but a region's label is the point. */
function differenceBadges() {
  return visibleDifferences()
    .filter((mark) => mark.part === "region")
    .map(({ kind, box, truth, prediction }) => {
      const text = `${kind} ${(truth ?? prediction).label}`;
      return { kind: classOfKind(kind), at: [box.left, box.top], side: "above", text };
    });
}

// The lists of layers

const DIFFERENCES = {
  name: "differences",
  shapes: () => largestFirst(visibleDifferences()).flatMap(differenceShapes),
  badges: differenceBadges,
};

const SCORE_LAYERS = [
  { name: "scores", badges: () => scoredMarks().map(scoreBadge) },
  { name: "weak", badges: () => scoredMarks().filter(isWeak).map(scoreBadge) },
];

const LABEL_LAYERS = [
  {
    name: "regions",
    shapes: () => largestFirst(visible("region").filter((own) => own.polygon.length)).map(outlined),
  },
  { name: "lines", shapes: () => visible("line").map(outlined) },
  { name: "words", shapes: () => visible("word").map(outlined) },
  {
    name: "baselines",
    shapes: () =>
      linesWith("baseline").map((line) =>
        shapeOf(line, trace(line.baseline), openPage().part_colours.baseline),
      ),
  },
  {
    name: "markers",
    shapes: () =>
      linesWith("marker").map((line) =>
        shapeOf(line, outlineOf([line.marker]), openPage().part_colours.marker),
      ),
  },
  { name: "order", title: "reading order", shapes: orderShapes, badges: orderBadges },
];

function maskLayer({ name, image, colours }) {
  const { width, height } = openPage().page;
  return {
    name: `mask-${name}`,
    title: name === "mask" ? name : `mask: ${name}`,
    legend: colours,
    shapes: () => [svg("image", { href: image, width, height, preserveAspectRatio: "none" })],
  };
}

/** Those that have a toggle, in the order of their keys. */
const offeredLayers = () => [
  ...LABEL_LAYERS,
  ...(hasScores ? SCORE_LAYERS : []),
  ...openPage().masks.map(maskLayer),
];

/** From the bottom up. */
function drawnLayers() {
  const layers = [...openPage().masks.map(maskLayer), ...LABEL_LAYERS, ...SCORE_LAYERS];
  const switchedOn = layers.filter(({ name }) => isDrawn(name));
  return state.view === "differences" ? [...switchedOn, DIFFERENCES] : switchedOn;
}
