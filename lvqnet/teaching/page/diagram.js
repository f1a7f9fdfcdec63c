// The three layers, with one input flowing through them.

import { byId, classes, fill, h, measure } from "./dom.js";
import { coordinates, counted, marker, neuronMark, number } from "./marks.js";
import { shortClassName, shorten, widthOf } from "./names.js";
import { distance } from "./rules.js";
import { className, inputName } from "./scene.js";
import { state } from "./state.js";

/** @typedef {(view: View, places: ReturnType<typeof layOut>) => Content} Layer */

/** @param {View} view */
function layOut({ scene }) {
  const { width, height, em } = measure(byId("diagram"));
  const [top, bottom] = [1.7 * em, height - 1.7 * em];
  /** @type {(x: number, count: number, most: number) => { gap: number, spots: Point[] }} */
  const column = (x, count, most) => {
    const gap = Math.min(most * em, (bottom - top) / Math.max(1, count));
    const first = (top + bottom - gap * (count - 1)) / 2;
    return { gap, spots: Array.from({ length: count }, (_, i) => [x, first + i * gap]) };
  };
  const xs = [2.6 * em, 2.6 * em + 0.22 * width, width - Math.min(2.6 * em, 0.11 * width)];
  const neurons = column(xs[1], scene.neurons.length, 5.4);
  return {
    ...{ width, height, em, xs, neurons },
    inputs: column(xs[0], 2, 7),
    outputs: column(xs[2], scene.classCount, 7),
    r: Math.min(0.8 * em, 0.42 * neurons.gap),
    rowEnd: xs[1] + Math.max(5.8 * em, 0.56 * (xs[2] - xs[1])),
  };
}

/** @type {(from: Point, to: Point) => string} */
const curve = ([x, y], [u, v]) => `M${x} ${y}C${(x + u) / 2} ${y} ${(x + u) / 2} ${v} ${u} ${v}`;

/** @type {(centre: Point, width: number, height: number) => Attributes} */
function pill([x, y], width, height) {
  return { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 };
}

const TAG_SIZE = 0.75; // of the page's text, as in pictures.css

/** @type {Layer} */
function headings({ scene }, { height, em, xs, rowEnd }) {
  const [S1, S2] = [scene.neurons.length, scene.classCount];
  const middle = (xs[1] + rowEnd - em) / 2;
  const top = { class: "name middle", y: 0.7 * em };
  const bottom = { class: "tick middle", y: height - 0.6 * em };
  return [
    ["Input", "Competitive", "Output"].map((name, i) =>
      h("text", { ...top, x: i === 1 ? middle : xs[i] }, name),
    ),
    h("text", { ...bottom, x: (xs[0] + xs[1]) / 2 }, `W21: ${S1} × 2, learned`),
    h("text", { ...bottom, x: (rowEnd + xs[2]) / 2 }, `W32: ${S2} × ${S1}, fixed`),
  ];
}

/** @type {Layer} */
function wires({ scene, input, lit }, { em, r, xs, inputs, neurons, outputs, rowEnd }) {
  return scene.neurons.map(({ label }, k) => {
    const spot = neurons.spots[k];
    const into = inputs.spots
      .map(([x, y]) => curve([x + 1.4 * em, y], [spot[0] - 1.7 * r, spot[1]]))
      .join("");
    const out = label
      ? curve([rowEnd, spot[1]], [xs[2] - 1.4 * em, outputs.spots[label - 1][1]])
      : "";
    const live = k === input?.winner || lit[k] ? " live" : "";
    return [
      h("path", { class: `wire${live}`, d: into }),
      h("path", { class: `wire out c${label}${live}`, d: out }),
    ];
  });
}

/** @type {Layer} */
function inputLayer({ scene, input }, { em, inputs }) {
  const values = input ? coordinates(scene, input.p, 3) : ["", ""];
  return inputs.spots.map(([x, y], i) => {
    const needed = 0.7 + 0.55 * values[i].length;
    const width = Math.min(5, Math.max(3, needed)) * em;
    const squeezed = needed > 5 ? { textLength: 4.4 * em, lengthAdjust: "spacingAndGlyphs" } : {};
    return h(
      "g",
      {},
      h("title", {}, inputName(scene, i)),
      h("rect", { class: "node", ...pill([x, y], width, 1.7 * em) }),
      h("text", { class: "value middle", x, y, ...squeezed }, values[i]),
      h("text", { class: "tag middle", x, y: y - 1.55 * em }, shorten(inputName(scene, i), 6.8)),
      scene.scaling && h("text", { class: "tick middle", x, y: y + 1.5 * em }, "scaled"),
    );
  });
}

/**
 * Each neuron with its distance from the input, as a number and a bar, and its weights if they fit.
 * @type {Layer}
 */
function competitiveLayer({ scene, input, lit, idle }, { em, neurons, r, rowEnd }) {
  const distances = input?.weights.map(({ at }) => distance(at, input.p)) ?? [];
  const longest = Math.max(Number.MIN_VALUE, ...distances);
  const height = Math.min(2.5 * em, 0.92 * neurons.gap);
  const tight = height < 1.5 * em;
  const size = Math.max(0.65 * em, Math.min(0.8 * em, 0.8 * height));
  return (input?.weights ?? scene.neurons).map(({ at, label }, k) => {
    const [x, y] = neurons.spots[k];
    const winner = k === input?.winner;
    const [start, left] = [x + 1.4 * r + 0.25 * em, x - 1.7 * r];
    const middle = (left + rowEnd) / 2;
    const width = ((rowEnd - start - 0.7 * em) * (distances[k] ?? 0)) / longest;
    const bar = tight
      ? { y: y - 0.8 * r, height: 1.6 * r }
      : { y: y + 0.3 * em, height: 0.28 * em };
    const value = { x: start, y: tight ? y : y - 0.27 * em, "font-size": size };
    const legible = input && (height > 0.62 * em || winner || lit[k]);
    const hasMoved = distance(at, scene.neurons[k].at) > 0;
    const weights = `w ${hasMoved ? "was" : "="} (${coordinates(scene, at, 3).join(", ")})`;
    return h(
      "g",
      { class: classes(`row c${label}`, { winner, lit: lit[k], tight }), "data-neuron": k },
      h("rect", { class: "back", ...pill([middle, y], rowEnd - left, height) }),
      h("rect", { class: "bar", x: start, width, rx: 0.14 * em, ...bar }),
      neuronMark(k, label, [x, y], r, { lit: lit[k], idle: idle[k], winner }),
      legible && h("text", { class: "value", ...value }, `d = ${number(distances[k], 3)}`),
      neurons.gap > 3.7 * em &&
        weights.length < 28 &&
        h("text", { class: "tick middle", x: middle, y: y + 1.85 * em }, weights),
    );
  });
}

/** @type {Layer} */
function outputLayer({ scene, input }, { width, em, outputs, rowEnd }) {
  const fired = input?.weights[input.winner]?.label;
  const height = Math.min(1.7 * em, 0.5 * outputs.gap);
  return outputs.spots.map(([x, y], i) => {
    const label = i + 1;
    const name = shortClassName(scene, label, (width - rowEnd) / (TAG_SIZE * em) - 0.5);
    const middle = Math.min(x, width - 0.55 * TAG_SIZE * em * widthOf(name));
    const under = y + height / 2 + Math.min(0.75 * em, 0.24 * outputs.gap);
    return h(
      "g",
      {
        class: classes(`output c${label}`, {
          fired: label === fired,
          lit: label === state.pointedClass,
        }),
        "data-class": label,
      },
      h("title", {}, className(scene, label)),
      h("rect", { class: "node", ...pill([x, y], 3 * em, height) }),
      h("path", { d: marker(label, [x - 0.55 * em, y], 0.21 * height) }),
      h("text", { class: "value middle", x: x + 0.5 * em, y }, input && Number(label === fired)),
      h("text", { class: "tag middle", x: middle, y: under }, name),
    );
  });
}

/** @param {View} view */
function caption({ scene, input, made, hits, lit }) {
  const k = lit.indexOf(true);
  if (k >= 0 && !lit.includes(true, k + 1)) {
    const weights = coordinates(scene, scene.neurons[k].at, 3).join(", ");
    return `now (${weights}), wins ${counted(hits[k], "sample")}`;
  }
  if (!input) return "";
  if (input.sample === undefined) return "with the point under the cursor";
  return `with sample ${input.sample + 1}${made && !input.tried ? ", before the move" : ""}`;
}

/** @param {View} view */
export function drawDiagram(view) {
  const rows = Math.max(view.scene.neurons.length, 1.3 * view.scene.classCount);
  byId("diagram").parentElement?.style.setProperty("--rows", String(rows));
  const places = layOut(view);
  const layers = [headings, wires, inputLayer, competitiveLayer, outputLayer];
  fill(
    byId("diagram"),
    layers.map((layer) => h("g", {}, layer(view, places))),
  );
  fill(byId("diagram-caption"), caption(view));
}
