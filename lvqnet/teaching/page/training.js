// The loop: which sample comes next, the end of an epoch, and the record for the error curve.

import { learn, winner } from "./rules.js";
import { NO_MOMENTS, boundsOf } from "./scene.js";
import { draw } from "./twister.js";

const MOST_MOMENTS = 240;
const DIVERGED = 1000; // times the longest side of the box around the samples and the start

/**
 * Classify every sample: which are wrong, and how many each neuron wins.
 * @param {Scene} scene
 */
export function survey({ samples, neurons }) {
  const hits = neurons.map(() => 0);
  /** @type {number[]} */
  const wrong = [];
  samples.forEach(({ at, label }, q) => {
    const k = winner(neurons, at);
    if (k >= 0) hits[k]++;
    if (neurons[k]?.label !== label) wrong.push(q);
  });
  return { hits, wrong };
}

/** @param {Scene} scene */
export const canLearn = ({ samples, neurons }) => samples.length > 0 && neurons.length > 0;

/** @param {Scene} scene */
export const leftInEpoch = ({ samples, seen }) => Math.max(1, samples.length - seen);

/** @param {Scene} scene */
function nextSample(scene) {
  const { order, samples, next, updates } = scene;
  if (order === "turn") return next < samples.length ? next : 0;
  const wrong = order === "wrong" ? survey(scene).wrong : [];
  const pick = Math.floor(draw(updates) * (wrong.length || samples.length));
  return wrong.length ? wrong[pick] : pick;
}

/**
 * Work out the next update without making it.
 * @type {(scene: Scene, chosen?: number) => Update}
 */
export function nextUpdate(scene, chosen) {
  const sample = chosen ?? nextSample(scene);
  const update = learn(scene.rule, scene.parameters, scene.neurons, scene.samples[sample]);
  return { ...update, sample, picked: chosen !== undefined };
}

/**
 * Add this moment to the history, which thins itself evenly as the run grows.
 * @param {Scene} scene
 * @param {number} sample
 */
function remember(scene, sample) {
  let { history, stride } = scene;
  if (scene.updates % stride) return { history, stride };
  if (history.length >= MOST_MOMENTS) {
    stride *= 2;
    history = history.filter((moment) => moment.scene.updates % stride === 0);
  }
  const wrong = survey(scene).wrong.length;
  const moment = { scene: { ...scene, history: NO_MOMENTS, last: null }, wrong, sample };
  return { history: [...history, moment], stride };
}

/** @type {(scene: Scene, last: Update) => Scene} */
function apply(scene, last) {
  const [updates, next] = [scene.updates + 1, last.sample + 1];
  const after = {
    ...scene,
    ...remember(scene, last.sample),
    neurons: last.after,
    updates,
    next,
    last,
  };
  const [epoch, left] = [scene.epoch + 1, leftInEpoch(scene)];
  // The updates that are left share the rest of the epoch, so new samples never turn time back.
  const elapsed = scene.elapsed + (epoch - scene.elapsed) / left;
  if (left > 1) return { ...after, elapsed, seen: scene.seen + 1 };
  const parameters = { ...scene.parameters, lr: scene.parameters.lr * scene.decay };
  return { ...after, epoch, elapsed: epoch, seen: 0, parameters };
}

/**
 * Make updates, the first from the chosen sample if there is one. Stop short of divergence.
 * @param {Scene} scene
 * @param {number} count
 * @param {number} [chosen]
 * @param {number} [deadline] When to stop early, so that the page stays responsive.
 */
export function advance(scene, count, chosen, deadline = Infinity) {
  const homes = scene.neurons.map(({ home, label }) => ({ at: home, label }));
  const box = boundsOf([...scene.samples, ...homes]);
  const reach = DIVERGED * Math.max(...box.map(([low, high]) => high - low));
  /** @type {(weight: number, i: number) => boolean} */
  const near = (weight, i) => box[i][0] - reach <= weight && weight <= box[i][1] + reach;
  for (let made = 0; made < count && (!made || performance.now() < deadline); made++) {
    const update = nextUpdate(scene, made ? undefined : chosen);
    if (!update.after.every(({ at }) => at.every(near))) return { scene, diverged: true };
    scene = apply(scene, update);
  }
  return { scene, diverged: false };
}

/**
 * Return the run as it was at a moment of its history, or as it is if there is no such moment.
 * @type {(run: Scene, index: number) => Scene}
 */
export const rewind = (run, index) => ({
  ...(run.history[index]?.scene ?? run),
  history: run.history.slice(0, index),
});
