// The forward pass and the learning rules. Every operation is the Python core's, in the same order,
// so the results agree in every bit.

import { exp } from "./exp.js";

/** @import { Neuron, Parameters, Point, Sample } from "./scene.js" */

/**
 * @typedef {{ k: number, label: number, d: number, state: number }} Rival A neuron in a contest.
 *
 * @typedef {object} Decision
 * @property {number[]} rates For each rival, the signed rate in w += rate * (p - w).
 * @property {number} [state] The first rival's new state.
 * @property {{ mu: number, slope: number }} [gradient]
 *
 * @typedef {object} Rule
 * @property {string} title
 * @property {(ranking: Rival[], target: number) => (Rival | undefined)[]} rivals
 * @property {(rivals: Rival[], target: number, parameters: Parameters) => Decision} decide
 */

export const NO_CLASS = 0;
const STAY = { rates: [0, 0] };

/** @type {(w: Point, p: Point) => number} */
export function distance(w, p) {
  const x = w[0] - p[0];
  const y = w[1] - p[1];
  return Math.sqrt(x * x + y * y);
}

/**
 * Return the position of the nearest neuron, the first in a tie; -1 if there are none.
 * @type {(neurons: Neuron[], p: Point) => number}
 */
export function winner(neurons, p) {
  let best = -1;
  let least = Infinity;
  for (let k = 0; k < neurons.length; k++) {
    const d = distance(neurons[k].at, p);
    if (d < least) {
      best = k;
      least = d;
    }
  }
  return best;
}

/** @param {number} window */
export const windowEdge = (window) => (1 - window) / (1 + window);

/** @type {(rivals: Rival[], window: number) => boolean} */
export const inWindow = ([a, b], window) => b.d > 0 && a.d / b.d > windowEdge(window);

/** @type {Rule["rivals"]} */
const nearest = (ranking) => [ranking[0]];
/** @type {Rule["rivals"]} */
const twoNearest = (ranking) => [ranking[0], ranking[1]];
/** @type {Rule["rivals"]} */
const rightAndWrong = (ranking, target) => [
  ranking.find(({ label }) => label === target),
  ranking.find(({ label }) => label !== target),
];

/** @type {Rule["decide"]} */
function lv1([a], target, { lr }) {
  return { rates: [a.label === target ? lr : -lr] };
}

/** @type {Rule["decide"]} */
function lv2([a, b], target, { lr, window }) {
  if (!inWindow([a, b], window)) return STAY;
  // The output error carried back to each neuron: g = W32' (t - y).
  const [g1, g2] = [a, b].map(
    ({ label }) => Number(label === target) - Number(label !== NO_CLASS && label === a.label),
  );
  if (Math.abs(g1) !== Math.abs(g2)) return STAY;
  return { rates: g1 === 0 ? [lr, -lr] : [-lr, lr] };
}

/** @type {Rule["decide"]} */
function lv20([a, b], target, parameters) {
  return a.label === target ? STAY : lv21([a, b], target, parameters);
}

/** @type {Rule["decide"]} */
function lv21([a, b], target, { lr, window }) {
  if ((a.label === target) === (b.label === target) || !inWindow([a, b], window)) return STAY;
  return { rates: a.label === target ? [lr, -lr] : [-lr, lr] };
}

/** @type {Rule["decide"]} */
function lv3([a, b], target, parameters) {
  const gentle = parameters.epsilon * parameters.lr;
  if (a.label === target && b.label === target) return { rates: [gentle, gentle] };
  return lv21([a, b], target, parameters);
}

/** @type {Rule["decide"]} */
function olv1([a], target, { lr }) {
  const own = a.state > 0 ? Math.min(a.state, lr) : lr;
  const rate = a.label === target ? own : -own;
  return { rates: [rate], state: rate > -1 ? Math.min(own / (1 + rate), lr) : lr };
}

/** @type {Rule["decide"]} */
function glvq([a, b], _, { lr, steepness, persistence }) {
  const [right, wrong] = [a.d * a.d, b.d * b.d];
  const total = right + wrong;
  if (!(0 < total && total < Infinity)) return STAY;
  const mu = (right - wrong) / total;
  const sigmoid = 1 / (1 + exp(-steepness * mu));
  const slope = (1 - persistence) * 4 * sigmoid * (1 - sigmoid) + persistence * sigmoid;
  const rates = [lr * slope * (wrong / total), -lr * slope * (right / total)];
  return { rates, gradient: { mu, slope } };
}

/** @type {Record<string, Rule>} */
export const RULES = {
  learnlv1: { title: "LVQ1", rivals: nearest, decide: lv1 },
  learnolv1: { title: "OLVQ1", rivals: nearest, decide: olv1 },
  learnlv20: { title: "LVQ2 (Kohonen)", rivals: twoNearest, decide: lv20 },
  learnlv2: { title: "LVQ2 (MATLAB)", rivals: twoNearest, decide: lv2 },
  learnlv21: { title: "LVQ2.1", rivals: twoNearest, decide: lv21 },
  learnlv3: { title: "LVQ3", rivals: twoNearest, decide: lv3 },
  learnglvq: { title: "GLVQ", rivals: rightAndWrong, decide: glvq },
};

/**
 * Present one sample. There are no rivals if the network lacks a neuron that the rule needs.
 * @param {string} name
 * @param {Parameters} parameters
 * @param {Neuron[]} before
 * @param {Sample} sample
 */
export function learn(name, parameters, before, { at: p, label: target }) {
  const ranking = before
    .map(({ at, label, state }, k) => ({ k, label, state, d: distance(at, p) }))
    .sort((a, b) => a.d - b.d);
  const wanted = RULES[name].rivals(ranking, target);
  const rivals = wanted.every((rival) => rival !== undefined) ? wanted : [];
  /** @type {Decision} */
  const decision = rivals.length ? RULES[name].decide(rivals, target, parameters) : STAY;
  const after = [...before];
  rivals.forEach(({ k, state }, place) => {
    const [rate, w] = [decision.rates[place], before[k].at];
    const at = w.map((weight, i) => weight + rate * (p[i] - weight));
    after[k] = { ...before[k], at, state: decision.state ?? state };
  });
  return { parameters, rivals, decision, before, after };
}
