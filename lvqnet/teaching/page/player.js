// Step, Epoch, Play and Replay. While the page looks back, they move through the recorded run.

import { control } from "./dom.js";
import { counted } from "./marks.js";
import { restart } from "./scene.js";
import { numberRefused } from "./settings.js";
import { chosenSample, commit, glide, lookAt, present, set, state, toPresent } from "./state.js";
import { advance, canLearn, leftInEpoch, nextUpdate } from "./training.js";

const FRAME_MS = 12; // of learning, between two pictures
const SHORT_RUN = 20; // updates, which would be over before anybody could pause them
const DIVERGED = "A prototype is being pushed away without end. Restart, or try another rule.";

/** @type {(count: number, deadline?: number) => void} */
function learn(count, deadline) {
  if (!canLearn(state.scene) || numberRefused()) return set({ playing: null });
  const { playing } = state;
  const chosen = chosenSample();
  const { scene, diverged } = advance(state.scene, count, chosen, deadline);
  const stop = diverged ? { playing: null, message: DIVERGED } : {};
  if (scene === state.scene) return set(stop);
  const changes = { selected: chosen === undefined ? state.selected : null, ...stop };
  // Only the first frame of playing is an action to undo. Later ones belong to the last action.
  if (playing?.hasLearned) return set({ scene, ...changes });
  if (playing) playing.hasLearned = true;
  commit(scene, changes);
}

/** @type {(count: number, deadline?: number) => void} */
function goOn(count, deadline) {
  if (state.past) lookAt(state.past.moment + count, state.playing);
  else learn(count, deadline);
}

export function step() {
  state.playing = null;
  glide();
  goOn(1);
}

export function epoch() {
  const { past, scene } = state;
  state.playing = null;
  glide();
  if (past) lookAt(past.run.history.filter((then) => then.scene.epoch <= scene.epoch).length);
  else learn(leftInEpoch(scene));
}

export function rewindToStart() {
  glide();
  commit(restart(state.scene), { playing: null });
}

/** @param {number} owed The updates to make at once. */
function play(owed) {
  const playing = { hasLearned: false };
  set({ playing });
  let before = performance.now();
  requestAnimationFrame(function frame() {
    if (state.playing !== playing) return;
    const [now, speed] = [performance.now(), Number(control("speed").value)];
    if (!state.holding) owed += (speed * Math.min(now - before, 100)) / 1000;
    before = now;
    if (owed >= 1) {
      if (speed <= 3) glide();
      goOn(Math.floor(owed), now + FRAME_MS);
      owed %= 1;
    }
    requestAnimationFrame(frame);
  });
}

export function togglePlay() {
  if (state.playing) set({ playing: null });
  else play(1);
}

export function replay() {
  lookAt(0);
  scrollTo(0, 0); // to the plane, on a small screen
  if (present().updates > SHORT_RUN) play(0);
}

/** Make the moment that is shown the present, with the sample that came next. */
export function goOnFromHere() {
  const [then, now, index] = [state.scene, present(), chosenSample()];
  toPresent();
  if (index === undefined) return; // the end of the run is the present already
  const edits = now.edits > then.edits ? " and your later edits" : "";
  const undone = counted(now.updates - then.updates, "update") + edits;
  commit(then, {
    selected: index === nextUpdate(then).sample ? null : { kind: "samples", index },
    message: `Going back undid ${undone}. Undo brings it all back.`,
  });
}
