// Whatever comes from a page reaches the document as a text node or an attribute's value, never as markup.
"use strict";

const entries = [...document.querySelectorAll("script.page")].map((node) => JSON.parse(node.textContent));
const byId = (id) => document.getElementById(id);
const [stage, view, sheet, tip] = ["stage", "view", "sheet", "tip"].map(byId);
const shown = new Set(document.body.dataset.shown.split(" "));
const tips = new WeakMap();
const camera = { x: 0, y: 0, zoom: 1 };
const STEP = 1.4;
let current = 0;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function shape(tag, attributes, children = []) {
  const node = document.createElementNS(view.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}

function coloured(node, colour) {
  if (colour) node.style.setProperty("--colour", `rgb(${colour})`);
  return node;
}

// Layers

const maskLayer = (name) => (name === "mask" ? name : `mask: ${name}`);
const linesOf = (page) => page.regions.flatMap((region) => region.lines);
const trace = (points) => (points.length ? `M${points.join("L")}` : "");
const picture = (href, { width, height }) => shape("image", { href, width, height, preserveAspectRatio: "none" });

/** Each layer's name, class and shapes, from the bottom up. */
function layersOf({ page, colours, masks }) {
  const lines = linesOf(page);
  const palette = new Map(colours);
  const path = (d, label) => coloured(shape("path", { d }), palette.get(label));
  const outline = (rings, label) => path(rings.filter((ring) => ring.length).map((ring) => `${trace(ring)}Z`).join(""), label);
  const region = ({ polygon, holes, label }) => {
    const node = outline([polygon, ...holes], label);
    node.classList.toggle("ignore", label === "ignore");
    tips.set(node, [`${label} region`, ""]);
    return node;
  };
  const line = ({ polygon, label, text, marker_text }) => {
    const node = outline([polygon], label);
    tips.set(node, [marker_text ? `${label}, marker ${marker_text}` : label, text]);
    return node;
  };
  const starts = lines.map(startOf).filter(Boolean);
  const numbers = starts.map(([x, y], index) => shape("text", { x, y, dx: "-0.3em" }, [index + 1]));
  return [
    ...masks.map((mask) => [maskLayer(mask.name), "mask", [picture(mask.image, page)]]),
    ["regions", "regions", page.regions.map(region)],
    ["lines", "lines", lines.map(line)],
    ["words", "words", lines.flatMap((own) => own.words.map((word) => outline([word.polygon], own.label)))],
    ["baselines", "baselines", lines.map((own) => path(trace(own.baseline), "baseline"))],
    ["markers", "markers", lines.filter((own) => own.marker.length).map((own) => outline([own.marker], "marker"))],
    ["reading order", "order", [path(trace(starts)), ...numbers]],
  ];
}

function startOf({ baseline, polygon, x_height }) {
  return baseline.length ? [baseline[0][0], baseline[0][1] - x_height / 2] : polygon[0];
}

function applyToggles() {
  for (const layer of sheet.querySelectorAll("g")) layer.classList.toggle("off", !shown.has(layer.dataset.name));
  const { colours, masks } = entries[current];
  const legend = new Map([
    ...colours.filter(([name]) => name !== "baseline" || shown.has("baselines")),
    ...masks.filter((mask) => shown.has(maskLayer(mask.name))).flatMap((mask) => mask.colours),
  ]);
  byId("legend").replaceChildren(...[...legend].map(([name, colour]) => coloured(element("li", {}, name), colour)));
}

function toggle(name, index) {
  const box = element("input", { type: "checkbox", checked: shown.has(name) });
  box.onchange = () => {
    shown[box.checked ? "add" : "delete"](name);
    applyToggles();
  };
  return element("label", { title: index < 9 ? `Key ${index + 1}` : "" }, box, name);
}

// Pages

function show(index) {
  current = Math.min(Math.max(index, 0), entries.length - 1);
  const entry = entries[current];
  const { page } = entry;
  const layers = layersOf(entry);
  sheet.replaceChildren(
    picture(entry.image, page),
    ...layers.map(([name, kind, shapes]) => shape("g", { class: kind, "data-name": name }, shapes)),
  );
  byId("toggles").replaceChildren(...layers.map(([name], number) => toggle(name, number)));
  byId("key").textContent = entry.key;
  byId("position").textContent = `${current + 1} / ${entries.length}`;
  byId("summary").textContent = `${page.width} × ${page.height} · regions: ${page.regions.length} · lines: ${linesOf(page).length}`;
  byId("decisions").replaceChildren(
    ...page.decision.map(([key, value]) => element("tr", {}, element("th", {}, key), element("td", {}, value))),
  );
  byId("previous").disabled = current === 0;
  byId("next").disabled = current === entries.length - 1;
  thumbnails.forEach((button, number) => button.setAttribute("aria-current", number === current));
  thumbnails[current].scrollIntoView({ block: "nearest" });
  tip.hidden = true;
  applyToggles();
  fit();
}

const thumbnails = entries.map(({ key, thumbnail }, index) =>
  element("button", { title: key, onclick: () => show(index) }, element("img", { src: thumbnail, alt: key })),
);

// Zoom and pan

function look(x, y, zoom) {
  Object.assign(camera, { x, y, zoom });
  sheet.setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
  sheet.style.setProperty("--zoom", zoom);
  view.classList.toggle("close", zoom >= 3);
  byId("fit").textContent = `${Math.round(zoom * 100)}%`;
}

function fit() {
  const { width, height } = entries[current].page;
  const zoom = 0.96 * Math.min(stage.clientWidth / width, stage.clientHeight / height);
  look((stage.clientWidth - width * zoom) / 2, (stage.clientHeight - height * zoom) / 2, zoom);
}

/** Keeps the point x, y of the stage where it is. */
function zoomBy(factor, x = stage.clientWidth / 2, y = stage.clientHeight / 2) {
  const change = Math.min(Math.max(camera.zoom * factor, 0.02), 40) / camera.zoom;
  look(x + (camera.x - x) * change, y + (camera.y - y) * change, camera.zoom * change);
}

const pan = (across, down) => look(camera.x + across, camera.y + down, camera.zoom);

function pointer({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function hover(event) {
  const words = tips.get(event.target);
  tip.hidden = !words;
  if (!words) return;
  [byId("tip-label").textContent, byId("tip-text").textContent] = words;
  const [x, y] = pointer(event);
  const fitsBelow = y + 20 + tip.offsetHeight < stage.clientHeight;
  tip.style.left = `${Math.min(x + 12, stage.clientWidth - tip.offsetWidth)}px`;
  tip.style.top = `${fitsBelow ? y + 20 : y - 12 - tip.offsetHeight}px`;
}

// Input

let grip = null;
view.onpointerdown = (event) => {
  grip = [event.clientX - camera.x, event.clientY - camera.y];
  view.setPointerCapture(event.pointerId);
  hover(event);
};
view.onlostpointercapture = () => (grip = null);
view.onpointermove = (event) => {
  if (grip) look(event.clientX - grip[0], event.clientY - grip[1], camera.zoom);
  hover(event);
};
view.onpointerleave = () => (tip.hidden = true);
view.ondblclick = fit;
view.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 400), ...pointer(event));
  },
  { passive: false },
);

const PANS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };
const actions = {
  previous: [() => show(current - 1), "ArrowLeft", "ArrowUp"],
  next: [() => show(current + 1), "ArrowRight", "ArrowDown"],
  first: [() => show(0), "Home"],
  last: [() => show(entries.length), "End"],
  in: [() => zoomBy(STEP), "+", "="],
  out: [() => zoomBy(1 / STEP), "-"],
  fit: [fit, "0"],
  bare: [() => view.classList.add("bare"), "h", "H"],
};
for (const [id, [act]] of Object.entries(actions)) byId(id)?.addEventListener("click", act);

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const action = Object.values(actions).find((own) => own.includes(event.key));
  if (event.shiftKey && PANS[event.key]) pan(...PANS[event.key]);
  else if (action) action[0]();
  else if (/^[1-9]$/.test(event.key)) byId("toggles").children[event.key - 1]?.control.click();
  else return;
  event.preventDefault();
};
document.onkeyup = window.onblur = () => view.classList.remove("bare");
window.onresize = fit;

byId("thumbnails").append(...thumbnails);
show(0);
