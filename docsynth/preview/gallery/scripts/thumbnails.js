// The list of pages, with its sort and its filter. In a narrow window it is a drawer.

function thumbnailOf(page) {
  const { number, key, score, differences } = page;
  const caption = html("span", { class: "caption" }, [
    html("b", {}, [`${number}`]),
    score !== null && html("span", { title: "The mean score of its lines" }, [scoreText(score, 3)]),
    differences !== null &&
      html("span", { class: differences ? "differs" : "", title: "Differences" }, [`≠ ${differences}`]),
  ]);
  const picture = html("img", { src: page.thumbnail, alt: key, draggable: false });
  return button({ title: key }, [picture, caption], () => {
    openDrawer(false);
    turnTo(page);
  });
}

const thumbnails = new Map(pages.map((page) => [page.number, thumbnailOf(page)]));

function openDrawer(open) {
  byId("browse").setAttribute("aria-expanded", open);
  document.body.classList.toggle("browsing", open);
  if (open) markOpenPage();
}

function markOpenPage() {
  for (const [number, thumbnail] of thumbnails) thumbnail.setAttribute("aria-current", number === state.page);
  thumbnails.get(state.page).scrollIntoView({ block: "nearest" });
}

/** A label may be any text, so its option is known by its place. */
const FILTERS = [null, ...new Set(pages.flatMap((page) => [...page.colours.keys()]).sort())];

function filterOption(label) {
  const count = listedPages({ ...DEFAULTS, label }).length;
  return new Option(label === null ? "All labels" : `${label} (${count})`);
}

function drawThumbnails() {
  byId("sort").value = state.sort;
  byId("filter").selectedIndex = FILTERS.indexOf(state.label);
  replaceChildren(
    byId("thumbnails"),
    listedPages().map(({ number }) => thumbnails.get(number)),
  );
}

byId("extent").textContent = settings.extent;
replaceChildren(
  byId("sort"),
  SORTS.map(({ key, name }) => new Option(name, key)),
);
replaceChildren(byId("filter"), FILTERS.map(filterOption));
byId("sort").hidden = SORTS.length === 1;
byId("sort").onchange = ({ target }) => sortBy(target.value);
byId("filter").onchange = ({ target }) => filterBy(FILTERS[target.selectedIndex]);
byId("browse").onclick = () => openDrawer(!document.body.classList.contains("browsing"));
watch(["sort", "label"], drawThumbnails);
watch(["page", "sort", "label"], markOpenPage);
