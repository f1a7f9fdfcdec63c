// Step, epoch and play.

import { control } from "./dom.js";
import { restart } from "./scene.js";
import { chosenSample, commit, glide, set, state } from "./store.js";
import { advance, canLearn, leftInEpoch } from "./training.js";

const FRAME_MS = 12; // of learning, between two pictures
const DIVERGED = "A prototype is being pushed away without end. Restart, or try another rule.";

/** @type {(count: number, deadline?: number) => void} */
function run(count, deadline) {
  if (!canLearn(state.scene)) return set({ playing: null });
  const chosen = chosenSample();
  const { scene, diverged } = advance(state.scene, count, chosen, deadline);
  const stop = diverged ? { playing: null, message: DIVERGED } : {};
  if (scene === state.scene) return set(stop);
  commit(scene, { selected: chosen === undefined ? state.selected : null, ...stop }, state.playing);
}

/** @param {number} count */
function runOnce(count) {
  state.playing = null;
  glide();
  run(count);
}

export const step = () => runOnce(1);
export const epoch = () => runOnce(leftInEpoch(state.scene));

export function rewindToStart() {
  glide();
  commit(restart(state.scene), { playing: null });
}

export function togglePlay() {
  const spell = {};
  set({ playing: !state.playing && canLearn(state.scene) ? spell : null });
  let [owed, before] = [1, performance.now()];
  requestAnimationFrame(function frame() {
    if (state.playing !== spell) return;
    const [now, speed] = [performance.now(), Number(control("speed").value)];
    owed += (speed * Math.min(now - before, 100)) / 1000;
    before = now;
    if (owed >= 1) {
      if (speed <= 3) glide();
      run(Math.floor(owed), now + FRAME_MS);
      owed %= 1;
    }
    requestAnimationFrame(frame);
  });
}
