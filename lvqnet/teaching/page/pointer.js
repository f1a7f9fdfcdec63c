// Mouse, pen and touch: in the plane, and wherever a neuron or a class is shown.

import { byId, dataAt } from "./dom.js";
import { itemAt, project } from "./projection.js";
import { distance } from "./rules.js";
import { alter, remove } from "./scene.js";
import { addAt, commit, set, state } from "./state.js";

const SLACK = { mouse: 3, finger: 14 }; // pixels by which one may miss
export const SLIP = 8; // pixels by which one may slip without dragging

/**
 * @typedef {object} Press
 * @property {Item | null} item What is under it.
 * @property {Point} from
 * @property {Point} offset From the pointer to the centre of the item.
 * @property {boolean} mayScroll Whether a move up or down scrolls the page instead of dragging.
 * @property {boolean} dragged
 */

/** @type {Press | null} */
let press = null;

/** @param {{ clientX: number, clientY: number }} event */
function spotOf({ clientX, clientY }) {
  const { left, top } = byId("plane").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {PointerEvent} event */
const slackOf = ({ pointerType }) => (pointerType === "mouse" ? SLACK.mouse : SLACK.finger);

/** @type {(item: Item | null, gesture?: unknown) => void} */
export function erase(item, gesture) {
  if (item) commit(remove(state.scene, item), { selected: null, pointed: null }, gesture);
}

/** @param {Item} item */
const isSelected = ({ kind, index }) =>
  state.selected?.kind === kind && state.selected.index === index;

/** @param {Item} item */
export function toggleSelection(item) {
  set({ selected: isSelected(item) ? null : item });
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.button !== 0 || !event.isPrimary) return;
  byId("plane").focus({ preventScroll: true }); // which ends any typing in a field
  const from = spotOf(event);
  const item = itemAt(state, from, slackOf(event));
  const { pixel, inside } = project(state.scene);
  const centre = item ? inside(pixel(state.scene[item.kind][item.index].at)) : from;
  // Samples lie everywhere, so a finger that only wants to scroll often lands on one.
  const isMeant = item && state.tool !== "erase" && (item.kind === "neurons" || isSelected(item));
  const mayScroll = event.pointerType === "touch" && (!isMeant || !!state.past);
  press = { item, from, offset: centre.map((x, i) => x - from[i]), mayScroll, dragged: false };
  byId("plane").setPointerCapture(event.pointerId);
  set({ holding: !!item, message: "" });
}

/** @type {(press: Press, event: PointerEvent) => boolean} */
function startsDrag({ from, mayScroll }, event) {
  const [across, along] = spotOf(event).map((x, i) => Math.abs(x - from[i]));
  // An eraser may slip further, since each of its moves would take one more thing from a pile.
  const slip = state.tool === "erase" ? SLACK.finger : SLIP;
  return Math.hypot(across, along) > slip && !(mayScroll && along > across);
}

/** @param {PointerEvent} event */
function move(event) {
  if (!event.isPrimary) return;
  const spot = spotOf(event);
  const { inside, roundPoint, em } = project(state.scene);
  if (!press) {
    return set({ pointed: itemAt(state, spot, slackOf(event)), probe: roundPoint(spot) });
  }
  if (!press.dragged && !startsDrag(press, event)) return;
  const { item, from, offset, dragged } = press;
  if (state.tool === "erase") {
    press.dragged = true;
    if (!dragged) erase(item, press);
    erase(itemAt(state, spot, slackOf(event)), press);
  } else if (item && state.scene[item.kind][item.index]) {
    press.dragged = true;
    const at = roundPoint(inside(spot.map((x, i) => x + offset[i])));
    const message = event.pointerType === "mouse" ? "" : "Moved. Undo puts it back.";
    commit(alter(state.scene, item, { at }), { pointed: item, probe: null, message }, press);
  } else if (state.tool === "samples" && event.pointerType === "mouse") {
    if (distance(from, inside(spot)) < 1.2 * em) return;
    if (!dragged) addAt(roundPoint(from), press);
    Object.assign(press, { dragged: true, from: inside(spot) });
    state.probe = roundPoint(press.from);
    addAt(state.probe, press);
  }
}

function release() {
  press = null;
  state.holding = false;
}

/** @param {PointerEvent} event */
function up(event) {
  if (!press || !event.isPrimary) return;
  const { item, from, dragged } = press;
  release();
  if (dragged) return;
  if (state.tool === "erase") erase(item);
  else if (item) toggleSelection(item);
  else if (state.selected) set({ selected: null });
  else addAt(project(state.scene).roundPoint(from));
}

function leave() {
  release();
  set({ pointed: null, pointedClass: null, probe: null });
}

/** @type {(event: Event) => Item | null} */
function neuronAt(event) {
  const index = dataAt(event, "neuron");
  return index === null ? null : { kind: "neurons", index };
}

/** @type {HTMLElement | null} */
let lastButton = null;

/** @param {MouseEvent} event */
function beforeClick(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (event.detail) button?.blur(); // or Space would press it again, instead of playing
  // The first half of a double click may have put another button under the pointer.
  if (event.detail > 1 && button !== lastButton) event.stopPropagation();
  lastButton = button;
}

export function listenToPointer() {
  addEventListener("click", beforeClick, { capture: true });
  const plane = byId("plane");
  plane.onpointerdown = down;
  plane.onpointermove = move;
  plane.onpointerup = up;
  plane.onpointerleave = plane.onpointercancel = leave;
  const hold = (/** @type {TouchEvent} */ event) =>
    press?.mayScroll === false && event.preventDefault();
  plane.addEventListener("touchstart", hold, { passive: false });

  for (const panel of [byId("diagram"), byId("working")]) {
    panel.onpointerover = (event) =>
      set({ pointed: neuronAt(event), pointedClass: dataAt(event, "class") });
    panel.onpointerleave = leave;
    panel.onclick = (event) => {
      const item = neuronAt(event);
      if (item) toggleSelection(item);
    };
  }
}
