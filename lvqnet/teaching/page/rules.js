// The forward pass and the learning rules. Every operation is the Python core's, in the same order,
// so the results agree in every bit.

import { exp } from "./exp.js";
import { given } from "./given.js";

/**
 * @typedef {object} Decision
 * @property {number[]} rates For each rival, the signed rate in w += rate * (p - w).
 * @property {number} [state] The first rival's new state.
 * @property {{ mu: number, slope: number }} [gradient]
 *
 * @typedef {(rivals: Rival[], target: number, parameters: RuleParameters) => Decision} Decide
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

/**
 * The neurons that a rule may move, by its `contenders`: the winner, the two nearest, or the
 * nearest right one and the nearest wrong one.
 * @type {((ranking: Rival[], target: number) => (Rival | undefined)[])[]}
 */
const RIVALS = [
  (ranking) => [ranking[0]],
  (ranking) => [ranking[0], ranking[1]],
  (ranking, target) => [
    ranking.find(({ label }) => label === target),
    ranking.find(({ label }) => label !== target),
  ],
];
export const RIGHT_AND_WRONG = 2;

/** @type {Decide} */
function learnlv1([a], target, { lr }) {
  return { rates: [a.label === target ? lr : -lr] };
}

/** @type {Decide} */
function learnlv2([a, b], target, { lr, window }) {
  if (!inWindow([a, b], window)) return STAY;
  // The output error carried back to each neuron: g = W32' (t - y).
  const [g1, g2] = [a, b].map(
    ({ label }) => Number(label === target) - Number(label !== NO_CLASS && label === a.label),
  );
  if (Math.abs(g1) !== Math.abs(g2)) return STAY;
  return { rates: g1 === 0 ? [lr, -lr] : [-lr, lr] };
}

/** @type {Decide} */
function learnlv20([a, b], target, parameters) {
  return a.label === target ? STAY : learnlv21([a, b], target, parameters);
}

/** @type {Decide} */
function learnlv21([a, b], target, { lr, window }) {
  if ((a.label === target) === (b.label === target) || !inWindow([a, b], window)) return STAY;
  return { rates: a.label === target ? [lr, -lr] : [-lr, lr] };
}

/** @type {Decide} */
function learnlv3([a, b], target, parameters) {
  const gentle = parameters.epsilon * parameters.lr;
  if (a.label === target && b.label === target) return { rates: [gentle, gentle] };
  return learnlv21([a, b], target, parameters);
}

/** @type {Decide} */
function learnolv1([a], target, { lr }) {
  const own = a.state > 0 ? Math.min(a.state, lr) : lr;
  const rate = a.label === target ? own : -own;
  return { rates: [rate], state: rate > -1 ? Math.min(own / (1 + rate), lr) : lr };
}

/** @type {Decide} */
function learnglvq([a, b], _, { lr, steepness, persistence }) {
  const [right, wrong] = [a.d * a.d, b.d * b.d];
  const total = right + wrong;
  if (!(0 < total && total < Infinity)) return STAY;
  const mu = (right - wrong) / total;
  const sigmoid = 1 / (1 + exp(-steepness * mu));
  const slope = (1 - persistence) * 4 * sigmoid * (1 - sigmoid) + persistence * sigmoid;
  const rates = [lr * slope * (wrong / total), -lr * slope * (right / total)];
  return { rates, gradient: { mu, slope } };
}

/** @type {Record<string, Decide>} */
export const DECISIONS = {
  learnlv1,
  learnlv2,
  learnlv20,
  learnlv21,
  learnlv3,
  learnolv1,
  learnglvq,
};

/**
 * Present one sample. There are no rivals if the network lacks a neuron that the rule needs.
 * @param {string} name
 * @param {RuleParameters} parameters
 * @param {Neuron[]} before
 * @param {Sample} sample
 */
export function learn(name, parameters, before, { at: p, label: target }) {
  const ranking = before
    .map(({ at, label, state }, k) => ({ k, label, state, d: distance(at, p) }))
    .sort((a, b) => a.d - b.d);
  const wanted = RIVALS[given.rules[name].contenders](ranking, target);
  const rivals = wanted.every((rival) => rival !== undefined) ? wanted : [];
  /** @type {Decision} */
  const decision = rivals.length ? DECISIONS[name](rivals, target, parameters) : STAY;
  const after = [...before];
  rivals.forEach(({ k, state }, place) => {
    const [rate, w] = [decision.rates[place], before[k].at];
    const at = w.map((weight, i) => weight + rate * (p[i] - weight));
    after[k] = { ...before[k], at, state: decision.state ?? state };
  });
  return { parameters, rivals, decision, before, after };
}
