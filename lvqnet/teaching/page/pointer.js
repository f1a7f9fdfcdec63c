// Mouse, pen and touch: in the plane, and wherever a neuron or a class is shown.

import { byId, dataAt } from "./dom.js";
import { itemAt, project } from "./projection.js";
import { distance } from "./rules.js";
import { alter, remove } from "./scene.js";
import { addAt, commit, set, state } from "./store.js";

/** @import { Item, Point } from "./scene.js" */

const SLACK = { mouse: 3, finger: 14 }; // pixels by which one may miss, or slip without dragging

/**
 * The press in progress. `offset` leads from the pointer to the centre of what it holds.
 * @type {{ item: Item | null, from: Point, offset: Point, dragged: boolean } | null}
 */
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
export function toggleSelection(item) {
  const again = state.selected?.kind === item.kind && state.selected.index === item.index;
  set({ selected: again ? null : item });
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.button !== 0 || !event.isPrimary) return;
  byId("plane").focus({ preventScroll: true }); // which ends any typing in a field
  const from = spotOf(event);
  const item = itemAt(state, from, slackOf(event));
  const { pixel, inside } = project(state.scene);
  const centre = item ? inside(pixel(state.scene[item.kind][item.index].at)) : from;
  press = { item, from, offset: centre.map((x, i) => x - from[i]), dragged: false };
  byId("plane").setPointerCapture(event.pointerId);
  if (state.tool === "erase") erase(item, press);
}

/** @param {PointerEvent} event */
function move(event) {
  if (!event.isPrimary) return;
  const spot = spotOf(event);
  const { inside, roundPoint, em } = project(state.scene);
  if (!press) {
    return set({ pointed: itemAt(state, spot, slackOf(event)), probe: roundPoint(spot) });
  }
  if (state.tool === "erase") return erase(itemAt(state, spot, slackOf(event)), press);
  const { item, from, offset } = press;
  if (item) {
    press.dragged ||= distance(from, spot) > slackOf(event) / 2 + 1;
    if (!press.dragged || !state.scene[item.kind][item.index]) return;
    const at = roundPoint(inside(spot.map((x, i) => x + offset[i])));
    commit(alter(state.scene, item, { at }), { pointed: item, probe: null }, press);
  } else if (state.tool === "samples" && event.pointerType === "mouse") {
    if (distance(from, inside(spot)) < 1.2 * em) return;
    if (!press.dragged) addAt(roundPoint(from), press);
    Object.assign(press, { dragged: true, from: inside(spot) });
    state.probe = roundPoint(press.from);
    addAt(state.probe, press);
  }
}

/** @param {PointerEvent} event */
function up(event) {
  if (!press || !event.isPrimary) return;
  const { item, from, dragged } = press;
  press = null;
  if (dragged || state.tool === "erase") return;
  if (item) toggleSelection(item);
  else if (state.selected) set({ selected: null });
  else addAt(project(state.scene).roundPoint(from));
}

function leave() {
  press = null;
  set({ pointed: null, pointedClass: null, probe: null });
}

/** @type {(event: Event) => Item | null} */
function neuronAt(event) {
  const index = dataAt(event, "neuron");
  return index === null ? null : { kind: "neurons", index };
}

export function listenToPointer() {
  const plane = byId("plane");
  plane.onpointerdown = down;
  plane.onpointermove = move;
  plane.onpointerup = up;
  plane.onpointerleave = plane.onpointercancel = leave;
  // A finger on a sample or a prototype drags it. Anywhere else, it scrolls the page.
  const hold = (/** @type {TouchEvent} */ event) => press?.item && event.preventDefault();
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
