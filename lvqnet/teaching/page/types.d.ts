// The types that the modules share. Only tsc reads this file.

type Point = number[];
type RuleParameters = Record<string, number>;
type Item = { kind: "samples" | "neurons"; index: number };
type Sample = { at: Point; label: number }; // classes count from 1
/** Its home is where it was placed, and where Restart puts it back. Its state is OLVQ1's rate. */
type Neuron = Sample & { state: number; home: Point; homeState: number };

/** A rule as core/rules.py declares it. */
interface Rule {
  title: string;
  idea: string; // one sentence on what it does
  needs: string; // which classes its two neurons must have for anything to move
  contenders: number; // which neurons it may move
  defaults: RuleParameters;
  about: Record<string, { meaning: string; most: number }>;
}

/** What Python, or Save, wrote into the page. */
interface Given {
  id: string; // it differs from that of a page with other lessons or saved work
  lessons: Lesson[];
  rules: Record<string, Rule>;
  most: Record<string, number>; // the most samples, neurons and classes in a scene
  saved?: (unknown[] | null)[]; // each lesson's work, packed
  showing?: number; // the lesson that a saved file opens with
}

interface Lesson {
  title: string;
  note: string;
  classNames: string[] | null;
  inputNames: string[] | null;
  scaling: { name: string; terms: number[][] } | null; // what has scaled the samples
  classCount: number;
  samples: Sample[];
  neurons: (Sample & { state: number })[];
  rule: string;
  parameters: RuleParameters;
  decay: number;
  order: string;
}

/** A lesson with its edits and its run. */
interface Scene extends Lesson {
  lesson: number;
  bounds: Point[];
  neurons: Neuron[];
  firstRate: number; // the rate before it decayed
  updates: number;
  edits: number; // changes made by hand since the first update
  epoch: number; // whole epochs done
  elapsed: number; // epochs done, with the fraction of this one
  seen: number; // samples presented in this epoch
  next: number; // the next sample in turn
  history: Moment[]; // every `stride`th moment of the run
  stride: number;
  last: Update | null;
}

/** The run just before an update: how many samples were wrong, and which was presented next. */
type Moment = { scene: Scene; wrong: number; sample: number };
type Update = ReturnType<typeof import("./rules.js").learn> & { sample: number; picked: boolean };
type Rival = { k: number; label: number; d: number; state: number }; // a neuron in a contest
type View = ReturnType<typeof import("./state.js").view>;

type Attributes = Record<string, string | number | boolean | undefined>;
type Tag = { tag: string; attributes: Attributes; children: Content[] };
type Content = Tag | string | number | false | null | undefined | Content[];
