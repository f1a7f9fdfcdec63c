// The error curve, which is also a way back to any moment of the run.

import { byId, fill, h, measure } from "./dom.js";
import { circle, line, number, ticks } from "./marks.js";
import { goOnFromHere } from "./player.js";
import { SLIP } from "./pointer.js";
import { lookAt, present, state } from "./state.js";
import { survey } from "./training.js";

function layOut() {
  const scene = present();
  const { width, height, em } = measure(byId("curve"));
  const moments = [...scene.history, { scene, wrong: survey(scene).wrong.length }];
  const errors = moments.map(
    ({ wrong, scene: then }) => (100 * wrong) / (then.samples.length || 1),
  );
  const top = [10, 20, 50].find((most) => most >= Math.max(...errors)) ?? 100;
  const end = Math.max(1, scene.elapsed);
  const [left, right, bottom] = [2.4 * em, width - 0.6 * em, height - 1.3 * em];
  /** @param {number} epochs */
  const x = (epochs) => left + ((right - left) * epochs) / end;
  /** @param {number} percent */
  const y = (percent) => bottom - ((bottom - 0.5 * em) * percent) / top;
  const spots = moments.map((moment, i) => [x(moment.scene.elapsed), y(errors[i])]);
  return { em, left, right, bottom, top, end, x, y, moments, spots };
}

const shownMoment = () => state.past?.moment ?? state.scene.history.length;

/** @param {View} view */
export function drawCurve({ scene, wrong }) {
  const { em, left, right, bottom, top, end, x, y, spots } = layOut();
  const now = spots[shownMoment()];
  const levels = [0, top / 2, top];
  const step = Math.max(1, (end * 3 * em) / Math.max(em, right - left));
  const under = { class: "tick middle", y: bottom + 0.8 * em };
  fill(
    byId("curve"),
    h("path", { class: "grid", d: levels.map((at) => `M${left} ${y(at)}H${right}`).join("") }),
    levels.map((at) => h("text", { class: "tick end", x: left - 0.4 * em, y: y(at) }, `${at}%`)),
    h("path", { class: "area", d: `${line(spots)}V${bottom}H${left}Z` }),
    h("path", { class: "error", d: line(spots) }),
    h("path", { class: "ray", d: state.past ? `M${now[0]} 0V${bottom}` : "" }),
    h("path", { class: "now", d: circle(now, 0.25 * em) }),
    ticks(0, end, step).map((at) =>
      h("text", { ...under, x: x(at) }, at ? number(at, 9) : "epoch 0"),
    ),
  );
  const count = scene.samples.length;
  fill(byId("share"), count > 0 && `${number((100 * wrong.length) / count, 2)}%`);
}

/**
 * Look at the moment nearest to a pixel. The start of an epoch is easier to hit than the others.
 * @param {number} clientX
 */
function lookUnder(clientX) {
  const x = clientX - byId("curve").getBoundingClientRect().left;
  const { spots, moments, em } = layOut();
  const gaps = spots.map(([u], i) => Math.abs(u - x) - (moments[i].scene.seen ? 0 : 0.25 * em));
  if (present().updates) lookAt(gaps.indexOf(Math.min(...gaps)));
}

export function listenToCurve() {
  const curve = byId("curve");
  let press = { x: 0, dragged: false };
  // A press alone does nothing, since a finger may be about to scroll.
  curve.onpointerdown = ({ clientX, pointerId }) => {
    press = { x: clientX, dragged: false };
    curve.setPointerCapture(pointerId);
  };
  curve.onpointermove = ({ clientX, pointerId }) => {
    if (!curve.hasPointerCapture(pointerId)) return;
    press.dragged ||= Math.abs(clientX - press.x) > SLIP;
    if (press.dragged) lookUnder(clientX);
  };
  curve.onpointerup = ({ pointerId, button }) => {
    if (curve.hasPointerCapture(pointerId) && !button && !press.dragged) lookUnder(press.x);
  };
  curve.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && present().updates) lookAt(shownMoment() + step);
    if (key === "Enter" && state.past) goOnFromHere();
  };
}
