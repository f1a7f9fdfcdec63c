// The bars around the plane: what a click adds, and the numbers of what is selected.

import { byId, control, dataAt, fill, h } from "./dom.js";
import { given } from "./given.js";
import { classTag } from "./marks.js";
import { erase } from "./pointer.js";
import { addClass, alter, boundsOf, className, inputName, startFrom } from "./scene.js";
import { listenToNumber, showNumber } from "./settings.js";
import { chosenClass, commit, glide, set, state } from "./state.js";

const TOOLS = /** @type {const} */ (["samples", "neurons", "erase"]);
const HINTS = {
  samples: "Pick a sample to present it next.",
  neurons: "Pick a spot for a new prototype.",
  erase: "Pick what to erase.",
};

/** @param {Scene} scene */
const labelsOf = ({ classCount }) => Array.from({ length: classCount }, (_, i) => i + 1);

function drawSelection() {
  const { scene, selected } = state;
  byId("selection").hidden = !selected;
  byId("key").hidden = !!selected;
  if (!selected) return;
  const { at, label } = scene[selected.kind][selected.index];
  const noun = selected.kind === "samples" ? "Sample" : "Neuron";
  fill(byId("selected"), `${noun} ${selected.index + 1}`);
  at.forEach((value, i) => {
    showNumber(`at-${i}`, value);
    control(`at-${i}`).ariaLabel = inputName(scene, i);
  });
  fill(
    byId("selected-class"),
    [...labelsOf(scene), ...(label ? [] : [label])].map((value) =>
      h("option", { value }, className(scene, value)),
    ),
  );
  control("selected-class").value = String(label);
}

export function drawTools() {
  const { scene, tool, pointed } = state;
  for (const name of TOOLS) byId(`tool-${name}`).ariaPressed = String(name === tool);
  fill(byId("hint"), HINTS[tool]);
  byId("plane").dataset.cursor = pointed ? (tool === "erase" ? "pointer" : "grab") : "";
  const room = Math.max(6, Math.min(17, 40 / scene.classCount));
  fill(
    byId("classes"),
    labelsOf(scene).map((label) => {
      const chip = { "data-class": label, "aria-pressed": label === chosenClass() };
      return h("button", { ...chip, title: className(scene, label) }, classTag(scene, label, room));
    }),
  );
  byId("add-class").hidden = scene.classCount >= given.most.classes;
  drawSelection();
}

/** @param {(old: Sample) => Partial<Sample>} change */
function alterSelection(change) {
  const { scene, selected } = state;
  if (selected) commit(alter(scene, selected, change(scene[selected.kind][selected.index])));
}

export function listenToTools() {
  for (const tool of TOOLS) byId(`tool-${tool}`).onclick = () => set({ tool, selected: null });
  byId("classes").onclick = (event) => {
    const tool = state.tool === "erase" ? "samples" : state.tool;
    set({ label: dataAt(event, "class") ?? state.label, tool, selected: null });
  };
  byId("add-class").onclick = () =>
    commit(addClass(state.scene), { label: state.scene.classCount + 1 });
  byId("fit").onclick = () => {
    const { scene } = state;
    set({ scene: { ...scene, bounds: boundsOf([...scene.samples, ...scene.neurons]) } });
  };
  for (const where of /** @type {const} */ (["midpoint", "samples"])) {
    byId(`from-${where}`).onclick = () => {
      glide();
      commit(startFrom(state.scene, where), { playing: null });
    };
  }
  for (const i of [0, 1]) {
    listenToNumber(`at-${i}`, (value) =>
      alterSelection(({ at }) => ({ at: at.map((old, j) => (j === i ? value : old)) })),
    );
  }
  const classChoice = control("selected-class");
  classChoice.onchange = () => alterSelection(() => ({ label: Number(classChoice.value) }));
  byId("delete").onclick = () => erase(state.selected);
}
