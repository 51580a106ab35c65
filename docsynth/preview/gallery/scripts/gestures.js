// The mouse and fingers on the stage: drag, pinch, wheel, tap, double tap and swipe.

const TAP_SLACK = 8; // pixels
const DOUBLE_TAP_SLACK = 30;
const DOUBLE_TAP_TIME = 350; // milliseconds
const SWIPE_LENGTH = 50;
const WHEEL_LINE = 30; // pixels, where a wheel counts in lines

/** The last place of each pointer that is down. */
const pointers = new Map();
/** Lasts from the first pointer down to the last one up. */
let gesture = null;
let lastTap = null;

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const midpoint = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

function press(event) {
  if (event.button !== 0) return;
  document.activeElement.blur();
  const point = pointOnStage(event);
  // A finger cannot move a page that is all in sight, so it turns to the next.
  const swipes = event.pointerType === "touch" && !camera.isZoomedIn;
  gesture = pointers.size
    ? { ...gesture, moved: true, swipes: false }
    : { start: point, moved: false, swipes };
  pointers.set(event.pointerId, point);
  view.setPointerCapture(event.pointerId);
}

function move(event) {
  const before = pointers.get(event.pointerId);
  if (!before) return showTip(event);
  const point = pointOnStage(event);
  gesture.moved ||= distance(point, gesture.start) > TAP_SLACK;
  if (!gesture.moved) return;
  const other = [...pointers.values()].find((place) => place !== before);
  pointers.set(event.pointerId, point);
  if (other) pinch(before, point, other);
  else camera.pan(point.x - before.x, gesture.swipes ? 0 : point.y - before.y);
}

/** One finger has moved, and the other has not. */
function pinch(before, after, other) {
  const [from, to] = [midpoint(before, other), midpoint(after, other)];
  camera.zoomBy(Math.max(distance(after, other), 1) / Math.max(distance(before, other), 1), from);
  camera.pan(to.x - from.x, to.y - from.y);
}

function release(event) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  const isFinished = event.type === "pointerup";
  if (isFinished && !gesture.moved) return tap(event);
  if (isFinished && gesture.swipes) swipe(pointOnStage(event));
  if (event.pointerType === "touch" && !camera.isZoomedIn) camera.fit();
}

function swipe(end) {
  const [across, down] = [end.x - gesture.start.x, end.y - gesture.start.y];
  if (Math.abs(across) > Math.max(SWIPE_LENGTH, Math.abs(down))) turnBy(-Math.sign(across));
}

function tap(event) {
  const point = { ...pointOnStage(event), time: event.timeStamp };
  const isSecond =
    lastTap && point.time - lastTap.time < DOUBLE_TAP_TIME && distance(point, lastTap) < DOUBLE_TAP_SLACK;
  lastTap = isSecond ? null : point;
  const mark = event.pointerType === "touch" ? markUnderFinger(event) : markAt(event);
  update({ chosen: isSecond ? null : mark });
  if (!isSecond) return;
  if (camera.isZoomedIn) camera.fit();
  else camera.zoomBy(3, pointOnStage(event));
}

function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
  // A pinch on a trackpad arrives as a slow wheel with Control held.
  camera.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pointOnStage(event));
}

view.onpointerdown = press;
view.onpointermove = move;
view.onpointerup = view.onpointercancel = release;
view.onpointerleave = hideTip;
view.addEventListener("wheel", wheel, { passive: false });
// Or the browser takes a swipe for a fling, and spends the next tap on stopping it.
view.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
