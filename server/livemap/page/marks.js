// What stands on the land: areas, drawn on tiles of their own, and points, of which the crowded ones shrink to dots.

import { badge, element } from "./icons.js";
import { MAX_ZOOM, MIN_ZOOM } from "./tiles.js";

const MOST_POINTS = 400; // on the screen
const BADGE_PIXELS = 26;
const FRAME_BLOCKS = 1024; // an area that is wider, such as the world's border, is only outlined
const LABELLED_PIXELS = 56; // a narrower area has no label
const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]];

function colourOf(label) {
  let hash = 7;
  for (const letter of label) {
    hash = Math.imul(hash ^ letter.codePointAt(0), 0x9e3779b1) >>> 3;
  }
  return `hsl(${(170 + hash % 250) % 360} 90% 70%)`; // any hue but that of grass
}

/** Joins the areas of one label and size that lie side by side. Each of its parts knows which sides are open. */
function joinAreas(areas) {
  const keyOf = (area, across = 0, down = 0) =>
    [area.x + across * area.width, area.z + down * area.depth, area.width, area.depth, area.label].join();
  const byKey = new Map(areas.map((area) => [keyOf(area), area]));
  const unseen = new Set(byKey.values());
  const places = [];
  for (const first of unseen) {
    const parts = [first];
    unseen.delete(first);
    for (const part of parts) {
      const neighbours = SIDES.map((side) => byKey.get(keyOf(part, ...side)));
      part.open = neighbours.map((neighbour) => !neighbour);
      parts.push(...neighbours.filter((neighbour) => unseen.delete(neighbour)));
    }
    places.push(placeOf(parts));
  }
  return places;
}

// Its label stands in the middle, or as near to that as is inside it.
function placeOf(parts) {
  const box = L.bounds(parts.flatMap(({ x, z, width, depth }) => [[x, z], [x + width, z + depth]]));
  const middle = box.getCenter();
  const offMiddle = ({ x, z, width, depth }) => middle.distanceTo([x + width / 2, z + depth / 2]);
  const nearest = parts.reduce((best, part) => (offMiddle(part) < offMiddle(best) ? part : best));
  const isInside = offMiddle(nearest) < nearest.width * 0.75;
  const [x, z] = isInside ? [middle.x, middle.y] : [nearest.x + nearest.width / 2, nearest.z + nearest.depth / 2];
  const isFrame = Math.min(nearest.width, nearest.depth) > FRAME_BLOCKS;
  return { ...nearest, x: Math.floor(x), z: Math.floor(z), icon: "area", parts, box, isFrame };
}

/** Draws the areas that a function gives. */
class Areas extends L.GridLayer {
  constructor(places) {
    super({ minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM, zIndex: 2, updateWhenIdle: false, updateWhenZooming: false });
    this.places = places;
  }

  createTile(coords) {
    const canvas = document.createElement("canvas");
    this.#draw(canvas, coords);
    return canvas;
  }

  drawAgain() {
    Object.values(this._tiles).forEach((tile) => this.#draw(tile.el, tile.coords));
  }

  #draw(canvas, coords) {
    const [size, scale] = [this.options.tileSize, 2 ** coords.z];
    const corner = L.point(coords.x, coords.y).multiplyBy(size);
    const reach = L.bounds(corner.subtract([4, 4]).divideBy(scale), corner.add([size + 4, size + 4]).divideBy(scale));
    const places = this.places().filter((place) => place.box?.intersects(reach));
    canvas.width = canvas.height = places.length > 0 ? Math.round(size * devicePixelRatio) : 1;
    const context = canvas.getContext("2d");
    context.scale(canvas.width / size, canvas.width / size);
    context.lineCap = "square";
    const pixel = (block, first) => Math.max(-8, Math.min(block * scale - first, size + 8));

    for (const place of places) {
      const [inside, edge] = [new Path2D(), new Path2D()];
      for (const { x, z, width, depth, open } of place.parts) {
        const [left, right] = [pixel(x, corner.x), pixel(x + width, corner.x)];
        const [top, bottom] = [pixel(z, corner.y), pixel(z + depth, corner.y)];
        inside.rect(left, top, right - left, bottom - top);
        [[left, top, left, bottom], [right, top, right, bottom], [left, top, right, top], [left, bottom, right, bottom]]
          .filter((line, side) => open[side])
          .forEach(([fromX, fromY, toX, toY]) => { edge.moveTo(fromX, fromY); edge.lineTo(toX, toY); });
      }
      const thickness = place.width * scale < 8 ? 1 : 2;
      Object.assign(context, { globalAlpha: place.isFrame ? 0 : coords.z > 1 ? 0.08 : 0.2, fillStyle: place.colour });
      context.fill(inside);
      Object.assign(context, { globalAlpha: 0.4, strokeStyle: "#000", lineWidth: thickness + 2 });
      context.stroke(edge);
      Object.assign(context, { globalAlpha: 1, strokeStyle: place.colour, lineWidth: thickness });
      context.stroke(edge);
    }
  }
}

const isLabelled = (area, zoom) => area.label && !area.isFrame && area.box.getSize().x * 2 ** zoom >= LABELLED_PIXELS;

export const latLngOf = (place) => L.latLng(place.z + 0.5, place.x + 0.5);

export class Marks {
  #map;
  #onChoose;
  #layers = new Map(); // the places, by the name of their layer
  #hidden = new Set();
  #shown = [];
  #markers = new Map(); // by the id of their place
  #areas = new Areas(() => this.#shown);

  constructor(map, onChoose) {
    this.#map = map;
    this.#onChoose = onChoose;
    this.#areas.addTo(map);
    map.on("moveend", () => this.#arrange());
    map.on("zoomstart", () => this.#markers.forEach((marker) => marker.getElement().classList.remove("moving")));
  }

  /** Replaces a layer's marks, as /layer.json gives them. With none, the layer goes. */
  set(layer, marks) {
    const hadAreas = this.#layers.get(layer)?.some((place) => place.box);
    const points = marks.filter((mark) => !mark.width);
    const places = [...points, ...joinAreas(marks.filter((mark) => mark.width))];
    for (const place of places) {
      place.layer = layer;
      place.colour ??= colourOf(place.box ? place.label : layer);
      const where = place.icon === "person" ? [] : [place.x, place.z];
      place.id = JSON.stringify([layer, place.label, place.icon, place.colour, where]);
    }
    places.length > 0 ? this.#layers.set(layer, places) : this.#layers.delete(layer);
    this.#update(hadAreas || places.length > points.length);
  }

  show(layer, isShown) {
    isShown ? this.#hidden.delete(layer) : this.#hidden.add(layer);
    this.#update(true);
  }

  isShown(layer) { return !this.#hidden.has(layer); }
  count(layer) { return this.#layers.get(layer)?.length ?? 0; }
  all() { return [...this.#layers.values()].flat(); }

  /** The smallest area that holds that block. */
  areaAt(x, z) {
    const holds = (part) => x >= part.x && x < part.x + part.width && z >= part.z && z < part.z + part.depth;
    const found = this.#shown.filter((place) => !place.isFrame && place.parts?.some(holds));
    return found.sort((a, b) => a.width - b.width)[0];
  }

  #update(areasChanged) {
    const rank = (place) => (place.icon === "person" ? 0 : place.box ? 2 : 1);
    this.#shown = this.all().filter((place) => this.isShown(place.layer)).sort((a, b) => rank(a) - rank(b));
    if (areasChanged) {
      this.#areas.drawAgain();
    }
    this.#arrange();
  }

  // Players come first, then other points, then the labels of areas. Each takes its room, if that is free.
  #arrange() {
    const zoom = this.#map.getZoom();
    const view = this.#map.getBounds().pad(0.2);
    const [taken, dots, before] = [[], new Set(), this.#markers];
    this.#markers = new Map();
    for (const place of this.#shown) {
      const isWanted = view.contains(latLngOf(place)) && (!place.box || isLabelled(place, zoom));
      if (!isWanted || this.#markers.size >= MOST_POINTS || this.#markers.has(place.id)) {
        continue;
      }
      const at = this.#map.project(latLngOf(place), zoom);
      const half = Math.max(BADGE_PIXELS / 2, Math.min(place.label.length * 3.6 + 7, 80));
      const room = L.bounds(at.subtract([half, 13]), at.add([half, place.box ? 13 : 34]));
      const isCrowded = taken.some((other) => other.overlaps(room));
      const dot = at.divideBy(16).floor().toString();
      if (isCrowded && (place.box || dots.has(dot))) {
        continue;
      }
      isCrowded ? dots.add(dot) : taken.push(room);
      this.#markers.set(place.id, this.#place(before.get(place.id), place, isCrowded));
      before.delete(place.id);
    }
    before.forEach((marker) => marker.remove());
  }

  #place(existing, place, isSmall) {
    const marker = existing ?? this.#newMarker(place);
    const hasMoved = !marker.getLatLng().equals(latLngOf(place));
    marker.place = place;
    marker.getElement().classList.toggle("small", isSmall);
    marker.setZIndexOffset(isSmall ? -10_000 : place.icon === "person" ? 10_000 : 0);
    if (hasMoved) {
      marker.getElement().classList.add("moving");
      marker.setLatLng(latLngOf(place));
    }
    return marker;
  }

  #newMarker(place) {
    const html = element("div", "", badge(place), ...(place.label ? [element("span", "label", place.label)] : []));
    html.style.setProperty("--colour", place.colour);
    const className = place.box ? "mark area" : "mark";
    const icon = L.divIcon({ html, className, iconSize: [BADGE_PIXELS, BADGE_PIXELS] });
    const marker = L.marker(latLngOf(place), { icon, title: place.label }).addTo(this.#map);
    marker.on("click", () => this.#onChoose(marker.place));
    marker.on("keypress", (event) => event.originalEvent.key === "Enter" && this.#onChoose(marker.place));
    return marker;
  }
}
