// From the arguments of `check` to the request that the command makes of the same options.

import type { OneOrMore, Reader } from "./readers.ts";
import { file, flag, many, onlyKeys, optional, refuse, seconds, text, whole } from "./readers.ts";
import type { AlgebraChoice, Formula, Logic, Question, Request, SourceFile } from "./report.ts";

/** Leaves room under the wasm module's hard limit for the text, the traces and the growth of tables. */
const MOST_MEGABYTES = 500;

type Job = Request & { timeLimitMs: number };
/** Gives its share of the job, also when it is left out. Lists are joined, in the order of the table. */
type Option<Given> = Reader<Given, Partial<Job>>;

const OPTIONS = {
  /** CTL formulas, to check in place of the model's properties. */
  spec: option(many(text), (texts) => ({ properties: formulas("--spec", "ctl", texts) })),
  /** LTL formulas, to check in place of the model's properties. */
  ltl: option(many(text), (texts) => ({ properties: formulas("--ltl", "ltl", texts) })),
  /** Texts with one formula a line, to check in place of the model's properties. */
  specs: option(many(file), (files) => ({ properties: files.map(history) })),
  /** Count only the paths on which each of these holds infinitely often. */
  fair: option(many(text), (fairness) => ({ fairness })),
  /** For a model that names none: a built-in algebra, or a GXL file. The file also answers a link to its name. */
  algebra: option(optional(algebra), (algebra) => ({ algebra })),
  /** Definitions such as `responds(p, q) := AG (p -> AF q);` for the formulas given here. */
  macros: option(optional(file), (macros) => ({ macros })),
  /** For an Ada program, in place of a `.query` file among the model's. */
  predicates: option(optional(file), (predicates) => ({ predicates })),
  /** Weak fairness on each task of an Ada program. */
  fairTasks: option(flag, (fair_tasks) => ({ fair_tasks })),
  /** Skip counterexamples and witnesses. */
  noTrace: option(flag, (skip_traces) => ({ skip_traces })),
  /** Count the reachable states. */
  stats: option(flag, (count_states) => ({ count_states })),
  /** Accept a reachable state that has no successor. */
  allowDeadEnds: option(flag, (allow_dead_ends) => ({ allow_dead_ends })),
  /** Stop after this many seconds, keeping the results so far. */
  timeLimit: option(seconds, (limit) => ({ timeLimitMs: limit * 1000 })),
  /** The most megabytes for decision diagrams: 500 or less. */
  memoryLimit: option(whole(1, MOST_MEGABYTES, MOST_MEGABYTES), (memory_limit_mb) => ({ memory_limit_mb })),
  /** Confirm the results with the second checker. */
  audit: option(flag, (audit) => ({ audit })),
  /** The most states that an audit lists. Beyond that it replays traces and proofs. */
  auditStates: option(whole(0, 2 ** 31 - 1, 4_000_000), (audit_states) => ({ audit_states })),
  /** Find the parts of each property that do not affect its value. */
  vacuity: question("Vacuity"),
  /** Show why each property has its value: `depth` levels, with `width` states for one claim. Both are 3 unless given. */
  proof: option(proof, (questions) => ({ questions })),
  /** Find the rules that a result needs, and the step that seals a failure. */
  blame: question("Blame"),
  /** List the variables and rules that each property depends on. */
  influence: question("Influence"),
  /** Show in a trace only what its property mentions. */
  reduced: question("Reduced"),
  /** Look for all rules that never fire and values never reached, however long it takes. */
  coverage: option(flag, (isOn) => ({ coverage: isOn ? "unlimited" : "glance" })),
};

/** A model's text, a file, or several SMV files. The language follows from a name's extension, else from the text. */
export type Model = OneOrMore<string | SourceFile>;

/** Those of `tertium check`, in camel case. */
export type Options = { [Name in keyof typeof OPTIONS]?: Parameters<(typeof OPTIONS)[Name]>[0] };

export function readArguments(model: Model, options: Options): Job {
  const files = many(file)(model, "model");
  if (files.length === 0) refuse("model", "a text, a file or several files", model);
  onlyKeys(options, "options", Object.keys(OPTIONS));

  const fields: Record<string, unknown> = { files };
  for (const [name, read] of Object.entries(OPTIONS)) {
    for (const [field, share] of Object.entries(read(options[name as keyof Options] as never, name))) {
      fields[field] = Array.isArray(fields[field]) ? fields[field].concat(share) : share;
    }
  }
  if (options.reduced && options.noTrace) throw new TypeError("`reduced` cannot be used with `noTrace`");
  const job = fields as unknown as Job;
  return { ...job, skip_model_properties: job.properties.length > 0 };
}

function option<Given, Read>(read: Reader<Given, Read>, share: (value: Read) => Partial<Job>): Option<Given> {
  return (value, name) => share(read(value, name));
}

function question(asked: Question): Option<boolean | undefined> {
  return option(flag, (isOn) => ({ questions: isOn ? [asked] : [] }));
}

function formulas(origin: string, logic: Logic, texts: string[]): Formula[] {
  return texts.map((text, index) => ({ origin: `${origin} ${index + 1}`, text, logic }));
}

function history({ name, text }: SourceFile): Formula {
  return { origin: name, text, logic: "history" };
}

function algebra(value: string | SourceFile, name: string): AlgebraChoice {
  return typeof value === "string" ? { built_in: value } : { file: file(value, name) };
}

function proof(value: boolean | { depth?: number; width?: number } | undefined, name: string): Question[] {
  if (typeof value !== "object") return flag(value, name) ? proof({}, name) : [];
  onlyKeys(value, name, ["depth", "width"]);
  const depth = whole(1, 64, 3)(value.depth, `${name}.depth`) - 1;
  const width = whole(0, 1_000_000, 3)(value.width, `${name}.width`);
  return [{ Proof: { claim: null, depth, width } }, "Doubts"];
}
