// The work on each lesson, as compact JSON in the browser's storage or in a saved file.

import { given } from "./given.js";
import { NO_MOMENTS, openLesson } from "./scene.js";

// Chromium has one storage for all local files, so each key says which page it belongs to.
// Raise the format's number when older work would be misread: that work is then left alone.
const PAGE = `lvqnet playground format 2 ${location.pathname} ${given.id}`;
const ROOM_FOR_A_RUN = 50_000; // characters

/**
 * Return the parts of `now` that differ from `old`. An array's length counts as one of its parts.
 * @type {(old: any, now: any) => any}
 */
function difference(old, now) {
  if (!(old instanceof Object && now instanceof Object)) return now;
  const changed = Object.getOwnPropertyNames(now).filter((key) => old[key] !== now[key]);
  return Object.fromEntries(changed.map((key) => [key, difference(old[key], now[key])]));
}

/**
 * The reverse of `difference`: return a copy of `old` with those parts changed.
 * @type {(old: any, change: any) => any}
 */
function patched(old, change) {
  if (!(old instanceof Object && change instanceof Object)) return change;
  const now = Array.isArray(old) ? [...old] : { ...old };
  for (const key of Object.keys(change)) now[key] = patched(old[key], change[key]);
  return now;
}

/**
 * Write each moment of a run as its difference from the moment before.
 * @type {(scene: Scene) => unknown[]}
 */
export function pack(scene) {
  const start = { scene: openLesson(scene.lesson) };
  const moments = [start, ...scene.history, { scene: { ...scene, history: NO_MOMENTS } }];
  return moments.slice(1).map((moment, i) => difference(moments[i], moment));
}

/** @type {(lesson: number, packed: unknown[]) => Scene} */
function unpack(lesson, packed) {
  let moment = /** @type {Moment} */ ({ scene: openLesson(lesson) });
  const moments = packed.map((change) => (moment = patched(moment, change)));
  return { ...moment.scene, history: moments.slice(0, -1) };
}

/**
 * Whether two scenes differ in nothing but the part of the plane that they show.
 * @type {(a: Scene, b: Scene) => boolean}
 */
export function isSameWork(a, b) {
  /** @param {Scene} scene */
  const json = (scene) => JSON.stringify({ ...scene, bounds: null, history: null });
  return a === b || (a.history.at(-1) === b.history.at(-1) && json(a) === json(b));
}

/** @type {(key: string | number) => any} */
export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(`${PAGE} ${key}`) ?? "null");
  } catch {
    return null; // the storage is blocked or damaged
  }
}

/**
 * Store a value, or remove it if it is null. Return false if the storage is blocked or full.
 * @type {(key: string | number, value: unknown) => boolean}
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(`${PAGE} ${key}`);
    else localStorage.setItem(`${PAGE} ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(packed: unknown, otherwise: Scene) => Scene} */
const unpackOr = (packed, otherwise) =>
  Array.isArray(packed) ? unpack(otherwise.lesson, packed) : otherwise;

// Each lesson's scene: as Python wrote it, as this file holds it, and with the latest work.
export const asGiven = given.lessons.map((_, lesson) => openLesson(lesson));
export const inFile = asGiven.map((scene) => unpackOr(given.saved?.[scene.lesson], scene));
export const work = inFile.map((scene) => unpackOr(read(scene.lesson), scene));

/** The scene that was showing when the page was last left or saved. */
export const firstScene = work[read("showing") ?? given.showing] ?? work[0];

const stored = [...work];

/** For each lesson, whether the storage failed to take its latest work, now or on an earlier visit. */
export const isBehind = work.map((_, i) => read(i) !== null && !read(`${i} is current`));

let hasRoom = write("trial", " ".repeat(ROOM_FOR_A_RUN)) && write("trial", null);

/** Store what was edited here, and nothing else, since another tab may have newer work. */
export function storeWork() {
  work.forEach((scene, lesson) => {
    if (isSameWork(scene, stored[lesson])) return;
    write(`${lesson} is current`, null); // a full storage can still remove
    const packed = isSameWork(scene, inFile[lesson]) ? null : pack(scene);
    hasRoom = write(lesson, packed) && write(`${lesson} is current`, true);
    isBehind[lesson] = !hasRoom;
    if (hasRoom) stored[lesson] = scene;
  });
  return hasRoom && !isBehind.includes(true);
}
