// Between the inputs' units and the plane's pixels.

import { byId, measure } from "./dom.js";

// Equal scales keep a circle round. Past this ratio they would flatten the samples into a line.
const MOST_SQUASH = 8;

/** @typedef {ReturnType<typeof project>} Projection */

/** @param {Scene} scene */
export function project({ bounds }) {
  const { width, height, em } = measure(byId("plane"));
  const size = [width, height];
  const spans = bounds.map(([low, high]) => high - low);
  const centre = bounds.map(([low, high]) => (low + high) / 2);
  const fits = spans.map((span, i) => Math.max(em, 0.88 * size[i] - 2.4 * em) / span);
  const stretched = Math.max(...spans) > MOST_SQUASH * Math.min(...spans);
  const scales = fits.map((fit) => (stretched ? fit : Math.min(...fits)));
  const signs = [1, -1];

  /** @param {Point} at */
  const pixel = (at) => at.map((x, i) => size[i] / 2 + signs[i] * (x - centre[i]) * scales[i]);
  /** @param {Point} spot */
  const point = (spot) =>
    spot.map((u, i) => centre[i] + (signs[i] * (u - size[i] / 2)) / scales[i]);
  /** @param {Point} spot */
  const inside = (spot) => spot.map((u, i) => Math.max(em, Math.min(size[i] - em, u)));
  /**
   * The point under a pixel, with no more digits than a pixel can tell apart.
   * @param {Point} spot
   */
  const roundPoint = (spot) =>
    point(spot).map((x, i) => {
      const decimals = Math.ceil(Math.log10(scales[i] / 2));
      return Number(`${Math.round(x * 10 ** decimals)}e${-decimals}`);
    });
  return { width, height, em, scales, stretched, pixel, point, inside, roundPoint };
}

/**
 * Return what lies under a pixel, or within `slack` pixels of its edge. The Prototype tool sees no
 * samples, so that it can put a prototype among them.
 * @type {(state: { scene: Scene, tool: string }, spot: Point, slack: number) => Item | null}
 */
export function itemAt({ scene, tool }, [x, y], slack) {
  const { pixel, inside, em } = project(scene);
  /** @type {Item | null} */
  let found = null;
  let least = slack;
  for (const kind of /** @type {const} */ (["neurons", "samples"])) {
    for (const [index, { at }] of scene[kind].entries()) {
      const [u, v] = kind === "neurons" ? inside(pixel(at)) : pixel(at);
      const gap = Math.hypot(u - x, v - y) - (kind === "neurons" ? 0.8 : 0.35) * em;
      if (gap < least) [found, least] = [{ kind, index }, gap];
    }
    if (least < 0 || tool === "neurons") break; // a neuron covers the samples under it
  }
  return found;
}
