// The page: it keeps the map, the address and the server's news in step.

import { element } from "./icons.js";
import { Marks, latLngOf } from "./marks.js";
import { coordinatesOf, startSearch, whereIs } from "./search.js";
import { Land, MAX_ZOOM, MIN_ZOOM, WORLD_RADIUS } from "./tiles.js";

const NEWS_MS = 1000;
const PATIENCE_MS = 10_000;
const FIRST_ZOOM = 0;
const PLACE_ZOOM = 2;

const byId = (id) => document.getElementById(id);
const blockAt = ({ lng, lat }) => ({ x: Math.floor(lng), z: Math.floor(lat) });

/** "#X,Z,ZOOM", and ",pin" if the place is to be pointed out. */
function parseLink() {
  const [x, z, zoom = PLACE_ZOOM, pin] = location.hash.slice(1).split(",");
  const place = { x: Math.floor(Number(x)), z: Math.floor(Number(z)) };
  const isGood = Math.max(Math.abs(place.x), Math.abs(place.z)) <= WORLD_RADIUS && Number.isFinite(Number(zoom));
  return isGood ? { place, zoom: Math.round(Number(zoom)), isPinned: pin === "pin" } : null;
}

const map = L.map("map", {
  crs: { ...L.CRS.Simple, transformation: new L.Transformation(1, 0, 1, 0) },
  minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM, zoomControl: false, attributionControl: false, tap: false,
  maxBounds: [[-WORLD_RADIUS, -WORLD_RADIUS], [WORLD_RADIUS, WORLD_RADIUS]],
});
const linkTo = (place) => `#${place.x},${place.z},${map.getZoom()}`;

// A page that is not served over HTTPS has no clipboard, and only the older way to copy.
function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

function pointOut(place) {
  const link = element("a", "", "Copy link");
  link.href = `${linkTo(place)},pin`;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    history.replaceState(null, "", link.href);
    link.textContent = copy(link.href) ? "Copied" : "It is in the address bar";
  });
  const lines = [place.detail, place.label && whereIs(place)];
  const content = element("div", "place", element("b", "", place.label || coordinatesOf(place)),
    ...lines.filter(Boolean).map((line) => element("small", "", line)), link);
  const header = document.querySelector("header").getBoundingClientRect();
  L.popup({ minWidth: 150, maxWidth: 240, offset: [0, place.icon ? -6 : 6], autoPanPaddingTopLeft: [8, header.bottom] })
    .setLatLng(latLngOf(place)).setContent(content).openOn(map);
}

function goTo(place) {
  const box = place.box && [[place.box.min.y, place.box.min.x], [place.box.max.y, place.box.max.x]];
  const zoom = box ? Math.min(map.getBoundsZoom(box, false, L.point(80, 80)), PLACE_ZOOM)
    : Math.max(map.getZoom(), PLACE_ZOOM);
  map.setView(latLngOf(place), zoom, { animate: false });
  pointOut(place);
}

function followLink(link) {
  map.setView(latLngOf(link.place), link.zoom, { animate: false });
  if (link.isPinned) {
    pointOut(link.place);
  }
}

function showPosition(latLng) {
  const { x, z } = blockAt(latLng);
  byId("position").textContent = `X ${x}   Z ${z}`;
}

class BlockScale extends L.Control.Scale {
  _updateMetric(most) {
    const blocks = this._getRoundNum(most);
    this._updateScale(this._mScale, `${blocks.toLocaleString("en")} block${blocks === 1 ? "" : "s"}`, blocks / most);
  }
}

function layerButton(marks, layer) {
  const button = element("button", "", layer, element("small", "", String(marks.count(layer))));
  button.setAttribute("aria-pressed", marks.isShown(layer));
  button.addEventListener("click", () => {
    marks.show(layer, !marks.isShown(layer));
    button.setAttribute("aria-pressed", marks.isShown(layer));
  });
  return button;
}

async function getJson(url) {
  const answer = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!answer.ok && answer.status !== 404) {
    throw new Error(answer.statusText);
  }
  return answer.ok ? answer.json() : null;
}

/** The map's parts, once it is known where to start. */
class Page {
  #revisions = new Map(); // by layer
  #buttons = "";
  #spawn = "";

  constructor(spawn) {
    followLink(parseLink() ?? { place: spawn, zoom: FIRST_ZOOM });
    this.land = new Land().addTo(map);
    this.marks = new Marks(map, pointOut);
    startSearch(map, this.marks, goTo);
    L.control.zoom({ position: "bottomright" }).addTo(map);
    new BlockScale({ imperial: false, maxWidth: 180 }).addTo(map);

    showPosition(map.getCenter());
    map.on("mousemove", (event) => showPosition(event.latlng));
    map.on("move", () => showPosition(map.getCenter()));
    map.on("moveend", () => history.replaceState(null, "", linkTo(blockAt(map.getCenter()))));
    map.on("click", (event) => {
      const block = blockAt(event.latlng);
      pointOut({ ...this.marks.areaAt(block.x, block.z), ...block, icon: null });
    });
    addEventListener("hashchange", () => parseLink() && followLink(parseLink()));
  }

  async follow(state) {
    if (this.#spawn !== state.spawn.join()) {
      this.#spawn = state.spawn.join();
      this.marks.set("", [{ label: "Spawn", x: state.spawn[0], z: state.spawn[1], icon: "home", colour: "#faf0dc" }]);
    }
    const revisions = new Map(Object.entries(state.layers));
    for (const layer of new Set([...this.#revisions.keys(), ...revisions.keys()])) {
      if (this.#revisions.get(layer) !== revisions.get(layer)) {
        const found = revisions.has(layer) ? await getJson(`layer.json?name=${encodeURIComponent(layer)}`) : null;
        this.marks.set(layer, found?.marks ?? []);
      }
    }
    this.#revisions = revisions;

    const buttons = JSON.stringify([...revisions.keys()].map((layer) => [layer, this.marks.count(layer)]));
    if (this.#buttons !== buttons) {
      this.#buttons = buttons;
      byId("layers").replaceChildren(...[...revisions.keys()].map((layer) => layerButton(this.marks, layer)));
    }
  }
}

let page = null;

async function fetchNews() {
  const range = page?.land.range();
  const state = await getJson(range ? `state.json?tiles=${range}` : "state.json");
  byId("name").textContent = state.name;
  document.title = `${state.name} · map`;
  page ??= new Page({ x: state.spawn[0], z: state.spawn[1] });
  if (range) {
    page.land.compare(range, state.tiles);
  }
  await page.follow(state);
}

function showStatus(isLive) {
  const words = isLive ? "Live" : "No answer";
  if (byId("status").textContent !== words) {
    Object.assign(byId("status"), { textContent: words, className: isLive ? "live" : "" });
  }
}

async function keepUp() {
  if (!document.hidden) {
    showStatus(await fetchNews().then(() => true, (error) => console.warn(error)));
  }
  setTimeout(keepUp, NEWS_MS);
}

keepUp();
