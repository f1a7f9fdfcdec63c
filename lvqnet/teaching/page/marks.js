// How classes and numbers look. A class has the marker and colour that it has in lvqnet's plots.

import { classes, h } from "./dom.js";
import { shortClassName } from "./names.js";

/** @type {(corners: number, radius: number, turn: number) => Point[]} */
function regular(corners, radius, turn) {
  return Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const PLUS = [0, 1, 2, 3].flatMap((quarter) => {
  const [cos, sin] = [Math.cos((quarter * Math.PI) / 2), Math.sin((quarter * Math.PI) / 2)];
  const arm = [0.55, 1.1, 1.1].map((x, i) => [x, i < 2 ? -0.55 : 0.55]);
  return arm.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
});

/** By class, from no class to class 10. */
const SHAPES = [
  regular(8, 1.05, 1 / 16),
  null, // a circle
  regular(4, 1.26, 1 / 8),
  regular(3, 1.42, 0),
  regular(4, 1.26, 0),
  regular(3, 1.42, 1 / 2),
  PLUS,
  regular(3, 1.42, -1 / 4),
  regular(3, 1.42, 1 / 4),
  regular(5, 1.15, 0),
  regular(6, 1.1, 0),
];

/** @param {Point[]} pixels */
export const line = (pixels) =>
  pixels.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

/** @param {Point[]} pixels */
export const polygon = (pixels) => (pixels.length ? `${line(pixels)}Z` : "");

/** @type {(centre: Point, r: number) => string} */
export const circle = ([x, y], r) =>
  `${line([[x - r, y]])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {(label: number, centre: Point, r: number) => string} */
export function marker(label, [x, y], r) {
  const shape = SHAPES[label];
  return shape ? polygon(shape.map(([u, v]) => [x + r * u, y + r * v])) : circle([x, y], r);
}

/**
 * A neuron, which looks the same in the diagram and in the plane.
 * @type {(k: number, label: number, at: Point, r: number, how: Record<string, boolean>) => Tag}
 */
export function neuronMark(k, label, [x, y], r, how) {
  return h(
    "g",
    { class: classes(`neuron c${label}`, how), "data-neuron": k },
    h("path", { class: "halo", d: circle([x, y], 1.8 * r) }),
    h("path", { class: "body", d: marker(label, [x, y], r) }),
    h("text", { x, y, "font-size": (k < 9 ? 1.15 : 0.95) * r }, k + 1),
  );
}

/**
 * A class's marker and name, to stand in running text.
 * @type {(scene: Scene, label: number, room?: number) => Tag}
 */
export function classTag(scene, label, room = 30) {
  const shape = h("path", { d: marker(label, [8, 8], 5.4) });
  const icon = h("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, shape);
  return h(
    "span",
    { class: `class c${label}` },
    icon,
    h("bdi", {}, shortClassName(scene, label, room)),
  );
}

/** @type {(x: number, digits?: number) => string} */
export function number(x, digits = 4) {
  const rounded = Number(x.toPrecision(digits));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e15);
  return (plain ? String(rounded) : rounded.toExponential()).replaceAll("-", "−");
}

/**
 * Write a coordinate, with more digits where the scene lies far from the origin for its size.
 * @type {(scene: Scene, at: Point, digits?: number) => string[]}
 */
export function coordinates({ bounds }, at, digits = 4) {
  return at.map((x, i) => {
    const offset = Math.floor(Math.log10(Math.abs(x) / (bounds[i][1] - bounds[i][0])));
    return number(x, Math.min(17, digits + Math.max(0, offset)));
  });
}

/**
 * Return round numbers from `low` to `high`, about `step` apart.
 * @type {(low: number, high: number, step: number) => number[]}
 */
export function ticks(low, high, step) {
  const power = 10 ** Math.floor(Math.log10(step));
  const round = power * ([1, 2, 5].find((factor) => factor * power >= step) ?? 10);
  const first = Math.ceil(low / round);
  const length = Math.floor(high / round) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * round);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
