// The badges of marks, and the one way in which this page makes an element: whatever it is given stays text.

// On a square of 16, by the names that mods use.
const PATHS = new Map(Object.entries({
  pin: "M8 1a5 5 0 0 1 5 5c0 3-5 9-5 9S3 9 3 6a5 5 0 0 1 5-5zm0 3a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  flag: "M3 1h2v1h9l-2.5 3.5L14 9H5v6H3z",
  star: "M8 .5l2.2 5 5.3.5-4 3.6 1.2 5.4L8 12.2 3.3 15l1.2-5.4L.5 6l5.3-.5z",
  home: "M8 1l7.5 7H13v6H9.5v-4h-3v4H3V8H.5z",
  bed: "M1 3h2v6h4V5h6l2 2v7h-2v-2H3v2H1zm2.7 3h2.6v2.3H3.7z",
  grave: "M3 15V6a5 5 0 0 1 10 0v9zM5.5 6v1.5h5V6zm0 3v1.5h5V9z",
  beacon: "M8 0l3.5 4.5L8 9 4.5 4.5zM4 10h8l-1.5 2v2H13v2H3v-2h2.5v-2z",
  tower: "M3 1h2v2h2V1h2v2h2V1h2v5l-1.5 1v8h-2v-4h-3v4h-2V7L3 6z",
  village: "M4.5 6L9 10H8v5H1v-5H0zM11 1l5 5h-1v7H9.5v-2H11L6.5 6H6z",
  cave: "M0 14L4 4l5-2 4 4 3 8h-5v-3a3 3 0 0 0-6 0v3z",
  ruin: "M1 15v-2h1V3h4v10h3V7l2 2 2-1v5h2v2z",
  ship: "M7 1l6 8H7zM6 4v5H2zM0 10h16l-3 4H3z",
  tree: "M8 0l4 6h-1.5L14 12H9v4H7v-4H2l3.5-6H4z",
  skull: "M8 1a6 6 0 0 1 3.5 11v3h-7v-3A6 6 0 0 1 8 1zM4.5 6v3H7V6zM9 6v3h2.5V6z",
  chest: "M3 2h10l2 2v3H1V4zM1 8h5.5v2.5h3V8H15v6H1z",
  question: "M4 5a4 4 0 1 1 5.2 3.8V11H6.8V6.8H8A1.7 1.7 0 1 0 6.3 5zM6.8 12.5h2.4V15H6.8z",
  person: "M8 1a3.2 3.2 0 1 1 0 6.4A3.2 3.2 0 0 1 8 1zM2 15c0-8.5 12-8.5 12 0z",
  area: "M2 2h12v12H2zm2.5 2.5v7h7v-7z",
}));

const SVG = "http://www.w3.org/2000/svg";

/** An element with those classes. Strings among its children become text. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return colour.startsWith("#") && 0.3 * red + 0.6 * green + 0.1 * blue < 105;
}

export function badge(mark) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  const path = picture.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", PATHS.get(mark.icon) ?? PATHS.get("pin"));
  const made = element("span", isDark(mark.colour) ? "badge dark" : "badge", picture);
  made.style.setProperty("--colour", mark.colour);
  return made;
}
