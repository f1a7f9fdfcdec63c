// One update, written out with its numbers.

import { byId, fill, h, measure } from "./dom.js";
import { given, ruleUses } from "./given.js";
import { classTag, coordinates, number } from "./marks.js";
import { DECISIONS, RIGHT_AND_WRONG, inWindow, windowEdge } from "./rules.js";

/** @typedef {(scene: Scene, update: Update) => Content} Part */

/** @param {Scene} scene */
const isRightAndWrong = ({ rule }) => given.rules[rule].contenders === RIGHT_AND_WRONG;

const p = h("var", {}, "p");
/** @type {(letter: string, rival: Rival) => Content} */
const of = (letter, { k }) => h("var", {}, letter, h("sub", {}, k + 1));
/** @param {Content[]} terms Each stays on one line. */
const formula = (...terms) =>
  h(
    "div",
    { class: "formula" },
    terms.map((term) => [h("span", { class: "term" }, term), " "]),
  );
/** @type {(scene: Scene, at: Point, kind?: string) => Content} */
const column = (scene, at, kind = "") =>
  h(
    "span",
    { class: `column ${kind}` },
    coordinates(scene, at).map((x) => [h("span", {}, x), " "]),
  );
/** @type {(scene: Scene, rival: Rival) => Content} */
const neuron = (scene, { k, label }) => [
  h("b", { "data-neuron": k }, `neuron ${k + 1}`),
  ", ",
  classTag(scene, label),
];

/** @type {Part} */
function present(scene, { sample }) {
  const { at, label } = scene.samples[sample];
  const name = [h("b", {}, `Sample ${sample + 1}`), ", ", classTag(scene, label), ", is "];
  return h("p", {}, name, h("span", { class: "term" }, p, " = ", column(scene, at)));
}

/** @type {Part} */
function compete(scene, { rivals, before, sample }) {
  const at = scene.samples[sample].at;
  const roles = isRightAndWrong(scene)
    ? ["Nearest right: ", "Nearest wrong: "]
    : ["Nearest: ", "Next: "];
  return rivals.map((rival, place) => {
    const [x, y] = at.map((value, i) => number(Math.abs(value - before[rival.k].at[i])));
    const root = ["= √", h("span", { class: "root" }, `${x}² + ${y}²`)];
    const sum = formula(of("d", rival), root, `= ${number(rival.d)}`);
    return h("div", { class: "rival" }, h("p", {}, roles[place], neuron(scene, rival)), sum);
  });
}

/** @type {Part} */
function windowTest(scene, { rivals, parameters: { window } }) {
  const [a, b] = rivals;
  if (b.d === 0) return h("p", {}, "Both distances are 0, which is outside the window.");
  const inside = inWindow(rivals, window);
  const edge = `(1 − ${number(window)}) / (1 + ${number(window)})`;
  return formula(
    [of("d", a), " / ", of("d", b), ` = ${number(a.d / b.d)} ${inside ? ">" : "≤"}`],
    `${number(windowEdge(window))}`,
    h("small", {}, `= ${edge}`),
  );
}

/** @type {Part} */
function decideByWindow(scene, update) {
  const { rivals, parameters, sample } = update;
  const target = scene.samples[sample].label;
  const [first, second] = rivals.map(({ label }) => label === target);
  if (scene.rule === "learnlv3" && first && second) {
    const { epsilon, lr } = parameters;
    return [
      h("p", {}, "Both are right, so both are pulled gently, in the window or not."),
      formula("ε × rate", `= ${number(epsilon)} × ${number(lr)}`, `= ${number(epsilon * lr)}`),
    ];
  }
  // The classes may rule out a move too, and then no wider window would help.
  const tied = rivals.map((rival) => ({ ...rival, d: 1 }));
  const [rate] = DECISIONS[scene.rule](tied, target, { ...parameters, lr: 1, window: 1 }).rates;
  const side = inWindow(rivals, parameters.window) ? "inside" : "outside";
  const facts = `The nearest is ${first ? "right" : "wrong"} and the next is ${second ? "right" : "wrong"}`;
  const need = rate ? "" : `, but this rule needs ${given.rules[scene.rule].needs}`;
  return [
    windowTest(scene, update),
    h("p", {}, `The sample is ${side} the window. ${facts}${need}.`),
  ];
}

/** @type {Part} */
function decideByGradient(_, { rivals: [a, b], decision: { gradient, rates }, parameters }) {
  if (!gradient) return h("p", {}, "Both distances are 0, so there is no gradient.");
  const [right, wrong] = [of("d", a), of("d", b)].map((d) => [d, "²"]);
  const total = a.d * a.d + b.d * b.d;
  const factors = `${number(parameters.lr)} × ${number(gradient.slope)}`;
  return [
    formula(
      ["μ = (", right, " − ", wrong, ") / (", right, " + ", wrong, ")"],
      `= ${number(gradient.mu)}`,
    ),
    h("p", {}, "Rate × the cost's slope at μ × the other's share of the sum:"),
    [b, a].map(({ d }, place) =>
      formula(`${factors} × ${number((d * d) / total)}`, `= ${number(Math.abs(rates[place]))}`),
    ),
  ];
}

/** @type {Part} */
function decideByClass(scene, { rivals: [a], decision: { rates, state }, sample, parameters }) {
  const right = a.label === scene.samples[sample].label;
  const rate = number(Math.abs(rates[0]));
  return [
    h(
      "p",
      {},
      right ? "Its class is right, so it is pulled." : "Its class is wrong, so it is pushed.",
    ),
    state !== undefined && [
      h("p", {}, `Its own rate is ${rate}, and becomes`),
      formula(
        right
          ? `${rate} / (1 + ${rate})`
          : `min(${rate} / (1 − ${rate}), ${number(parameters.lr)})`,
        `= ${number(state)}`,
      ),
    ],
  ];
}

/** @type {Part} */
function move(scene, { rivals, decision, before, after, sample }) {
  if (!decision.rates.some(Boolean)) return h("p", {}, "Nothing moves.");
  return rivals.map((rival, place) => {
    const rate = decision.rates[place];
    const [w, old] = [of("w", rival), column(scene, before[rival.k].at)];
    const times = `${rate < 0 ? "−" : "+"} ${number(Math.abs(rate))}`;
    const [open, close] = ["(", ")"].map((bracket) => h("span", { class: "tall" }, bracket));
    const verb = h("span", { class: "verb" }, rate < 0 ? "push" : "pull");
    return h(
      "div",
      { class: `moved c${rival.label}`, "data-neuron": rival.k },
      formula(verb, [w, " ← ", w, ` ${times} (`, p, " − ", w, ")"]),
      formula(
        ["= ", old, ` ${times}`],
        [open, column(scene, scene.samples[sample].at), " − ", old, close],
        ["= ", column(scene, after[rival.k].at, "result")],
      ),
    );
  });
}

/** @type {Part} */
function lacking(scene) {
  const need = isRightAndWrong(scene) ? "a neuron of this class and one of another" : "two neurons";
  return h("p", {}, `${given.rules[scene.rule].title} needs ${need}.`);
}

/** @type {(scene: Scene, rivals: Rival[]) => Part[]} */
function partsOf(scene, rivals) {
  if (!rivals.length) return [present, lacking, move];
  if (rivals.length === 1) return [present, compete, decideByClass, move];
  if (scene.rule === "learnglvq") return [present, compete, decideByGradient, move];
  return [present, compete, ...(ruleUses(scene, "window") ? [decideByWindow] : []), move];
}

const SIZES = { largest: 1.04, step: 0.04, smallest: 0.73 }; // of the text, in rem
let fitted = { to: "", size: SIZES.largest, tallest: 0 };

/**
 * Shrink the text until it fits; on a phone, the list grows instead. Neither goes back until the
 * lesson, the rule or the room changes, so that the page holds still while it plays.
 * @param {Scene} scene
 */
function fit({ lesson, rule }) {
  const list = byId("working");
  const to = `${lesson} ${rule} ${list.offsetWidth} ${innerHeight} ${measure(list).em}`;
  if (to !== fitted.to) fitted = { to, size: SIZES.largest, tallest: 0 };
  list.style.setProperty("--tallest", `${fitted.tallest}px`);
  for (; ; fitted.size -= SIZES.step) {
    list.style.setProperty("--size", `${fitted.size}rem`);
    const overflows = list.scrollHeight > list.clientHeight || list.scrollWidth > list.clientWidth;
    if (!overflows || fitted.size < SIZES.smallest) break;
  }
  fitted.tallest = list.clientHeight;
}

/** @param {View} view */
export function drawWorking({ scene, update, made }) {
  fill(byId("working-title"), made ? `Update ${scene.updates}` : "Next update");
  fill(byId("working-caption"), given.rules[scene.rule].title);
  fill(byId("idea"), given.rules[scene.rule].idea);
  if (!update) {
    const missing = scene.samples.length ? "a prototype" : "some samples";
    return fill(byId("working"), h("li", { class: "empty" }, `Add ${missing} to the plane first.`));
  }
  fill(
    byId("working"),
    partsOf(scene, update.rivals).map((part) => h("li", {}, part(scene, update))),
  );
  fit(scene);
}
