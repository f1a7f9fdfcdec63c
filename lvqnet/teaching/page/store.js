// The page's state, undo and redo, and the one view that every picture is drawn from.

import { between } from "./geometry.js";
import { winner } from "./rules.js";
import { add, open } from "./scene.js";
import { byId } from "./dom.js";
import { canLearn, nextUpdate, rewind, survey } from "./training.js";

/** @import { Item, Lesson, Neuron, Parameters, Point, Scene } from "./scene.js" */

/**
 * What Python wrote into the page.
 * @type {{ lessons: Lesson[], rules: Record<string, Parameters>, most: Record<string, number> }}
 */
export const given = JSON.parse(byId("given").textContent ?? "");

const GLIDE_MS = 320;
const MOST_UNDOS = 500;

export const state = {
  scene: open(given.lessons[0]),
  past: /** @type {Scene[]} */ ([]),
  future: /** @type {Scene[]} */ ([]),
  tool: /** @type {Item["kind"] | "erase"} */ ("samples"),
  label: 1,
  selected: /** @type {Item | null} */ (null),
  pointed: /** @type {Item | null} */ (null),
  pointedClass: /** @type {number | null} */ (null),
  /** Where the mouse or the keyboard's cursor is in the plane. */
  probe: /** @type {Point | null} */ (null),
  /** The moment of the error curve that is being looked at. */
  peek: /** @type {number | null} */ (null),
  /** A token for the present spell of playing. */
  playing: /** @type {object | null} */ (null),
  message: "",
  glide: { from: /** @type {Neuron[]} */ ([]), until: 0 },
};

/** @type {(view: View) => void} */
let painter = () => {};
let lastGesture = /** @type {unknown} */ (null);

/** @param {typeof painter} paint */
export function paintWith(paint) {
  painter = paint;
}

/** @param {Partial<typeof state>} changes */
export function set(changes = {}) {
  Object.assign(state, changes);
  painter(view());
}

/**
 * Go to a new scene. A gesture, such as a drag or a spell of playing, is undone as a whole.
 * @type {(scene: Scene, changes?: Partial<typeof state>, gesture?: unknown) => void}
 */
export function commit(scene, changes = {}, gesture = null) {
  if (changes.playing !== null) gesture = state.playing ?? gesture;
  const continued = gesture !== null && gesture === lastGesture;
  const past = continued ? state.past : [...state.past.slice(-MOST_UNDOS), state.scene];
  lastGesture = gesture;
  set({ scene, past, future: [], peek: null, message: "", ...changes });
}

/** The changes that make sense of a scene with other samples, neurons or classes. */
export const LET_GO = { selected: null, pointed: null, pointedClass: null, playing: null };

/** @type {(from: "past" | "future", to: "past" | "future") => void} */
function travel(from, to) {
  const scene = state[from].at(-1);
  if (!scene) return;
  lastGesture = null;
  const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], state.scene] };
  set({ ...LET_GO, ...stacks, scene, peek: null, message: "" });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

/** The class that new samples and prototypes get. */
export const chosenClass = () => Math.min(state.label, state.scene.classCount);

/** The sample that the user has picked to go next. */
export const chosenSample = () =>
  state.selected?.kind === "samples" ? state.selected.index : undefined;

/**
 * Add what the tool in hand adds.
 * @type {(at: Point, gesture?: unknown) => void}
 */
export function addAt(at, gesture) {
  const { scene, tool } = state;
  if (tool === "erase") return;
  if (scene[tool].length < given.most[tool]) {
    commit(add(scene, tool, at, chosenClass()), { selected: null }, gesture);
  } else set({ message: `The playground holds at most ${given.most[tool]} ${tool}.` });
}

/** Let the neurons slide to their next places, instead of jumping. */
export function glide() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  state.glide = { from: state.scene.neurons, until: performance.now() + GLIDE_MS };
  requestAnimationFrame(function frame() {
    if (performance.now() < state.glide.until) requestAnimationFrame(frame);
    set();
  });
}

/** @typedef {ReturnType<typeof view>} View */

function view() {
  const { selected, pointed, probe, peek } = state;
  const scene = peek === null ? state.scene : rewind(state.scene, peek);
  const chosen = peek === null ? chosenSample() : undefined;
  const made = chosen === undefined ? scene.last : null;
  const update = made ?? (canLearn(scene) ? nextUpdate(scene, chosen) : null);

  // The input that the network is shown with: what is pointed at, or else the update's sample.
  const pointedSample = pointed?.kind === "samples" ? scene.samples[pointed.index] : undefined;
  const tried = pointed ? pointedSample?.at : probe;
  const p = tried ?? (update && scene.samples[update.sample].at);
  const weights = tried || !update ? scene.neurons : update.before;
  const source = tried ? pointed?.index : update?.sample;
  const input = p && { p, weights, sample: source, winner: winner(weights, p), tried: !!tried };

  const { from, until } = state.glide;
  const left = Math.max(0, (until - performance.now()) / GLIDE_MS) ** 3;
  const drawn = scene.neurons.map((neuron, k) =>
    left && from[k] ? { ...neuron, at: between(neuron.at, from[k].at, left) } : neuron,
  );
  const lit = scene.neurons.map(
    ({ label }, k) =>
      label === state.pointedClass ||
      [pointed, selected].some((item) => item?.kind === "neurons" && item.index === k),
  );
  const { hits, wrong } = survey(scene);
  const idle = hits.map((count) => count === 0 && scene.samples.length > 0);
  return { scene, update, made: !!made, input, drawn, lit, hits, idle, wrong };
}
