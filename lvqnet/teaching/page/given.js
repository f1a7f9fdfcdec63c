// What Python wrote into the page: the lessons, the rules' texts and defaults, and the limits.

import { byId } from "./dom.js";

/** @type {Given} */
export const given = JSON.parse(byId("given").textContent ?? "");

/**
 * Whether a scene's rule has a parameter. The scene also remembers those of its earlier rules.
 * @type {(scene: Scene, name: string) => boolean}
 */
export const ruleUses = ({ rule }, name) => name in given.rules[rule].defaults;
