// A scene is everything that undo restores. It is never changed: each edit returns a new one.

import { given } from "./given.js";
import { NO_CLASS } from "./rules.js";

export const NO_MOMENTS = /** @type {Moment[]} */ ([]);
const NEW_RUN = {
  updates: 0,
  edits: 0,
  epoch: 0,
  elapsed: 0,
  seen: 0,
  next: 0,
  history: NO_MOMENTS,
  stride: 1,
  last: null,
};

/**
 * Return the scene that a lesson starts with, apart from any saved work.
 * @type {(index: number) => Scene}
 */
export function openLesson(index) {
  const lesson = given.lessons[index];
  const neurons = lesson.neurons.map((neuron) => ({
    ...neuron,
    home: neuron.at,
    homeState: neuron.state,
  }));
  const bounds = boundsOf([...lesson.samples, ...neurons]);
  return { ...lesson, ...NEW_RUN, lesson: index, neurons, bounds, firstRate: lesson.parameters.lr };
}

/** @type {(scene: Scene) => Scene} */
export function restart(scene) {
  const neurons = scene.neurons.map((neuron) => ({
    ...neuron,
    at: neuron.home,
    state: neuron.homeState,
  }));
  const parameters = { ...scene.parameters, lr: scene.firstRate };
  return { ...scene, ...NEW_RUN, neurons, parameters };
}

/**
 * Return each input's lowest and highest value.
 * @param {Sample[]} items
 */
export function ranges(items) {
  return [0, 1].map((i) => {
    const values = items.map(({ at }) => at[i]);
    return [Math.min(...values), Math.max(...values)];
  });
}

/**
 * Return ranges that have room for the items, even if there is just one, or none.
 * @param {Sample[]} items
 */
export function boundsOf(items) {
  if (!items.length) return [0, 1].map(() => [0, 10]);
  const box = ranges(items);
  const size = Math.max(...box.map(([low, high]) => high - low));
  const room = size || Math.max(1, ...items[0].at.map(Math.abs));
  return box.map(([low, high]) => (high > low ? [low, high] : [low - room / 2, high + room / 2]));
}

/**
 * A name that is a number gets the word "class", or it would run into the figures beside it.
 * @type {(scene: Scene, label: number) => string}
 */
export function className({ classNames }, label) {
  if (label === NO_CLASS) return "no class";
  const name = classNames?.[label - 1] ?? String(label);
  return /^[-+]?[\d.,]+$/.test(name) ? `class ${name}` : name;
}

/** @type {(scene: Scene, i: number) => string} */
export const inputName = ({ inputNames }, i) => inputNames?.[i] ?? ["p₁", "p₂"][i];

/**
 * Make a change by hand, after which the last update no longer explains the scene.
 * @type {(scene: Scene, changes: Partial<Scene>) => Scene}
 */
export function edit(scene, changes) {
  return { ...scene, ...changes, last: null, edits: scene.updates && scene.edits + 1 };
}

/** @type {(scene: Scene, kind: Item["kind"], at: Point, label: number) => Scene} */
export function add(scene, kind, at, label) {
  const item = kind === "neurons" ? { at, label, home: at, state: 0, homeState: 0 } : { at, label };
  return edit(scene, { [kind]: [...scene[kind], item] });
}

/** @type {(scene: Scene, item: Item, change: Partial<Sample>) => Scene} */
export function alter(scene, { kind, index }, change) {
  const home = kind === "neurons" && change.at ? { home: change.at } : {};
  const items = scene[kind].map((old, i) => (i === index ? { ...old, ...change, ...home } : old));
  return edit(scene, { [kind]: items });
}

/** @type {(scene: Scene, item: Item) => Scene} */
export function remove(scene, { kind, index }) {
  return edit(scene, { [kind]: scene[kind].filter((_, i) => i !== index) });
}

/** @type {(scene: Scene) => Scene} */
export function addClass(scene) {
  const classCount = scene.classCount + 1;
  const taken = scene.classNames?.map((_, i) => className(scene, i + 1));
  let name = `class ${classCount}`;
  while (taken?.includes(name)) name += "′";
  return edit(scene, { classCount, classNames: scene.classNames && [...scene.classNames, name] });
}

/** @type {(scene: Scene, name: string, value: number) => Scene} */
export function setParameter(scene, name, value) {
  if (name === "decay") return edit(scene, { decay: value });
  const firstRate = name === "lr" ? value : scene.firstRate;
  return edit(scene, { parameters: { ...scene.parameters, [name]: value }, firstRate });
}

/**
 * Change the rule. Every parameter keeps its value, even if unused, so that rules can be compared.
 * @type {(scene: Scene, rule: string) => Scene}
 */
export function setRule(scene, rule) {
  const parameters = { ...given.rules[rule].defaults, ...scene.parameters };
  const neurons = scene.neurons.map((neuron) => ({ ...neuron, state: 0, homeState: 0 }));
  return edit(scene, { rule, parameters, neurons });
}

/**
 * Start a new run from the midpoint, or from random samples of each neuron's class.
 * @type {(scene: Scene, where: "midpoint" | "samples") => Scene}
 */
export function startFrom(scene, where) {
  const midpoint = ranges(scene.samples).map(([low, high]) => (low + high) / 2);
  const free = new Set(where === "samples" ? scene.samples : []);
  const neurons = scene.neurons.map((neuron) => {
    const own = [...free].filter(({ label }) => label === neuron.label);
    const sample = own.at(Math.random() * own.length);
    if (sample) free.delete(sample);
    return { ...neuron, home: [...(sample?.at ?? midpoint)], homeState: 0 };
  });
  return restart({ ...scene, neurons });
}
