// The page itself, with its layers. A layer that is off is not in the document, so it cannot be pointed at.

const view = byId("view");
const SHARP_PIXELS_ZOOM = 3;
let badges = [];

function drawScan() {
  const { image, page } = openPage();
  const size = { width: page.width, height: page.height };
  filled(byId("paper"), size, []);
  filled(byId("scan"), { ...size, href: image }, []);
}

function drawLayers() {
  const layers = drawnLayers();
  const groups = layers.map(({ name, shapes }) => shapes && svg("g", { class: name }, shapes()));
  replaceChildren(byId("layers"), groups);
  view.classList.toggle("comparing", state.view === "differences");
  badges = layers.flatMap((layer) => layer.badges?.() ?? []);
  drawBadges(badges);
}

function drawHighlight() {
  byId("highlight").setAttribute("d", outlineOf(state.chosen?.outlines ?? []));
}

function followCamera() {
  byId("sheet").setAttribute("transform", camera.matrix);
  view.classList.toggle("close", camera.zoom >= SHARP_PIXELS_ZOOM);
  drawBadges(badges);
}

/** The topmost mark under a pointer. */
const markAt = ({ clientX, clientY }) => markOfShape.get(document.elementFromPoint(clientX, clientY)) ?? null;

/** A fingertip is wider than a line of small print, so a line close by wins over the region behind it. */
function markUnderFinger({ clientX, clientY }) {
  const marks = [0, -3, 3, -6, 6].map((offset) => markAt({ clientX, clientY: clientY + offset }));
  return marks.find((mark) => mark && mark.part !== "region") ?? marks[0];
}

function pointOnStage({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

watch(["page"], drawScan);
watch(["page", "view", "label", "layers", "weak"], drawLayers);
watch(["chosen"], drawHighlight);
camera.followers.push(followCamera);
