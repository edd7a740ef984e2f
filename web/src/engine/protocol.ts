/** What the page can ask of the compiled module, and its answers. `crates/web/src/request.rs` has the same list. */

/** All that the user has entered. Only the module looks inside `puzzle` and `play`. */
export interface PuzzleDocument {
  puzzle: string;
  symbols: string;
  title: string;
  author: string;
  ruleset: string;
  play: string;
}

/** A cell's name, such as `r3c7`. */
export type Cell = string;

/** An SVG element that the module has drawn, in which all text is escaped. */
export type Svg = string;

export type Edit =
  | { edit: "give"; cells: Cell[]; digit: number }
  | { edit: "add"; kind: string; cells: Cell[]; fields: Record<string, string> }
  | { edit: "setRule"; rule: string; holds: boolean }
  | { edit: "removeConstraint" | "removeHouse"; index: number }
  | { edit: "removeRegions" };

export type Move =
  | { move: "enter" | "mark"; cells: Cell[]; digit: number }
  | { move: "erase"; cells: Cell[] }
  | { move: "markAll" | "restart" };

/** A file's name, and how to read it. */
export interface Input {
  name: string;
  symbols?: string;
  column?: string;
  member?: string;
  ignoreUnknown?: boolean;
}

export interface Description {
  name: string;
  board: Svg;
  playBoard: Svg;
  isSolved: boolean;
  isBlank: boolean;
  isTooLarge: boolean;
  /** How each digit is shown, from 1 up. */
  digits: string[];
  words: string[];
  rules: [name: string, meaning: string][];
  gridRules: string[];
  parts: { name: string; cells: Cell[]; remove: Edit }[];
}

export interface Verdict {
  status: string;
  cause?: string;
  why?: string | null;
  blamed?: string[];
  board?: Svg;
  undecided?: number;
}

export interface Count {
  count: string;
  /** Only an estimate has one. */
  interval?: [low: string, high: string];
}

export interface Rating {
  rating: string;
  level: string;
  technique: string | null;
  /** Why the rating is only a lower bound, if it is. */
  shortfall: string | null;
}

export interface Step {
  technique: string;
  rating?: string;
  action: string;
  reason: string;
  notation?: string | null;
}

export interface Hint {
  steps: { step: Step; board: Svg }[];
  after: PuzzleDocument;
  mistakes: string[];
  ending: string;
  board: Svg;
}

export interface ExplainedStep {
  board: Svg;
  step: Step | null;
  steps: [technique: string, rating: string][];
  ending: string;
}

export interface TracePlan {
  document: PuzzleDocument;
  strategies: string[];
  limit: number;
  maxSteps: number;
}

export interface TraceFrame {
  board: Svg;
  depths: Svg;
  words: string;
  step: number;
  steps: number;
  depth: number;
  guesses: number;
  deadEnds: number;
  status: string;
}

export interface Timings {
  /** HTML in which all text is escaped. */
  tables: string;
  chart: { svg: Svg; caption: string } | null;
  csv: string;
  warnings: string[];
}

export interface RuleForm {
  name: string;
  meaning: string;
  fields: {
    name: string;
    input: "cells" | "number" | "flag" | "text";
    example: string;
    isOptional: boolean;
  }[];
}

export interface Catalog {
  datasets: { name: string; description: string; credits: string[] }[];
  shapes: string[];
  levels: string[];
  symmetries: string[];
  gridRules: { name: string; meaning: string }[];
  constraints: RuleForm[];
}

export interface Strategy {
  name: string;
  summary: string;
  options: { key: string; values: string[]; help: string }[];
  reportsSteps: boolean;
}

export interface Generate {
  grid: string;
  rules: string[];
  rating: string | null;
  symmetry: string;
  killer: boolean;
  jigsaw: boolean;
  seed: number;
}

interface OfDocument {
  document: PuzzleDocument;
}

/** For each job: its options, its answer, and what it reports while it works. */
interface Jobs {
  catalog: [object, Catalog, never];
  strategies: [object, { strategies: Strategy[]; vectorLevel: string; maxSteps: number }, never];
  read: [
    { input: Input; index: number },
    { document: PuzzleDocument | null; cause: string | null; count: number; warnings: string[] },
    never,
  ];
  blank: [{ grid: string }, PuzzleDocument, never];
  generate: [Generate, PuzzleDocument, never];
  describe: [OfDocument, Description, never];
  edit: [OfDocument & { edit: Edit }, PuzzleDocument, never];
  play: [OfDocument & { move: Move }, PuzzleDocument, never];
  solve: [OfDocument, Verdict, Verdict];
  rate: [OfDocument, Rating, never];
  hint: [OfDocument, Hint, never];
  explain: [OfDocument & { step: number }, ExplainedStep, never];
  candidates: [OfDocument & { unique: boolean }, Verdict, Verdict];
  count: [OfDocument, Count, Count];
  export: [OfDocument & { format: string; solved: boolean }, { text: string; warnings: string[] }, never];
  trace: [{ plan: TracePlan; step: number }, (TraceFrame | { cause: string })[], never];
  bench: [
    { input: Input; strategies: string[]; limit: number; maxTimeMs: number },
    Timings,
    { strategy: string; done: number; steps: number },
  ];
}

export type Job = keyof Jobs;
export type Options<J extends Job> = Jobs[J][0];
export type Answer<J extends Job> = Jobs[J][1];
export type Progress<J extends Job> = Jobs[J][2];

/** A message to a worker. */
export interface WorkerRequest {
  module: WebAssembly.Module;
  request: string;
  file: Blob | undefined;
}

/** A message from a worker. Progress and answers are JSON. A worker that has crashed is useless. */
export interface Reply {
  kind: "progress" | "answer" | "refusal" | "crash";
  text: string;
}
