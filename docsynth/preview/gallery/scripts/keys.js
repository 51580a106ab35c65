// The keyboard.

const PAN_STEP = 80; // pixels
const PANS = { arrowleft: [1, 0], arrowright: [-1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

const showView = (name) => VIEWS.includes(name) && update({ view: name });
const showBare = (bare) => view.classList.toggle("bare", bare);

const KEYS = {
  arrowleft: () => turnBy(-1),
  arrowup: () => turnBy(-1),
  arrowright: () => turnBy(1),
  arrowdown: () => turnBy(1),
  home: () => turnBy(-Infinity),
  end: () => turnBy(Infinity),
  g: () => pageField.focus(),
  j: () => stepThroughList(1),
  k: () => stepThroughList(-1),
  d: () => showView("differences"),
  t: () => showView("truth"),
  p: () => showView("prediction"),
  h: () => showBare(true),
  "+": () => camera.zoomBy(ZOOM_STEP),
  "=": () => camera.zoomBy(ZOOM_STEP),
  "-": () => camera.zoomBy(1 / ZOOM_STEP),
  0: () => camera.fit(),
  escape: () => update({ chosen: null }),
};

/** The page field needs every key, and a menu or a slider needs those that move it. */
function belongsToControl({ target }, key) {
  if (target.matches("select")) return key === "arrowup" || key === "arrowdown";
  if (target.matches("[type=range]")) return key === "arrowleft" || key === "arrowright";
  return target === pageField;
}

document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event, key)) return;
  if (event.shiftKey && key in PANS) camera.pan(...PANS[key].map((step) => step * PAN_STEP));
  else if (key in KEYS) KEYS[key]();
  else if (/^[1-9]$/.test(key)) byId("toggles").children[key - 1]?.click();
  else return;
  event.preventDefault();
};
document.onkeyup = window.onblur = () => showBare(false);
