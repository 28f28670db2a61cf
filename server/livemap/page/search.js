// Finds marks by their words, and places by their coordinates.

import { badge, element } from "./icons.js";
import { WORLD_RADIUS } from "./tiles.js";

const MOST_RESULTS = 20;

// So that "nguyen" finds "Nguyễn".
const plain = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase().replaceAll("đ", "d");

export const coordinatesOf = (place) => `X ${place.x}, Z ${place.z}`;
export const whereIs = (place) => [place.layer, coordinatesOf(place)].filter(Boolean).join(" · ");

// "X Z" or "X Y Z", as the game and this page write them.
function placeAt(query) {
  const numbers = query.split(/[\s,，、;:xyz]+/).filter(Boolean).map((word) => Math.floor(Number(word)));
  const isPlace = [2, 3].includes(numbers.length) && numbers.every((number) => Math.abs(number) < WORLD_RADIUS);
  return isPlace ? [{ x: numbers[0], z: numbers.at(-1), label: "", colour: "#ffbe48" }] : [];
}

// Labels that start so come first, and within each kind of match the nearest.
function matches(places, query, middle) {
  const rankOf = (place) => {
    place.words ??= plain(`${place.label}\n${place.detail ?? ""}\n${place.layer}`);
    return Math.sign(place.words.indexOf(query));
  };
  const distanceOf = (place) => Math.hypot(place.x - middle.lng, place.z - middle.lat);
  return places.filter((place) => rankOf(place) >= 0)
    .sort((a, b) => rankOf(a) - rankOf(b) || distanceOf(a) - distanceOf(b));
}

export function startSearch(map, marks, onChoose) {
  const field = document.getElementById("search");
  const list = document.getElementById("results");

  function row(place) {
    const where = place.label ? [element("small", "", whereIs(place))] : [];
    const words = element("span", "words", element("b", "", place.label || coordinatesOf(place)), ...where);
    const button = element("button", "", badge(place), words);
    button.addEventListener("click", () => {
      list.replaceChildren();
      field.blur();
      onChoose(place);
    });
    return element("li", "", button);
  }

  function search() {
    const query = plain(field.value.trim());
    const found = query ? [...placeAt(query), ...matches(marks.all(), query, map.getCenter())] : [];
    const none = query && found.length === 0 ? [element("li", "none", "Nothing here has that name.")] : [];
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map(row), ...none);
  }

  field.addEventListener("input", search);
  field.addEventListener("focus", search);
  map.on("click dragstart", () => list.replaceChildren());
  document.getElementById("finder").addEventListener("keydown", (event) => {
    const stops = [field, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      stops[stops.indexOf(event.target) + step]?.focus();
      event.preventDefault();
    } else if (event.key === "Enter" && event.target === field && !event.isComposing) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      list.replaceChildren();
    }
  });
}
