// The scene as a Python program. Numbers keep every bit, and JSON's strings are Python's too.

import { ruleUses } from "./given.js";

const WIDTH = 88;

/** @param {number} x */
const literal = (x) => (Math.abs(x) < 1e15 ? String(x) : x.toExponential()); // not a huge int

/** @type {(items: string[], indent: string) => string} */
function list(items, indent) {
  const lines = [""];
  for (const item of items) {
    if (lines[0] && `${indent}${lines.at(-1)}${item}`.length > WIDTH) lines.push("");
    lines[lines.length - 1] += `${item}, `;
  }
  return `[${lines.map((text) => text.trimEnd()).join(`\n${indent} `)}`.replace(/,?$/, "]");
}

/** @type {(name: string, rows: number[][]) => string} */
function matrix(name, rows) {
  const lines = rows.map((row) => `    ${list(row.map(literal), "    ")},`);
  return [`${name} = [`, ...lines, "]"].join("\n");
}

/** @param {Scene} scene */
function data({ samples, classCount }) {
  const P = [0, 1].map((i) => samples.map(({ at }) => at[i]));
  const classes = samples.map(({ label }) => String(label));
  return [
    "# One sample a column.",
    matrix("P", P),
    `classes = ${list(classes, " ".repeat(10))}`,
    `T = ind2vec(classes, ${classCount})`,
    "",
  ];
}

/** @param {Scene} scene */
function network(scene) {
  const { neurons, classCount, parameters } = scene;
  const W21 = neurons.map(({ at }) => at);
  const W32 = Array.from({ length: classCount }, (_, i) =>
    neurons.map(({ label }) => Number(label === i + 1)),
  );
  const states = neurons.map(({ state }) => literal(state));
  /** @type {(name: "classNames" | "inputNames") => string | undefined} */
  const names = (name) =>
    scene[name]
      ? `net.${name} = [${scene[name].map((text) => JSON.stringify(text)).join(", ")}]`
      : undefined;
  return [
    "# One neuron a row: the page's neuron 1 is net.W21[0].",
    matrix("W21", W21),
    matrix("W32", W32),
    "net = Network(W21, W32)",
    names("classNames"),
    names("inputNames"),
    `net.learnFcn = "${scene.rule}"`,
    ...Object.entries(parameters)
      .filter(([name]) => ruleUses(scene, name))
      .map(([name, value]) => `net.learnParam.${name} = ${value}`),
    neurons.some(({ state }) => state) && `net.learnState = ${list(states, " ".repeat(17))}`,
    scene.order === "wrong" &&
      "# The page drew among the misclassified samples. train draws among all of them.",
    `net.trainFcn = "${scene.order === "turn" ? "trainc" : "trainr"}"`,
    scene.decay !== 1 && `net.trainParam.decay = ${scene.decay}`,
    "",
  ];
}

/**
 * Give the start of the run, and say that the rest of it is missing.
 * @param {Scene} scene
 */
function start({ updates, edits, history }) {
  const { neurons, rule, parameters } = history[0].scene;
  const weights = neurons.map(({ at }) => at);
  return [
    `# net is as the run left it, at update ${updates}. This code does not hold the run: Save does.`,
    `# The run started from these weights, with ${rule} at the rate ${parameters.lr}.`,
    edits > 0 && "# The run was edited since, so training from them will not repeat it.",
    matrix("start", weights),
    "",
  ];
}

/** @param {NonNullable<Scene["scaling"]>} scaling */
function scalingNote({ name, terms }) {
  return [
    `# P and W21 are already scaled by ${name}, so net has no processFcn. For an input x:`,
    ...terms.map(
      ([xoffset, gain, yoffset], i) => `#   P[${i}] = (x - ${xoffset}) * ${gain} + ${yoffset}`,
    ),
    "",
  ];
}

/** @param {Scene} scene */
export function python(scene) {
  const [hasData, hasNet] = [scene.samples.length > 0, scene.neurons.some(({ label }) => label)];
  const lines = [
    "from lvqnet import Network, ind2vec, playground, train",
    "",
    ...(scene.scaling ? scalingNote(scene.scaling) : []),
    ...(hasData ? data(scene) : []),
    ...(hasNet ? network(scene) : []),
    ...(hasNet && scene.updates ? start(scene) : []),
    ...(hasData && hasNet
      ? [
          "# To go on learning:   net = train(net, P, T)",
          '# To hand this out:    playground(net, P, T, path="lesson.html")',
          "",
        ]
      : []),
  ];
  return lines.filter((text) => typeof text === "string").join("\n");
}
