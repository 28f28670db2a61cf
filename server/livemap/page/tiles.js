// The land. At Leaflet's zoom z a block is 2^z pixels wide, and its latitude and longitude are our Z and X.

export const WORLD_RADIUS = 1e9;

const TILE_PIXELS = 256;
const CLOSEST_LEVEL = -5;
const FURTHEST_LEVEL = 8;
const MOST_IN_FLIGHT = 4; // a browser has six connections to a host, and the news must not wait for one
const MOST_WATCHED = 1024;
const RETRY_MS = 1500;

// A phone's screen is dense and small, so it can afford tiles of the next finer level.
const finer = devicePixelRatio > 1.3 && innerWidth * innerHeight < 700_000 ? 1 : 0;

export const MIN_ZOOM = -FURTHEST_LEVEL - finer;
export const MAX_ZOOM = -CLOSEST_LEVEL;

const levelAt = (zoom) => -zoom - finer;

function urlOf({ x, y, z }) {
  const level = levelAt(z);
  return level < 0 ? `closeups/${-level}/${x}/${y}.png` : `tiles/${level}/${x}/${y}.png`;
}

/** Each tile is a canvas, so a new picture takes the place of the old one without a flicker. */
export class Land extends L.GridLayer {
  #tiles = new Map(); // by URL
  #queue = new Set();
  #inFlight = 0;

  constructor() {
    super({
      tileSize: TILE_PIXELS >> finer, minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM, maxNativeZoom: MAX_ZOOM - finer,
      bounds: [[-WORLD_RADIUS, -WORLD_RADIUS], [WORLD_RADIUS, WORLD_RADIUS]],
      updateWhenIdle: false, updateWhenZooming: false,
    });
    this.on("tileunload", (event) => this.#forget(event.tile));
  }

  createTile(coords, done) {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = TILE_PIXELS;
    canvas.className = levelAt(coords.z) <= 0 && !finer ? "blocky" : "";
    canvas.dataset.url = urlOf(coords);
    const tile = { url: urlOf(coords), coords, canvas, done, tag: null, request: null };
    this.#tiles.set(tile.url, tile);
    this.#queue.add(tile);
    queueMicrotask(() => this.#startRequests());
    return canvas;
  }

  /** The tiles in view, as /state.json takes them: the level, the first X and Z, the width and the depth. */
  range() {
    const zoom = Math.min(Math.round(this._map.getZoom()), MAX_ZOOM - finer);
    const blocks = TILE_PIXELS * 2 ** levelAt(zoom);
    const tileOf = (block) => Math.floor(Math.max(-WORLD_RADIUS, Math.min(block, WORLD_RADIUS - 1)) / blocks);
    const view = this._map.getBounds();
    const [x, z] = [tileOf(view.getWest()), tileOf(view.getSouth())];
    const width = Math.min(tileOf(view.getEast()) - x + 1, MOST_WATCHED);
    const depth = Math.min(tileOf(view.getNorth()) - z + 1, Math.floor(MOST_WATCHED / width));
    return [levelAt(zoom), x, z, width, depth];
  }

  /** Loads again those of `range` whose pictures the server knows by other tags, or no longer has. */
  compare([level, x, z, width], tags) {
    tags.forEach((tag, index) => {
      const coords = { x: x + index % width, y: z + Math.floor(index / width), z: levelAt(level) };
      const tile = this.#tiles.get(urlOf(coords));
      if (tile?.tag && !tile.request && !(tag && tile.tag.includes(tag))) {
        this.#queue.add(tile);
      }
    });
    this.#startRequests();
  }

  #forget(canvas) {
    const tile = this.#tiles.get(canvas.dataset.url);
    if (tile?.canvas === canvas) {
      this.#tiles.delete(tile.url);
      this.#queue.delete(tile);
      tile.request?.abort();
    }
  }

  // Those of the present zoom come first, from the middle outwards.
  #startRequests() {
    const zoom = Math.min(this._map.getZoom(), MAX_ZOOM - finer);
    const middle = this._map.project(this._map.getCenter(), zoom).divideBy(this.options.tileSize).subtract([0.5, 0.5]);
    const rank = ({ coords }) => (coords.z === zoom ? middle.distanceTo(coords) : Number.MAX_VALUE);
    const waiting = [...this.#queue].sort((a, b) => rank(a) - rank(b));
    waiting.slice(0, MOST_IN_FLIGHT - this.#inFlight).forEach((tile) => this.#load(tile));
  }

  async #load(tile) {
    this.#queue.delete(tile);
    this.#inFlight += 1;
    tile.request = new AbortController();
    try {
      const answer = await fetch(tile.url, { signal: tile.request.signal });
      if (!answer.ok) {
        throw new Error(answer.statusText);
      }
      const picture = await createImageBitmap(await answer.blob());
      tile.canvas.getContext("2d").drawImage(picture, 0, 0);
      picture.close();
      if (!tile.tag) {
        tile.done(null, tile.canvas);
      }
      tile.tag = answer.headers.get("ETag") ?? "none";
    } catch {
      setTimeout(() => this.#retry(tile), RETRY_MS);
    }
    tile.request = null;
    this.#inFlight -= 1;
    this.#startRequests();
  }

  #retry(tile) {
    if (this.#tiles.get(tile.url) === tile && !tile.request) {
      this.#queue.add(tile);
      this.#startRequests();
    }
  }
}
