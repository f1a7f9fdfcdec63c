// The page's state, undo and redo, looking back, and the one view that every picture is drawn from.

import { between } from "./geometry.js";
import { given } from "./given.js";
import { winner } from "./rules.js";
import { add } from "./scene.js";
import { firstScene, work } from "./storage.js";
import { canLearn, nextUpdate, rewind, survey } from "./training.js";

const GLIDE_MS = 320;
const MOST_UNDOS = 500;
const READ_ONLY = "You are looking back. To change anything, go to the present or on from here.";

export const state = {
  /** What every part of the page shows. */
  scene: firstScene,
  /**
   * While the page looks back, `scene` is this moment of this run, and nothing can be changed.
   * The last moment, one beyond the run's history, is its end.
   */
  past: /** @type {{ run: Scene, moment: number } | null} */ (null),
  undos: /** @type {Scene[]} */ ([]),
  redos: /** @type {Scene[]} */ ([]),
  tool: /** @type {Item["kind"] | "erase"} */ ("samples"),
  label: 1,
  selected: /** @type {Item | null} */ (null),
  pointed: /** @type {Item | null} */ (null),
  pointedClass: /** @type {number | null} */ (null),
  /** Where the mouse or the keyboard's cursor is in the plane. */
  probe: /** @type {Point | null} */ (null),
  /** Whether the probe has moved since the scene changed. If not, the diagram shows the update. */
  isProbing: false,
  /** Whether a mouse or finger holds something in the plane. Playing waits for it. */
  holding: false,
  /** A new object each time that Play is pressed. */
  playing: /** @type {{ hasLearned: boolean } | null} */ (null),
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

/** The latest work on the lesson, whichever moment is shown. */
export const present = () => state.past?.run ?? state.scene;

/** @param {Partial<typeof state>} changes */
export function set(changes = {}) {
  state.isProbing = "probe" in changes || (state.isProbing && !changes.scene);
  Object.assign(state, changes);
  work[state.scene.lesson] = present();
  painter(view());
}

/** The changes that make sense of a scene with other samples, neurons or classes. */
export const LET_GO = { selected: null, pointed: null, pointedClass: null, playing: null };

/**
 * Look back at a moment of the run. Only `toPresent` ends this.
 * @type {(index: number, playing?: typeof state.playing) => void}
 */
export function lookAt(index, playing = null) {
  const run = present();
  const moment = Math.max(0, Math.min(index, run.history.length));
  const scene = { ...rewind(run, moment), bounds: state.scene.bounds };
  if (scene.edits !== state.scene.edits || !state.past) Object.assign(state, LET_GO);
  if (moment === run.history.length) playing = null;
  set({ scene, past: { run, moment }, playing, tool: "samples", message: "" });
}

export const toPresent = () => set({ ...LET_GO, scene: present(), past: null, message: "" });

/**
 * Go to a new scene, as one action to undo. Commits with the same gesture, such as all those of one
 * drag, are undone together.
 * @type {(scene: Scene, changes?: Partial<typeof state>, gesture?: unknown) => void}
 */
export function commit(scene, changes = {}, gesture = null) {
  if (state.past) return set({ message: READ_ONLY });
  const continued = gesture !== null && gesture === lastGesture;
  const undos = continued ? state.undos : [...state.undos.slice(-MOST_UNDOS), state.scene];
  lastGesture = gesture;
  set({ scene, undos, redos: [], message: "", ...changes });
}

/**
 * The sample of the last update, if the user picked it. After Undo or a change of the rule, it is
 * selected again, so that the same step can be tried another way.
 * @returns {Item | null}
 */
export function lastPicked() {
  const { last } = state.scene;
  return last?.picked ? { kind: "samples", index: last.sample } : null;
}

/** @type {(from: "undos" | "redos", to: "undos" | "redos") => void} */
function travel(from, to) {
  const scene = state[from].at(-1);
  if (!scene) return;
  const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], state.scene] };
  const selected = from === "undos" && scene.samples === state.scene.samples ? lastPicked() : null;
  commit(scene, { ...LET_GO, ...stacks, selected });
}

export const undo = () => travel("undos", "redos");
export const redo = () => travel("redos", "undos");

/** The class that new samples and prototypes get. */
export const chosenClass = () => Math.min(state.label, state.scene.classCount);

/** The sample that goes next: the one that did, in the past, or else one that the user has picked. */
export function chosenSample() {
  const { past, selected } = state;
  if (past) return past.run.history.at(past.moment)?.sample;
  return selected?.kind === "samples" ? selected.index : undefined;
}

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

export function view() {
  const { scene, selected, pointed, probe } = state;
  const chosen = chosenSample();
  const made = chosen === undefined ? scene.last : null;
  const update = made ?? (canLearn(scene) ? nextUpdate(scene, chosen) : null);

  // The input that the network is shown with: what is pointed at, or else the update's sample.
  const pointedSample = pointed?.kind === "samples" ? scene.samples[pointed.index] : undefined;
  const tried = state.isProbing && !state.playing && (pointed ? pointedSample?.at : probe);
  const p = tried || (update && scene.samples[update.sample].at);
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
