// Keeping the place in the address, as in #page=150&sort=doubt. What is at its default is left out.

const SETTLING_TIME = 120; // milliseconds; browsers refuse a flood of changes to the history

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const oneOf = (key, allowed) => allowed.find((value) => String(value) === given.get(key)) ?? DEFAULTS[key];
  const weak = parseFloat(given.get("weak"));
  const numbers = pages.map(({ number }) => number);
  const sorts = SORTS.map(({ key }) => key);
  const page = oneOf("page", numbers);
  const labels = pages.find(({ number }) => number === page).colours.keys();
  update({
    page,
    view: oneOf("view", VIEWS),
    sort: oneOf("sort", sorts),
    label: oneOf("label", [...labels]),
    layers: given.get("layers")?.split(",").filter(Boolean) ?? DEFAULTS.layers,
    weak: Number.isNaN(weak) ? DEFAULTS.weak : clamp(weak, 0, 1),
    tab: given.get("tab") ?? DEFAULTS.tab,
  });
  const at = given.get("at")?.split(",").map(Number);
  if (at?.length === 3 && at.every(Number.isFinite)) camera.look(...at);
  else camera.fit();
}

function writeAddress() {
  const address = new URLSearchParams({ page: state.page });
  for (const [key, usual] of Object.entries(DEFAULTS)) {
    if (JSON.stringify(state[key]) !== JSON.stringify(usual)) address.set(key, state[key]);
  }
  const at = [Math.round(camera.x), Math.round(camera.y), camera.magnification.toFixed(2)];
  if (camera.isZoomedIn) address.set("at", at);
  history.replaceState(null, "", `#${String(address).replaceAll("%2C", ",")}`);
}

let addressTimer = null;

function writeAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, SETTLING_TIME);
}

watch(Object.keys(DEFAULTS), writeAddressSoon);
camera.followers.push(writeAddressSoon);
window.onhashchange = readAddress;
