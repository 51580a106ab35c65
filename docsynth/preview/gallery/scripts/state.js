// What the user has chosen, and what follows from it. Each part of the window watches the keys that it shows.

const SORTS = [
  { key: "number", name: "In order", offered: true, rank: (page) => page.number },
  { key: "doubt", name: "Least sure first", offered: hasScores, rank: (page) => page.score ?? 2 },
  {
    key: "differences",
    name: "Most differences first",
    offered: hasPredictions,
    rank: (page) => -page.differences,
  },
].filter((sort) => sort.offered);
const VIEWS = hasPredictions ? ["differences", "truth", "prediction"] : ["truth"];

const DEFAULTS = {
  /** The open page's number. */
  page: pages[0].number,
  view: VIEWS[0],
  sort: (SORTS.find((sort) => sort.key === settings.sort) ?? SORTS[0]).key,
  /** The only label to show, or null for all. */
  label: null,
  layers: settings.layers,
  /** The score below which a mark is weak. */
  weak: 0.9,
  tab: "",
};
/** `chosen` is the mark that was clicked. */
const state = { ...DEFAULTS, chosen: null };
const watchers = [];

function watch(keys, redraw) {
  watchers.push({ keys, redraw });
}

function update(changes) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  if (changed.some((key) => ["page", "view", "label"].includes(key))) {
    state.chosen = null;
    changed.push("chosen");
  }
  for (const { keys, redraw } of watchers) if (keys.some((key) => changed.includes(key))) redraw();
}

// The open page

let opened = null;

function openPage() {
  if (opened?.number !== state.page) opened = readContents(pages.find((page) => page.number === state.page));
  return opened;
}

const shownMarks = () => (state.view === "truth" ? openPage().truth : openPage().prediction);
const isWeak = (mark) => mark.score !== null && mark.score < state.weak;

function passesFilter(mark) {
  const bearers = [mark, mark.region, mark.truth, mark.prediction];
  return state.label === null || bearers.some((bearer) => bearer?.label === state.label);
}

// Turning pages

function listedPages({ sort, label } = state) {
  const { rank } = SORTS.find(({ key }) => key === sort);
  const listed = pages.filter((page) => label === null || page.colours.has(label));
  return listed.sort((a, b) => rank(a) - rank(b) || a.number - b.number);
}

const placeInList = () => listedPages().findIndex((page) => page.number === state.page);

function turnBy(steps) {
  const listed = listedPages();
  update({ page: listed[clamp(placeInList() + steps, 0, listed.length - 1)].number });
}

/** Lifts a filter that hides the page. */
function turnTo(page) {
  update({ page: page.number, label: page.colours.has(state.label) ? state.label : null });
}

function sortBy(sort) {
  update({ sort, page: listedPages({ ...state, sort })[0].number });
}

function filterBy(label) {
  const listed = listedPages({ ...state, label });
  const page = listed.find(({ number }) => number === state.page) ?? listed[0];
  update({ label, page: page.number });
}

function toggleLayer(name) {
  const others = state.layers.filter((own) => own !== name);
  update({ layers: state.layers.includes(name) ? others : [...others, name] });
}
