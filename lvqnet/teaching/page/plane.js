// The plane: regions, samples, prototypes and the update.

import { byId, classes, fill, h } from "./dom.js";
import { between, cells, windowShapes } from "./geometry.js";
import { ruleUses } from "./given.js";
import { circle, line, marker, neuronMark, number, polygon, ticks } from "./marks.js";
import { shorten } from "./names.js";
import { project } from "./projection.js";
import { distance } from "./rules.js";
import { inputName } from "./scene.js";
import { state } from "./state.js";

/** @typedef {(view: View, to: import("./projection.js").Projection) => Content} Layer */

/** @type {Layer} */
function regions({ scene, drawn, lit }, { width, height, em, pixel, point }) {
  const [left, top, right, bottom] = [-em, -em, width + em, height + em];
  const frame = [left, right, right, left].map((x, i) => point([x, i < 2 ? top : bottom]));
  const won = cells(drawn, frame);
  /** @param {Point[]} corners */
  const outline = (corners) => polygon(corners.map(pixel));
  const window = windowShapes(scene, drawn, won).map(outline).join("");
  return [
    won.map((cell, k) =>
      h("path", { class: classes(`cell c${drawn[k].label}`, { lit: lit[k] }), d: outline(cell) }),
    ),
    h("path", { class: "window", d: window }),
  ];
}

/** @type {Layer} */
function axes({ scene }, { width, height, em, scales, pixel, point }) {
  const [low, high] = [point([2.4 * em, height - 2 * em]), point([width - em, 2.2 * em])];
  const [xs, ys] = [0, 1].map((i) => ticks(low[i], high[i], (3.4 * em) / scales[i]));
  const [us, vs] = [xs.map((x) => pixel([x, 0])[0]), ys.map((y) => pixel([0, y])[1])];
  const grid = [...us.map((u) => `M${u} 0V${height}`), ...vs.map((v) => `M0 ${v}H${width}`)];
  const scaled = scene.scaling ? ", scaled" : "";
  const names = [0, 1].map((i) => shorten(inputName(scene, i), width / em - 6) + scaled);
  const every = Math.ceil(Math.max(1, ...xs.map((x) => number(x, 15).length)) / 7);
  return [
    h("path", { class: "grid", d: grid.join("") }),
    xs.map(
      (x, i) =>
        i % every === 0 &&
        h("text", { class: "tick middle", x: us[i], y: height - 0.7 * em }, number(x, 15)),
    ),
    ys.map((y, i) => h("text", { class: "tick", x: 0.5 * em, y: vs[i] }, number(y, 15))),
    h("text", { class: "name end", x: width - 0.6 * em, y: height - 1.8 * em }, names[0], " →"),
    h("text", { class: "name", x: 0.5 * em, y: em }, "↑ ", names[1]),
  ];
}

/** @type {Layer} */
function trails({ scene, drawn }, { pixel }) {
  // A neuron keeps its home until it is placed by hand, and so does its trail.
  const paths = new Map(drawn.map(({ home }) => [home, /** @type {Point[]} */ ([])]));
  for (const { neurons } of [...scene.history.map((moment) => moment.scene), { neurons: drawn }]) {
    for (const { home, at } of neurons) {
      if (paths.get(home)?.at(-1) !== at) paths.get(home)?.push(at);
    }
  }
  return drawn.map(({ home, label }) =>
    h("path", { class: `trail c${label}`, d: line((paths.get(home) ?? []).map(pixel)) }),
  );
}

/** @type {Layer} */
function samples({ scene, wrong }, { em, pixel }) {
  const r = em * (scene.samples.length > 400 ? 0.18 : scene.samples.length > 30 ? 0.28 : 0.36);
  const byClass = Array.from({ length: scene.classCount + 1 }, () => "");
  for (const { at, label } of scene.samples) byClass[label] += marker(label, pixel(at), r);
  const rings = wrong.map((q) => circle(pixel(scene.samples[q].at), 1.85 * r));
  return [
    byClass.map((d, label) => h("path", { class: `samples c${label}`, d })),
    h("path", { class: "wrong", d: rings.join("") }),
  ];
}

/**
 * An arrow from the rim of a neuron at `centre`, toward `p` or away. It stops short of `p`.
 * @type {(centre: Point, p: Point, sign: number, em: number) => string}
 */
function arrow(centre, p, sign, em) {
  const gap = distance(centre, p) / em;
  const length = sign > 0 ? Math.min(2.2, gap - 0.8) : 2.2;
  if (length < 1.4 || gap === 0) return "";
  const [tail, neck, tip] = [1.1, length - 0.4, length].map((reach) =>
    between(centre, p, (sign * reach) / gap),
  );
  const [dx, dy] = [0.7 * (tip[0] - neck[0]), 0.7 * (tip[1] - neck[1])];
  return (
    line([tail, tip]) + line([[neck[0] - dy, neck[1] + dx], tip, [neck[0] + dy, neck[1] - dx]])
  );
}

/**
 * Dotted lines for the distances, an outline where a neuron was or will be, and which way it goes.
 * @type {Layer}
 */
function moves({ scene, update, made, drawn, lit }, { em, pixel }) {
  if (!update) return null;
  const p = pixel(scene.samples[update.sample].at);
  return update.rivals.map(({ k, label }, place) => {
    const [from, to] = [update.before, update.after].map((neurons) => pixel(neurons[k].at));
    const [x, y] = made ? from : to;
    const sign = Math.sign(update.decision.rates[place]);
    return [
      h("path", { class: "ray", d: line([from, p]) }),
      sign !== 0 && [
        h("path", { class: `ghost c${label}`, d: marker(label, [x, y], 0.72 * em) }),
        lit[k] && h("text", { class: "tag middle", x, y: y + 1.8 * em }, made ? "before" : "next"),
        h("path", { class: "move", d: arrow(pixel(drawn[k].at), p, sign, em) }),
      ],
    ];
  });
}

/** @type {Layer} */
function prototypes({ drawn, lit, idle, input }, { width, height, em, pixel, inside }) {
  const middle = [width / 2, height / 2];
  const spots = drawn.map(({ at }) => inside(pixel(at)));
  const marks = drawn.map(({ at, label }, k) => {
    const away = distance(spots[k], pixel(at)) > em;
    const piled = spots.filter((spot) => distance(spot, spots[k]) < 2);
    const how = { lit: lit[k], idle: idle[k], winner: k === input?.winner, away };
    const note = away ? "outside" : piled.length > 1 && `${piled.length} here`;
    const [x, y] = between(spots[k], middle, away ? (2.6 * em) / distance(spots[k], middle) : 0);
    return [
      neuronMark(k, label, spots[k], 0.72 * em, how),
      piled[0] === spots[k] &&
        note &&
        h("text", { class: "tag middle", x, y: away ? y : y + 1.6 * em }, note),
    ];
  });
  // The first of a pile wins the ties, so it lies on top, unless another is lit.
  return [false, true].map((top) => marks.filter((_, k) => lit[k] === top).reverse());
}

/** @type {Layer} */
function focus({ scene, update, input }, { em, pixel }) {
  const { pointed, probe } = state;
  /** @type {(at: Point, name: string) => Content} */
  const ring = (at, name) => {
    const [x, y] = pixel(at);
    return [
      h("path", { class: "focus", d: circle([x, y], 0.8 * em) }),
      h("text", { class: "tag symbol", x: x + 0.8 * em, y: y - 0.95 * em }, name),
    ];
  };
  const tried = input?.tried && input.winner >= 0 && [input.p, input.weights[input.winner].at];
  const [x, y] = probe ? pixel(probe) : [];
  return [
    update && ring(scene.samples[update.sample].at, "p"),
    tried && h("path", { class: "ray tried", d: line(tried.map(pixel)) }),
    pointed?.kind === "samples" && input?.tried && ring(input.p, ""),
    probe &&
      h("path", { class: "cursor", d: `M${x - em} ${y}h${2 * em}M${x} ${y - em}v${2 * em}` }),
  ];
}

/** @param {View} view */
export function drawPlane(view) {
  byId("key-window").hidden = !ruleUses(view.scene, "window");
  byId("key-idle").hidden = !view.idle.includes(true);
  byId("stretched").hidden = !project(view.scene).stretched; // which takes room from the plane
  const to = project(view.scene);
  const layers = [regions, axes, trails, samples, moves, focus, prototypes];
  fill(
    byId("plane"),
    layers.map((layer) => h("g", {}, layer(view, to))),
  );
}
