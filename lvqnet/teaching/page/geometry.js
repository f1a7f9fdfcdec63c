// The exact shapes in the plane: each neuron's cell, and LVQ2's window.

import { ruleUses } from "./given.js";
import { DECISIONS, distance, windowEdge } from "./rules.js";

const CIRCLE = Array.from({ length: 180 }, (_, i) => (i * Math.PI) / 90);

/**
 * Keep the part of a convex polygon that is nearer to neuron `own` than to each of the others.
 * @type {(polygon: Point[], neurons: Neuron[], own: number, except?: number) => Point[]}
 */
function nearer(polygon, neurons, own, except) {
  const a = neurons[own].at;
  for (let k = 0; k < neurons.length && polygon.length; k++) {
    if (k === own || k === except) continue;
    const b = neurons[k].at;
    if (a[0] === b[0] && a[1] === b[1] && k < own) return []; // the first wins a tie
    const past = polygon.map(
      ([x, y]) => (x - (a[0] + b[0]) / 2) * (b[0] - a[0]) + (y - (a[1] + b[1]) / 2) * (b[1] - a[1]),
    );
    if (past.every((amount) => amount <= 0)) continue;
    polygon = polygon.flatMap((corner, i, corners) => {
      const j = (i + 1) % corners.length;
      const kept = past[i] <= 0 ? [corner] : [];
      if (past[i] <= 0 === past[j] <= 0) return kept;
      return [...kept, between(corner, corners[j], past[i] / (past[i] - past[j]))];
    });
  }
  return polygon;
}

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => from.map((x, i) => x + share * (to[i] - x));

/**
 * Return the part of `frame` that each neuron wins.
 * @type {(neurons: Neuron[], frame: Point[]) => Point[][]}
 */
export const cells = (neurons, frame) => neurons.map((_, k) => nearer(frame, neurons, k));

/**
 * Whether the window makes a difference to some sample whose nearest neurons have these classes.
 * @type {(scene: Scene, first: number, second: number) => boolean}
 */
function windowMatters({ rule, classCount, parameters }, first, second) {
  /** @type {(target: number, d: number) => boolean} */
  const moves = (target, d) => {
    const rivals = [first, second].map((label, k) => ({ k, label, d: k ? 1 : d, state: 0 }));
    return DECISIONS[rule](rivals, target, { ...parameters, lr: 1 }).rates.some(Boolean);
  };
  const targets = Array.from({ length: classCount }, (_, i) => i + 1);
  return targets.some((target) => moves(target, 1) !== moves(target, 0));
}

/**
 * Return polygons that, filled even-odd, shade the window wherever the rule uses it.
 * Where a is nearest and b next, the window is what lies outside a circle of Apollonius around a.
 * @type {(scene: Scene, neurons: Neuron[], cells: Point[][]) => Point[][]}
 */
export function windowShapes(scene, neurons, won) {
  if (!ruleUses(scene, "window") || !scene.parameters.window) return [];
  const edge = windowEdge(scene.parameters.window);
  return neurons.flatMap((a, i) =>
    neurons.flatMap((b, j) => {
      const part = i === j ? [] : nearer(won[i], neurons, j, i);
      if (!part.length || !windowMatters(scene, a.label, b.label)) return [];
      const [x, y] = between(a.at, b.at, -(edge * edge) / (1 - edge * edge));
      const radius = (distance(a.at, b.at) * edge) / (1 - edge * edge);
      const disc = CIRCLE.map((t) => [x + radius * Math.cos(t), y + radius * Math.sin(t)]);
      return [part, nearer(nearer(disc, neurons, i), neurons, j, i)];
    }),
  );
}
