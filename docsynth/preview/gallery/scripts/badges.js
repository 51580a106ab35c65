// Numbers and arrows over the page. One that would cover an earlier one waits until zooming makes room.

const BADGE_HEIGHT = 16;
const LETTER_WIDTH = 6.6; // of the badges' monospaced font
const ARROW = "M6 0L-5 5L-5 -5Z";
const ARROW_SIZE = 12;

/** The box that a badge takes on the stage. */
function placeOfBadge({ at: [x, y], side, text }, matrix) {
  const anchor = matrix.transformPoint({ x, y });
  const width = text ? Math.max(text.length * LETTER_WIDTH + 7, BADGE_HEIGHT) : ARROW_SIZE;
  const height = text ? BADGE_HEIGHT : ARROW_SIZE;
  if (side === "above") return new DOMRect(anchor.x, anchor.y - height, width, height);
  if (side === "after") return new DOMRect(anchor.x + 2, anchor.y - height / 2, width, height);
  return new DOMRect(anchor.x - width / 2, anchor.y - height / 2, width, height);
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function badgeShape({ kind, text, angle }, { x, y, width, height }) {
  const middle = `translate(${x + width / 2} ${y + height / 2})`;
  if (!text) {
    const transform = `${middle} rotate(${(angle * 180) / Math.PI})`;
    return svg("path", { class: kind, d: ARROW, transform });
  }
  return svg("g", { class: kind }, [
    svg("rect", { x, y, width, height }),
    svg("text", { transform: middle }, [text]),
  ]);
}

function drawBadges(badges) {
  const matrix = camera.matrix;
  const inSight = new DOMRect(0, 0, stage.clientWidth, stage.clientHeight);
  const taken = [];
  const shapes = [];
  for (const badge of badges) {
    const place = placeOfBadge(badge, matrix);
    if (!overlap(place, inSight)) continue;
    if (badge.side) place.x = clamp(place.x, 0, inSight.width - place.width);
    if (taken.some((other) => overlap(place, other))) continue;
    taken.push(place);
    shapes.push(badgeShape(badge, place));
  }
  replaceChildren(byId("badges"), shapes);
}
