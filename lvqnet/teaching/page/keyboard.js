// Keys: a cursor in the plane, a way through the neurons, and shortcuts.

import { byId } from "./dom.js";
import { epoch, rewindToStart, step, togglePlay } from "./player.js";
import { erase, toggleSelection } from "./pointer.js";
import { itemAt, project } from "./projection.js";
import { alter } from "./scene.js";
import { addAt, commit, redo, set, state, toPresent, undo } from "./state.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(kind: Item["kind"], by: number) => void} */
function selectNext(kind, by) {
  const count = state.scene[kind].length;
  const from = state.selected?.kind === kind ? state.selected.index : by > 0 ? -1 : 0;
  if (document.activeElement !== byId("diagram")) byId("plane").focus();
  if (count)
    set({ selected: { kind, index: (from + by + count) % count }, pointed: null, probe: null });
}

/** @param {Point} [by] Pixels to move the cursor by. It starts in the middle. */
function moveCursor(by = [0, 0]) {
  const { pixel, inside, roundPoint, width, height } = project(state.scene);
  const from = state.probe ? pixel(state.probe) : [width / 2, height / 2];
  const spot = inside(from.map((x, i) => x + by[i]));
  const probe = roundPoint(spot);
  set({ probe, pointed: itemAt(state, spot, 2) });
  return probe;
}

/** @param {KeyboardEvent} event */
function inPlane(event) {
  const { scene, selected } = state;
  const { pixel, inside, roundPoint, em } = project(scene);
  const by = ARROWS[event.key]?.map((sign) => sign * em * (event.shiftKey ? 3 : 0.5));
  if (by && selected) {
    const old = scene[selected.kind][selected.index].at;
    const moved = roundPoint(inside(pixel(old).map((x, i) => x + by[i])));
    const at = moved.map((x, i) => (by[i] ? x : old[i]));
    commit(alter(scene, selected, { at }), { probe: null, pointed: null }, selected);
  } else if (by) moveCursor(by);
  else if (event.key !== "Enter") return;
  else if (selected) set({ selected: null, probe: scene[selected.kind][selected.index].at });
  else {
    const at = moveCursor();
    if (state.tool === "erase") erase(state.pointed);
    else if (state.pointed) toggleSelection(state.pointed);
    else addAt(at);
  }
  event.preventDefault();
}

/** @type {Record<string, ((event: KeyboardEvent) => void) | undefined>} */
const SHORTCUTS = {
  " ": togglePlay,
  s: step,
  e: epoch,
  r: rewindToStart,
  n: ({ shiftKey }) => selectNext("neurons", shiftKey ? -1 : 1),
  m: ({ shiftKey }) => selectNext("samples", shiftKey ? -1 : 1),
  delete: () => erase(state.selected ?? state.pointed),
  backspace: () => erase(state.selected ?? state.pointed),
  escape: () =>
    state.past && !state.selected ? toPresent() : set({ selected: null, message: "" }),
  "?": () => byId("help").click(),
};

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const target = /** @type {Element} */ (event.target);
  // On a keyboard with another alphabet, a key stands for the Latin letter in its place.
  const isLatin = /^[ -~]*$/.test(event.key);
  const key = (isLatin ? event.key : event.code.replace(/^(Key|Digit)/, "")).toLowerCase();
  if (event.altKey || target.closest("dialog[open], input[type=number]")) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    (key === "y" || event.shiftKey ? redo : undo)();
  } else if (target.closest(key === " " ? "select, button" : "select"))
    return; // they use the key
  else if (/^\d$/.test(key)) set({ label: Number(key) || 10 });
  else if (SHORTCUTS[key]) SHORTCUTS[key](event);
  else return;
  event.preventDefault();
}

export function listenToKeys() {
  const plane = byId("plane");
  plane.onkeydown = inPlane;
  plane.onkeyup = ({ key }) => key === "Tab" && !state.selected && moveCursor();
  plane.onblur = () => set({ probe: null, pointed: null });
  byId("diagram").onkeydown = (event) => {
    const by = ARROWS[event.key]?.[1];
    if (!by) return;
    selectNext("neurons", by);
    event.preventDefault();
  };
  document.onkeydown = shortcut;
}
