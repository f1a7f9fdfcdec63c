// Start the page, and connect its top bars.
/// <reference path="types.d.ts" />

import { drawCurve, listenToCurve } from "./curve.js";
import { drawDiagram } from "./diagram.js";
import { byId, controls, fill, h } from "./dom.js";
import { listenToKeys } from "./keyboard.js";
import { drawLesson, listenToLessons } from "./lessons.js";
import { counted } from "./marks.js";
import { drawPlane } from "./plane.js";
import { epoch, goOnFromHere, replay, rewindToStart, step, togglePlay } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { python } from "./python.js";
import { drawSettings, listenToSettings } from "./settings.js";
import { paintWith, present, redo, set, state, toPresent, undo } from "./state.js";
import { asGiven, inFile, isSameWork, read, write } from "./storage.js";
import { drawTools, listenToTools } from "./tools.js";
import { canLearn } from "./training.js";
import { drawWorking } from "./working.js";

const root = document.documentElement;

/** @param {View} view */
function drawBars({ scene, wrong }) {
  fill(byId("message"), state.message);
  fill(byId("epochs"), scene.epoch);
  const { past, playing } = state;
  const updates = (past ? `${scene.updates} of ` : "") + counted(present().updates, "update");
  const looking = scene.updates < present().updates ? "Looking back" : "End of the run";
  root.classList.toggle("past", !!past);
  fill(byId("looking"), past && [h("b", {}, looking), `: ${updates}`]);
  fill(byId("updates"), updates);
  fill(byId("error"), `${wrong.length} of ${scene.samples.length} wrong`);
  byId("play").ariaLabel = playing ? "Pause" : "Play";
  const status = `${past ? `${looking}: ` : ""}${updates}, ${counted(wrong.length, "sample")} wrong.`;
  fill(byId("status"), playing ? "Playing." : status);
}

/** @param {View} view */
function disableControls({ scene }) {
  const mayEdit = !state.past;
  const isUsable = {
    "#restart, #rule, #order, #sliders input, #selection > :not(b)": mayEdit,
    "#undo": mayEdit && state.undos.length,
    "#redo": mayEdit && state.redos.length,
    "#reset": mayEdit && !isSameWork(scene, inFile[scene.lesson]),
    "#as-given": mayEdit && !isSameWork(scene, asGiven[scene.lesson]),
    "#from-midpoint, #from-samples": mayEdit && canLearn(scene),
    "#play, #step, #epoch": canLearn(scene),
    "#replay": present().updates,
  };
  for (const [selector, usable] of Object.entries(isUsable)) {
    for (const each of controls(selector)) each.disabled = !usable;
  }
}

/** @param {string} id */
function showDialog(id) {
  set({ playing: null });
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

function showPython() {
  fill(byId("code"), python(state.scene));
  fill(byId("copy"), "Copy");
  showDialog("python-dialog");
}

async function copyPython() {
  getSelection()?.selectAllChildren(byId("code"));
  try {
    await navigator.clipboard.writeText(byId("code").textContent ?? "");
    fill(byId("copy"), "Copied");
  } catch {
    fill(byId("copy"), "Selected: now press Ctrl+C"); // the browser keeps its clipboard from us
  }
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
const looks = { dark: read("dark"), large: read("large") }; // null until the user chooses

function showLooks() {
  root.classList.toggle("dark", looks.dark ?? darkness.matches);
  byId("large").ariaPressed = String(root.classList.toggle("large", !!looks.large));
  set();
}
darkness.onchange = showLooks;

/** @param {keyof typeof looks} name */
function toggleLook(name) {
  write(name, (looks[name] = !root.classList.contains(name)));
  showLooks();
}

const buttons = {
  undo,
  redo,
  step,
  epoch,
  play: togglePlay,
  replay,
  "to-present": toPresent,
  "from-here": goOnFromHere,
  restart: rewindToStart,
  python: showPython,
  copy: copyPython,
  theme: () => toggleLook("dark"),
  large: () => toggleLook("large"),
  help: () => showDialog("help-dialog"),
};
for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
listenToLessons();
listenToSettings();
listenToTools();
listenToPointer();
listenToKeys();
listenToCurve();

// The bars come first, since their size decides the room that the pictures have.
const painters = [
  drawLesson,
  drawBars,
  disableControls,
  drawSettings,
  drawTools,
  drawWorking,
  drawPlane,
  drawDiagram,
  drawCurve,
];
paintWith((view) => painters.forEach((paint) => paint(view)));
const resizing = new ResizeObserver(() => requestAnimationFrame(() => set()));
for (const id of ["plane", "diagram", "curve"]) resizing.observe(byId(id));
showLooks();
