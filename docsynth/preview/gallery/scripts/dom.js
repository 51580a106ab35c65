// Making nodes. What comes from a page enters them as text or as an attribute's value, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const PRIVATE_USE = /(\p{Co})/u;

const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) if (child) node.append(child);
  return node;
}

/** Children that are false, null or empty are left out. */
const html = (tag, attributes = {}, children = []) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, children = []) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

function replaceChildren(node, children) {
  node.replaceChildren();
  filled(node, {}, children);
}

function button(attributes, children, onclick) {
  return Object.assign(html("button", attributes, children), { onclick });
}

function coloured(node, colour) {
  if (colour) node.style.setProperty("--colour", `rgb(${colour})`);
  return node;
}

/** No font is sure to have a private-use character. It shows as its code point, and is copied as itself. */
function legible(text) {
  return text.split(PRIVATE_USE).map((piece) => {
    if (!PRIVATE_USE.test(piece)) return piece;
    const code = piece.codePointAt(0).toString(16).toUpperCase();
    return html("span", { class: "private", "data-code": code }, [html("span", {}, [piece])]);
  });
}

/** Browsers offer the clipboard only to files and to secure sites. */
function copyButton(name, text) {
  if (!navigator.clipboard) return null;
  return button({ class: "small" }, [name], async ({ currentTarget }) => {
    await navigator.clipboard.writeText(text);
    currentTarget.textContent = "Copied";
    setTimeout(() => (currentTarget.textContent = name), 1200);
  });
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Rounded down, so that a score below the threshold never reads as equal to it. */
const scoreText = (score, digits = 2) =>
  (Math.floor(score * 10 ** digits + 1e-9) / 10 ** digits).toFixed(digits);
