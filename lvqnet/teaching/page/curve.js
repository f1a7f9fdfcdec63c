// The error curve, which is also a way back to any moment of the run.

import { byId, fill, h, measure } from "./dom.js";
import { circle, line, number, ticks } from "./marks.js";
import { LET_GO, commit, set, state } from "./store.js";
import { rewind, survey } from "./training.js";

/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene */
const epochsOf = ({ epoch, seen, samples }) => epoch + Math.min(1, seen / (samples.length || 1));

function layOut() {
  const { scene } = state;
  const { width, height, em } = measure(byId("curve"));
  const moments = [...scene.history, { scene, wrong: survey(scene).wrong.length }];
  const errors = moments.map(
    ({ wrong, scene: then }) => (100 * wrong) / (then.samples.length || 1),
  );
  const top = [10, 20, 50].find((most) => most >= Math.max(...errors)) ?? 100;
  const end = Math.max(1, epochsOf(scene));
  const [left, right, bottom] = [2.4 * em, width - 0.6 * em, height - 1.3 * em];
  /** @param {number} epochs */
  const x = (epochs) => left + ((right - left) * epochs) / end;
  /** @param {number} percent */
  const y = (percent) => bottom - ((bottom - 0.5 * em) * percent) / top;
  const spots = moments.map((moment, i) => [x(epochsOf(moment.scene)), y(errors[i])]);
  return { em, left, right, bottom, top, end, x, y, spots };
}

/** @param {import("./store.js").View} view */
export function drawCurve({ scene, wrong }) {
  const { em, left, right, bottom, top, end, x, y, spots } = layOut();
  const now = spots[state.peek ?? spots.length - 1];
  const levels = [0, top / 2, top];
  const step = Math.max(1, (end * 3 * em) / Math.max(em, right - left));
  const under = { class: "tick middle", y: bottom + 0.8 * em };
  fill(
    byId("curve"),
    h("path", { class: "grid", d: levels.map((at) => `M${left} ${y(at)}H${right}`).join("") }),
    levels.map((at) => h("text", { class: "tick end", x: left - 0.4 * em, y: y(at) }, `${at}%`)),
    h("path", { class: "area", d: `${line(spots)}V${bottom}H${left}Z` }),
    h("path", { class: "error", d: line(spots) }),
    h("path", { class: "ray", d: state.peek === null ? "" : `M${now[0]} 0V${bottom}` }),
    h("path", { class: "now", d: circle(now, 0.25 * em) }),
    ticks(0, end, step).map((at) =>
      h("text", { ...under, x: x(at) }, at ? number(at, 9) : "epoch 0"),
    ),
  );
  const count = scene.samples.length;
  const share = count > 0 && ` (${number((100 * wrong.length) / count, 2)}%)`;
  fill(byId("error"), h("b", {}, `${wrong.length} of ${count}`), " wrong", share);
}

/** @param {number} index */
const moment = (index) => (index < state.scene.history.length ? Math.max(0, index) : null);

/** @param {MouseEvent} event */
function momentAt(event) {
  const x = event.clientX - byId("curve").getBoundingClientRect().left;
  const gaps = layOut().spots.map(([u]) => Math.abs(u - x));
  return moment(gaps.indexOf(Math.min(...gaps)));
}

/** @param {number | null} index */
function goBack(index) {
  if (index !== null) commit(rewind(state.scene, index), LET_GO);
}

export function listenToCurve() {
  const curve = byId("curve");
  curve.onpointermove = (event) => state.playing || set({ peek: momentAt(event) });
  curve.onpointerleave = curve.onblur = () => set({ peek: null });
  curve.onclick = (event) => goBack(momentAt(event));
  curve.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const from = state.peek ?? state.scene.history.length;
    if (step && state.scene.history.length) set({ peek: moment(from + step), playing: null });
    if (key === "Enter") goBack(state.peek);
  };
}
