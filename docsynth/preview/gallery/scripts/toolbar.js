// The top bar: turning pages, the page field, the choice of view, and zoom.

const pageField = byId("goto");

/** By its number, or else by its name or a part of that. */
function findPage(typed) {
  const part = typed.toLowerCase();
  return (
    pages.find(({ number }) => `${number}` === typed) ??
    pages.find(({ key }) => key === typed) ??
    (/^[1-9]\d*$/.test(typed) ? null : pages.find(({ key }) => key.toLowerCase().includes(part)))
  );
}

function goToTypedPage() {
  const typed = pageField.value.trim();
  const page = findPage(typed);
  if (!page) {
    pageField.setCustomValidity(`Page ${typed} is not in this gallery, which has ${settings.extent}.`);
    return pageField.reportValidity();
  }
  if (typed) turnTo(page);
  pageField.blur();
}

function drawPosition() {
  const [place, count] = [placeInList(), listedPages().length];
  pageField.value = state.page;
  pageField.setCustomValidity("");
  byId("position").textContent = place + 1 === state.page ? `of ${count}` : `(${place + 1} of ${count})`;
  byId("previous").disabled = place === 0;
  byId("next").disabled = place === count - 1;
}

function drawViews() {
  for (const choice of byId("views").children)
    choice.setAttribute("aria-pressed", choice.value === state.view);
}

pageField.onfocus = () => pageField.select();
pageField.oninput = () => pageField.setCustomValidity("");
pageField.onblur = drawPosition;
pageField.onkeydown = ({ key }) => {
  if (key === "Enter") goToTypedPage();
  if (key === "Escape") pageField.blur();
};
byId("previous").onclick = () => turnBy(-1);
byId("next").onclick = () => turnBy(1);
byId("zoom-out").onclick = () => camera.zoomBy(1 / ZOOM_STEP);
byId("zoom-in").onclick = () => camera.zoomBy(ZOOM_STEP);
byId("fit").onclick = () => camera.fit();
byId("views").hidden = !hasPredictions;
for (const choice of byId("views").children) choice.onclick = () => update({ view: choice.value });
watch(["page", "sort", "label"], drawPosition);
watch(["view"], drawViews);
camera.followers.push(() => (byId("fit").textContent = `${Math.round(camera.zoom * 100)}%`));
