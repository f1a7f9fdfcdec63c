// Fitting users' names for classes and inputs into the room that there is.

import { className } from "./scene.js";

const MOST_LETTERS_AN_EM = 5;
const segmenter = new Intl.Segmenter(); // a letter with its marks is several code points
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `100px ${getComputedStyle(document.documentElement).fontFamily}`;

/**
 * Return a text's width in ems, which are multiples of its font's size.
 * @param {string} text
 */
export const widthOf = (text) => ruler.measureText(text).width / 100;

/**
 * Fit a name into `room` ems by leaving out its middle: names that begin alike differ at the end.
 * @type {(name: string, room: number) => string}
 */
export function shorten(name, room) {
  if (widthOf(name) <= room) return name;
  const letters = Array.from(segmenter.segment(name), ({ segment }) => segment);
  for (let kept = Math.min(letters.length - 1, Math.floor(MOST_LETTERS_AN_EM * room)); ; kept--) {
    const end = Math.floor(kept / 2);
    const short = [...letters.slice(0, kept - end), "…", ...letters.slice(letters.length - end)];
    if (kept <= 1 || widthOf(short.join("")) <= room) return short.join("");
  }
}

/** Shortening is too slow to repeat for every picture. */
const shortened = /** @type {Map<string, string[]>} */ (new Map());

/**
 * Fit a class's name into `room` ems. If it then looks like another's, it gets its class number.
 * @type {(scene: Scene, label: number, room: number) => string}
 */
export function shortClassName(scene, label, room) {
  const names = Array.from({ length: scene.classCount + 1 }, (_, i) => className(scene, i));
  const key = JSON.stringify([names, Math.floor(room)]);
  const short = shortened.get(key) ?? names.map((name) => shorten(name, Math.floor(room)));
  shortened.set(key, short);
  const isDistinct = short.indexOf(short[label]) === short.lastIndexOf(short[label]);
  return isDistinct ? short[label] : `${label}: ${shorten(names[label], room - 1.5)}`;
}
