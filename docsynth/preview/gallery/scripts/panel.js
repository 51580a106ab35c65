// The side panel: what the page is, the toggles of its layers, its legend, and the tabs.

const threshold = byId("threshold");

/** Redraws a group of buttons, and keeps the keyboard's place in it. */
function replaceButtons(group, buttons) {
  const focused = [...group.children].indexOf(document.activeElement);
  replaceChildren(group, buttons);
  group.children[focused]?.focus({ preventScroll: true });
}

function drawAbout() {
  const { key, page, score, note } = openPage();
  const { regions, lines } = shownMarks();
  const counts = [plural(regions.length, "region"), plural(lines.length, "line")];
  const facts = [
    `${page.width} × ${page.height}`,
    ...counts,
    score !== null && `score ${scoreText(score, 3)}`,
    note,
  ];
  replaceChildren(byId("key"), legible(key));
  byId("summary").textContent = facts.filter(Boolean).join(" · ");
}

function drawToggles() {
  const toggles = offeredLayers().map(({ name, title = name }, place) => {
    const attributes = { "aria-pressed": isDrawn(name), title: place < 9 ? `Key ${place + 1}` : "" };
    const toggle = button(attributes, [title], () => toggleLayer(name));
    return Object.assign(toggle, { disabled: !suitsView(name) });
  });
  replaceButtons(byId("toggles"), toggles);
}

/** A label's entry filters by it. The classes of a mask are only explained. */
function drawLegend() {
  const { colours } = openPage();
  const labels = [...colours].map(([label, colour]) => {
    const isOnly = label === state.label;
    const attributes = {
      class: "swatch",
      "aria-pressed": isOnly,
      title: isOnly ? "Show all labels" : "Show only this label",
    };
    return coloured(
      button(attributes, legible(label), () => filterBy(isOnly ? null : label)),
      colour,
    );
  });
  const classes = [...new Map(drawnLayers().flatMap((layer) => layer.legend ?? []))]
    .filter(([name]) => !colours.has(name))
    .map(([name, colour]) => coloured(html("span", { class: "swatch" }, legible(name)), colour));
  replaceButtons(byId("legend"), [...labels, ...classes]);
}

function drawTabs() {
  const offered = TABS.filter((tab) => tab.offered());
  const open = offered.find(({ name }) => name === state.tab) ?? offered[0];
  const buttons = offered.map(({ name, count }) => {
    const children = [name, count && html("span", { class: "count" }, [`${count()}`])];
    return button({ role: "tab", "aria-selected": name === open.name }, children, () =>
      update({ tab: name }),
    );
  });
  replaceButtons(byId("tabs"), buttons);
  replaceChildren(byId("list"), open.list());
  threshold.hidden = open.name !== "weak";
  threshold.querySelector("output").value = state.weak.toFixed(2);
  threshold.querySelector("input").value = state.weak;
}

const listedRows = () => [...byId("list").querySelectorAll(".row")];

function markChosenRow() {
  for (const row of listedRows()) row.classList.toggle("chosen", markOfRow.get(row) === state.chosen);
  byId("list").querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
}

/** Reveals the next or the previous mark of the open list. */
function stepThroughList(step) {
  const marks = listedRows().map((row) => markOfRow.get(row));
  const mark = marks[Math.max(marks.indexOf(state.chosen) + step, 0)];
  if (mark) reveal(mark);
}

threshold.oninput = ({ target }) => update({ weak: target.valueAsNumber });
watch(["page", "view"], drawAbout);
watch(["page", "view", "layers"], drawToggles);
watch(["page", "layers", "label"], drawLegend);
watch(["page", "view", "label", "weak", "tab"], drawTabs);
watch(["page", "tab"], () => byId("details").scrollTo(0, 0));
watch(["chosen", "tab"], markChosenRow);
