// The lesson menu, Reset and Save, and when the work is stored.

import { byId, control, fill, h } from "./dom.js";
import { given } from "./given.js";
import { number } from "./marks.js";
import { inputName } from "./scene.js";
import { LET_GO, commit, set, state, toPresent } from "./state.js";
import { asGiven, inFile, isBehind, isSameWork, pack, storeWork, work, write } from "./storage.js";

const STORE_EVERY_MS = 500;
const NOT_STORED = "This browser is not keeping all your work. Press Save before you leave.";
const OLD_WORK = "This is older work: the browser had no room to keep the latest.";

const opened = [...work];
let isStored = storeWork();
let storedLesson = state.scene.lesson;

// Save writes the page as it was loaded, before anything was drawn.
const pageAsLoaded = /** @type {Element} */ (document.documentElement.cloneNode(true));

/** @param {number} lesson */
const titleOf = (lesson) => asGiven[lesson].title + (given.saved?.[lesson] ? " (saved)" : "");

/** Download a copy of this page with each lesson's latest work. It opens on one that has some. */
function save() {
  const saved = work.map((scene, i) => (isSameWork(scene, asGiven[i]) ? null : pack(scene)));
  const scene = [state.scene, ...work].find(({ lesson }) => saved[lesson]) ?? state.scene;
  const json = JSON.stringify({ ...given, id: String(Date.now()), saved, showing: scene.lesson });
  // Without a "<", no user's text can close the element that it is in.
  fill(
    /** @type {Element} */ (pageAsLoaded.querySelector("#given")),
    json.replace(/</g, "\\u003c"),
  );
  // eslint-disable-next-line no-restricted-properties -- this writes markup, and parses none
  const file = new Blob(["<!doctype html>\n", pageAsLoaded.outerHTML], { type: "text/html" });
  const words = scene.title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["Lesson"]; // safe in a file's name
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${words.join(" ").slice(0, 60)} (saved).html`;
  link.click();
}

/** @param {Scene} scene */
const origin = (scene) => (scene === asGiven[scene.lesson] ? "as it was given" : "as it was saved");

/** @param {Scene[]} scenes */
function resetTo(scenes) {
  const scene = scenes[state.scene.lesson];
  const message = `The lesson is back ${origin(scene)}. Undo brings back your work.`;
  commit(scene, { ...LET_GO, message });
}

/** @param {Scene} scene */
function greeting(scene) {
  const original = inFile[scene.lesson];
  if (isBehind[scene.lesson] && isSameWork(scene, opened[scene.lesson])) return OLD_WORK;
  if (isSameWork(scene, original))
    return scene.updates ? "This is saved work. Replay shows its run." : "";
  return `Your work is as you left it. Reset brings back the lesson ${origin(original)}.`;
}

/**
 * Say how the plane's numbers come from the data's, if the network scales its inputs.
 * @param {Scene} scene
 */
function scalingNote(scene) {
  if (!scene.scaling) return null;
  /** @param {number} x */
  const plus = (x) => (x ? ` ${x < 0 ? "−" : "+"} ${number(Math.abs(x), 6)}` : "");
  const formulas = scene.scaling.terms.map(([xoffset, gain, yoffset], i) => [
    i ? " and (" : "(",
    h("bdi", {}, inputName(scene, i)),
    `${plus(-xoffset)}) × ${number(gain)}${plus(yoffset)}`,
  ]);
  return h("p", {}, `All numbers are scaled by ${scene.scaling.name}, as `, formulas, ".");
}

/** @param {View} view */
export function drawLesson({ scene }) {
  document.title = `${titleOf(scene.lesson)} – LVQ playground`;
  control("scene").value = String(scene.lesson);
  byId("reset").title = `Go back to this lesson ${origin(inFile[scene.lesson])}`;
  byId("as-given").hidden = !given.saved?.[scene.lesson];
  const warning = !isStored && h("b", {}, NOT_STORED);
  fill(byId("note"), warning, h("p", { dir: "auto" }, scene.note), scalingNote(scene));
}

function store() {
  const wasStored = isStored;
  const { lesson } = state.scene;
  isStored = storeWork();
  if (lesson !== storedLesson) write("showing", (storedLesson = lesson));
  if (isStored !== wasStored) set();
}

export function listenToLessons() {
  const menu = control("scene");
  fill(
    menu,
    given.lessons.map((_, value) => h("option", { value }, titleOf(value))),
  );
  menu.onchange = () => {
    const scene = work[Number(menu.value)];
    toPresent();
    commit(scene, { probe: null, message: greeting(scene) });
  };
  byId("reset").onclick = () => resetTo(inFile);
  byId("as-given").onclick = () => resetTo(asGiven);
  byId("save").onclick = save;
  state.message = greeting(state.scene);

  setInterval(store, STORE_EVERY_MS);
  addEventListener("pagehide", store);
  document.onvisibilitychange = store; // a phone may close a hidden tab with no other warning
}
