// The controls of the rule: which one, its parameters, and the order of the samples.

import { byId, control, controls, fill, h } from "./dom.js";
import { given, ruleUses } from "./given.js";
import { edit, setParameter, setRule } from "./scene.js";
import { commit, lastPicked, set, state } from "./state.js";

/** @type {Rule["about"]} */
const PARAMETERS = Object.assign({}, ...Object.values(given.rules).map(({ about }) => about), {
  decay: { meaning: "The rate is multiplied by this after each epoch.", most: 1 },
});

/**
 * How some sliders differ from the plain one. `bend` is the power that gives small values more of
 * the slider's length.
 * @type {Record<string, { title?: string, low?: number, bend?: number }>}
 */
const SPECIAL = { lr: { title: "Rate", bend: 2 }, steepness: { bend: 4 }, decay: { low: 0.5 } };

const SLIDERS = Object.entries(PARAMETERS).map(([name, { meaning, most }]) => {
  const title = name[0].toUpperCase() + name.slice(1);
  return { name, title, meaning, low: 0, high: most, bend: 1, ...SPECIAL[name] };
});

/**
 * Show a number in a field, unless the user is typing there. A refused entry stays, to be mended.
 * @type {(id: string, value: number) => void}
 */
export function showNumber(id, value) {
  const field = control(id);
  if (state.past || (!field.dataset.typing && field.defaultValue !== String(value))) {
    field.value = field.defaultValue = String(value);
  }
}

/** Whether a field shows an entry that was refused. If so, say why. */
export function numberRefused() {
  const field = controls("input:invalid:not([data-typing])").find(
    ({ offsetParent, value, defaultValue }) => offsetParent && value !== defaultValue,
  );
  if (!field) return false;
  const wanted = `a number from ${field.min} to ${field.max}`;
  set({ message: `${field.ariaLabel} must be ${wanted}, got ${field.value || "none"}.` });
  return true;
}

/**
 * Pass on what is typed into a field, if it is a number within the field's limits.
 * @type {(id: string, accept: (value: number) => void) => void}
 */
export function listenToNumber(id, accept) {
  const field = control(id);
  field.required = true;
  field.oninput = () => (field.dataset.typing = "yes");
  field.onblur = () => delete field.dataset.typing;
  field.onchange = () => {
    delete field.dataset.typing;
    if (field.validity.valid) accept(field.valueAsNumber);
    else numberRefused();
  };
}

/** @param {View} view */
export function drawSettings({ scene }) {
  control("rule").value = scene.rule;
  control("order").value = scene.order;
  for (const { name, low, high, bend } of SLIDERS) {
    const value = name === "decay" ? scene.decay : scene.parameters[name];
    const isUsed = name === "decay" || ruleUses(scene, name);
    byId(`${name}-field`).hidden = !isUsed;
    if (!isUsed) continue;
    showNumber(name, Number(value.toPrecision(4)));
    const slider = control(`${name}-slider`);
    // A slider keeps the place that the user gave it, or rounding would hold it back.
    if (slider.dataset.gave !== String(value)) {
      slider.value = String((Math.max(0, value - low) / (high - low)) ** (1 / bend));
      delete slider.dataset.gave;
    }
    slider.ariaValueText = String(value);
  }
}

/** @type {(scene: Scene, gesture?: unknown) => void} */
function commitSetting(scene, gesture) {
  commit(scene, { selected: lastPicked() ?? state.selected }, gesture);
}

export function listenToSettings() {
  const [rule, order] = [control("rule"), control("order")];
  fill(
    rule,
    Object.entries(given.rules).map(([value, { title }]) => h("option", { value }, title)),
  );
  rule.onchange = () => commitSetting(setRule(state.scene, rule.value));
  order.onchange = () => commit(edit(state.scene, { order: order.value }));

  fill(
    byId("sliders"),
    SLIDERS.map(({ name, title, meaning, high }) => {
      const both = { min: 0, "aria-label": title };
      return h(
        "div",
        { class: "slider", id: `${name}-field`, title: meaning },
        h("label", { for: name }, title),
        h("input", { ...both, id: name, type: "number", max: high, step: "any" }),
        h("input", { ...both, id: `${name}-slider`, type: "range", max: 1, step: 0.01 }),
      );
    }),
  );
  for (const { name, low, high, bend } of SLIDERS) {
    const slider = control(`${name}-slider`);
    let drag = {};
    slider.onchange = () => (drag = {});
    slider.oninput = () => {
      const value = Number((low + (high - low) * slider.valueAsNumber ** bend).toPrecision(2));
      slider.dataset.gave = String(value);
      commitSetting(setParameter(state.scene, name, value), drag);
    };
    listenToNumber(name, (value) => commitSetting(setParameter(state.scene, name, value)));
  }
}
