// The controls of the rule: which one, its parameters, and the order of the samples.

import { byId, control, fill, h } from "./dom.js";
import { RULES } from "./rules.js";
import { setParameter, setRule } from "./scene.js";
import { commit, given, set, state } from "./store.js";

/** `bend` is the power that gives a slider's small values more of its length. */
const SLIDERS = Object.entries({
  lr: { title: "Rate", low: 0, high: 1, bend: 2 },

  window: { title: "Window", low: 0, high: 1, bend: 1 },
  epsilon: { title: "Epsilon", low: 0, high: 1, bend: 1 },
  steepness: { title: "Steepness", low: 0, high: 500, bend: 4 },
  persistence: { title: "Persistence", low: 0, high: 1, bend: 1 },
  decay: { title: "Decay", low: 0.5, high: 1, bend: 1 },
});

/**
 * Show a number in a field, unless the user is typing there.
 * @type {(id: string, value: number) => void}
 */
export function showNumber(id, value) {
  const field = control(id);
  if (!field.dataset.typing) field.value = String(value);
}

/**
 * Pass on what is typed into a field, if it is a number within the field's limits.
 * @type {(id: string, accept: (value: number) => void) => void}
 */
export function listenToNumber(id, accept) {
  const field = control(id);
  field.oninput = () => (field.dataset.typing = "yes");
  field.onblur = () => delete field.dataset.typing;
  field.onchange = () => {
    delete field.dataset.typing;
    if (field.value && field.validity.valid) return accept(field.valueAsNumber);
    const wanted = `a number from ${field.min} to ${field.max}`;
    set({ message: `${field.ariaLabel} must be ${wanted}, got ${field.value || "none"}.` });
  };
}

/** @param {import("./store.js").View} view */
export function drawSettings({ scene }) {
  control("rule").value = scene.rule;
  control("order").value = scene.order;
  for (const [name, { low, high, bend }] of SLIDERS) {
    const value = name === "decay" ? scene.decay : scene.parameters[name];
    byId(`${name}-field`).hidden = value === undefined;
    if (value === undefined) continue;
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

export function listenToSettings() {
  const [rule, order] = [control("rule"), control("order")];
  fill(
    rule,
    Object.entries(RULES).map(([value, { title }]) => h("option", { value }, title)),
  );
  rule.onchange = () => commit(setRule(state.scene, rule.value, given.rules[rule.value]));
  order.onchange = () => commit({ ...state.scene, order: order.value, last: null });

  fill(
    byId("sliders"),
    SLIDERS.map(([name, { title, high }]) => {
      const both = { min: 0, "aria-label": title };
      const hint = name === "decay" ? "The rate is multiplied by this after each epoch" : undefined;
      return h(
        "div",
        { class: "slider", id: `${name}-field`, title: hint },
        h("label", { for: name }, title),
        h("input", { ...both, id: name, type: "number", max: high, step: "any" }),
        h("input", { ...both, id: `${name}-slider`, type: "range", max: 1, step: 0.01 }),
      );
    }),
  );
  for (const [name, { low, high, bend }] of SLIDERS) {
    const slider = control(`${name}-slider`);
    slider.oninput = () => {
      const value = Number((low + (high - low) * slider.valueAsNumber ** bend).toPrecision(2));
      slider.dataset.gave = String(value);
      commit(setParameter(state.scene, name, value), {}, slider);
    };
    listenToNumber(name, (value) => commit(setParameter(state.scene, name, value)));
  }
}
