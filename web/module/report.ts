// Written by ./x module, from engine/report/src. Do not edit it.

export type Report = {
  format: number;
  language: Language | null;
  algebra: string | null;
  /** Whether the model named or implied its algebra, so that the request's choice did not apply. */
  algebra_from_model: boolean;
  lattice: Lattice | null;
  /** Whether a state that is not final and has no successor is reachable. `null` if not known. */
  dead_end: boolean | null;
  dead_ends_allowed: boolean;
  dead_end_trace: Trace | null;
  /** The number of reachable states, in decimal, if the request asked for it. */
  reachable: string | null;
  /** The limit that ended the run early. */
  limit: Limit | null;
  /** With an error among these, the input is refused and there are no properties. */
  diagnostics: Diagnostic[];
  properties: Property[];
  /** If the request asked for one, and the model could be read. */
  audit?: Audit;
  /** One for each task of an Ada program. */
  automata?: Automaton[];
  /** The names of those that an Ada program's formulas can use. */
  predicates?: string[];
  /** Where an Ada program's `.query` file asks for weak fairness on its tasks. */
  weak_fairness?: Location;
};

/** A model and what to find out about it. */
export type Request = {
  /** One file, several SMV files that form one model, TLA+ modules with their configuration, or an Ada program with its predicates. */
  files: SourceFile[];
  /** The algebra for a model that names none. */
  algebra: AlgebraChoice | null;
  /** Checked after the model's own properties. */
  properties: Formula[];
  skip_model_properties: boolean;
  /** Added to the model's own fairness constraints. */
  fairness: string[];
  /** Definitions such as `both(a, b) := a & b`, which properties and added constraints may use. */
  macros: SourceFile | null;
  /** For an Ada program, in place of its `.query` file. */
  predicates: SourceFile | null;
  /** Whether the model has the predicates that no formula uses too. */
  keep_predicates: boolean;
  /** Weak fairness on each task of an Ada program. */
  fair_tasks: boolean;
  allow_dead_ends: boolean;
  skip_traces: boolean;
  count_states: boolean;
  /** Asked of every property once the traces are found. The replies become part of the report. */
  questions: Question[];
  /** How long to look for rules that never fire and values that are never reached. */
  coverage: Effort;
  /** Whether to confirm the results with the second checker. */
  audit: boolean;
  /** The most states that it lists, if not four million. */
  audit_states: number | null;
  memory_limit_mb: number | null;
};

export type Language =
  | "gclang"
  | "smv"
  | "xml"
  | "tla"
  | "ada";

/** An algebra, in the form that a Hasse diagram needs. Numbers are indices into `values`. */
export type Lattice = {
  /** Each value comes after all that are below it, so bottom is first and top is last. */
  values: string[];
  /** Pairs of a value and one directly above it. */
  covers: [number, number][];
  negation: number[];
};

/** A path through the model, which may end in a loop. */
export type Trace = {
  role: TraceRole;
  /** One sentence on what the path shows. */
  caption: string;
  states: State[];
  /** Step `i` leaves state `i`. With a loop there are as many steps as states, and otherwise one fewer. */
  steps: Step[];
  /** The index of the state that follows the last one. */
  loop: number | null;
  remarks: Remark[];
  /** In a reduced trace, the index that each state has in the full one. Step `i` is then the last of those that lie between two states, and the others change nothing that is shown. */
  positions?: number[];
};

export type Limit =
  | "time"
  | "memory";

export type Diagnostic = {
  severity: Severity;
  message: string;
  hints: string[];
  related?: Related[];
  fixes?: Fix[];
  trace?: Trace;
} & Partial<Location>;

export type Property = {
  kind: PropertyKind;
  name: string | null;
  text: string;
  /** The SMV instance whose names the text uses, unless that is `main`. */
  instance: string | null;
  location: Location;
  /** The name of an algebra value; for `compute` a number, `infinity` or `undefined`. */
  value: string | null;
  verdict: Verdict;
  /** One sentence on what the result means. */
  summary: string;
  /** Further sentences, such as why a pass is unfounded. */
  notes: string[];
  /** Whether this is a puzzle, `!EF goal`, and the trace solves it. Such a failure is no defect. */
  goal_reached: boolean;
  trace?: Trace;
  /** A value between top and bottom, or a join of incomparable ones, can need several paths. */
  more_traces?: Trace[];
  /** Whether the property is marked as one that must not hold. */
  expected_to_fail: boolean;
  /** For a query that is answered. */
  solutions?: Solution[];
  /** For each solution, the query with it filled in. Empty if the query uses an instance's own names. */
  solved?: string[];
  /** The texts of the parts in `vacuity`. */
  vacuous?: string[];
  /** This and the rest are there if the request asked for them. */
  vacuity?: Vacuity;
  proof?: Proof;
  doubts?: Doubt[];
  blame?: Blame;
  influence?: Influence;
  /** Whether the second checker confirms the value and the verdict. */
  audit?: Agreement;
  audit_method?: Method;
  /** A sentence or two on how they were confirmed, or why they were not. */
  audit_note?: string;
  /** Whether the symbolic checker, by other fixpoints, gives the negation the opposite value in every state. */
  audit_negation?: Agreement;
};

export type Audit = {
  /** How many states it listed, if it could list them all. */
  states: number | null;
  /** One sentence on which method it used, and why. */
  summary: string;
  /** One sentence on what it shares with the symbolic checker, and so cannot confirm. */
  shared: string;
  /** On the model itself. Each property has its own. */
  findings: Finding[];
};

export type Automaton = {
  /** A state gives the name of a place under this name. */
  task: string;
  /** It starts at the first. */
  places: Station[];
  arcs: Arc[];
};

/** Lines and columns count from 1, columns in Unicode scalar values. The end is exclusive. */
export type Location = {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
};

export type SourceFile = {
  name: string;
  text: string;
};

export type AlgebraChoice =
  | { built_in: string }
  /** An algebra in XChek's GXL format. */
  | { file: SourceFile };

/** A property given beside the model. */
export type Formula = {
  /** What a diagnostic names as its file. */
  origin: string;
  text: string;
  logic: Logic;
};

/** Asked of a session, about one property that has its result. */
export type Question =
  | { Proof: {
    /** Absent for the property as a whole. */
    claim: Claim | null;
    /** The most successors or states of a path that one reason lists. */
    width: number;
    /** How many levels of premises come with their own proofs. */
    depth: number;
  } }
  | "Doubts"
  | "Vacuity"
  | "Blame"
  | "Influence"
  | "Reduced";

export type Effort =
  /** A small share of what the check took. */
  | "glance"
  /** Some tenths of a second. */
  | "look"
  | "unlimited";

export type TraceRole =
  | "counterexample"
  | "witness"
  | "dead_end"
  | "undefined_value"
  | "simulation";

/** Values by name, in the order of their declarations. */
export type State = { [name: string]: Scalar };

export type Step = {
  /** The rule that fired or the process that ran, if the model has such things. */
  rule: string | null;
  location: Location | null;
  /** The name of an algebra value. */
  weight: string;
  inputs: State;
  /** Whether the path only stays where it is, at a dead end. */
  stays: boolean;
  /** In an Ada program, what each task does. A caller comes before its acceptor. */
  parts?: Part[];
  rendezvous?: Rendezvous;
};

/** A few words on one state, such as "`y1` is T". */
export type Remark = {
  state: number;
  text: string;
};

export type Severity =
  | "error"
  | "warning"
  | "note";

/** A second place that a diagnostic is about. */
export type Related = {
  message: string;
} & Location;

/** An edit that would probably mend what a diagnostic is about. */
export type Fix = {
  /** What a button says. */
  title: string;
  /** The text to replace, which may be empty. */
  location: Location;
  replacement: string;
};

export type PropertyKind =
  | "ctl"
  | "ltl"
  | "invar"
  | "compute"
  | "query"
  | "psl";

export type Verdict =
  | "holds"
  | "fails"
  /** The value lies between top and bottom. */
  | "partial"
  /** The value is top, but only because the paths that could refute it do not count. */
  | "unfounded"
  | "answered"
  | "unknown";

/** One way to make a query hold: a formula for each placeholder, by its name without the `?`. */
export type Solution = { [name: string]: Filling };

export type Vacuity = {
  /** One sentence. */
  summary: string;
  /** The largest subformulas that can each be replaced by anything, with no effect on the value. */
  parts: Excerpt[];
  /** If there are none: a path on which the property has something to do. */
  witness: Trace | null;
};

/** Why a statement is true. Each premise is a statement that can be proved in turn. */
export type Proof = {
  statement: Statement;
  /** Together they give both bounds of the value. One that holds of any value is left out. */
  reasons: Reason[];
};

/** A label or transition whose value lies between top and bottom, and puts the property's there too. */
export type Doubt = {
  /** Such as "`ready` is M" or "the step of `retry` has the weight M". */
  text: string;
  value: string;
  location: Location | null;
  state: State;
  /** For a transition, the step and the state that it leads to. */
  transition: [Step, State] | null;
};

export type Blame = {
  /** All of the below, in sentences. */
  summary: string[];
  /** The rules that every violating path needs. Absent if there is no such path. */
  violating: Rule[] | null;
  /** Likewise for the paths that satisfy the property. */
  satisfying: Rule[] | null;
  /** The first state of the property's `trace` from which the failure cannot be avoided. */
  unavoidable_from: number | null;
};

/** What a property reads, the rules that set those variables, what they read, and so on. */
export type Influence = {
  variables: string[];
  rules: Rule[];
};

export type Agreement =
  | "agrees"
  | "unconfirmed"
  /** An internal error: one of the checkers is wrong. The result is withdrawn. */
  | "disagrees";

export type Method =
  /** It worked the result out anew, from a list of the states. */
  | "states"
  /** It replayed a trace that leaves no other result. */
  | "trace"
  /** It replayed the whole proof. */
  | "proof";

export type Finding = {
  subject: Subject;
  audit: Agreement;
  method: Method | null;
  /** One sentence on how it was confirmed, or why it was not. */
  note: string;
};

/** Where a task can be between two steps. */
export type Station = {
  name: string;
  /** The statement that comes next. */
  location: Location;
  /** Whether the task has completed here, or has a `terminate` alternative. */
  may_end: boolean;
};

export type Arc = {
  from: number;
  to: number;
  label: string;
  /** Whether it is taken together with another task. */
  is_joint: boolean;
};

export type Logic =
  | "ctl"
  | "ltl"
  /** LTL if the formula has an LTL operator, and otherwise CTL. */
  | "either"
  /** An XChek history: one formula a line, each read as `Either`. */
  | "history";

/** Names a node of a proof. It means the same to every session of one request. */
export type Claim = {
  topic: Topic;
  state: State;
};

export type Scalar =
  | boolean
  | number
  /** A symbol, an algebra value, or a number too large for JavaScript to hold exactly. */
  | string;

/** One task's share of a step. */
export type Part = {
  task: string;
  location: Location;
  text: string;
};

export type Rendezvous = {
  entry: string;
  phase: Phase;
};

export type Filling = {
  formula: string;
  /** Exactly those that meet the formula. */
  valuations: State[];
};

/** A part of a property. */
export type Excerpt = {
  text: string;
  /** Where it starts in the property's `text`, in UTF-8 bytes. */
  offset: number;
  location: Location;
};

/** That something has a value. */
export type Statement = {
  /** Absent for the property as a whole. */
  claim: Claim | null;
  /** The name of an algebra value. */
  value: string;
  /** Such as "`AF y1` is false". It leaves out "in this state". */
  text: string;
  /** Where the subformula is written. */
  location: Location | null;
};

export type Reason = {
  bound: Bound;
  /** The algebra value that is the bound. */
  value: string;
  /** One sentence. */
  text: string;
  /** It starts in the claim's state, or for the whole property in an initial state. */
  path?: Trace;
  /** For LTL and for invariants on steps: each subformula along the path, in the order of their numbers. */
  timeline?: TimelineRow[];
  premises: Premise[];
  /** How many states the question's width left out of the premises, in decimal. */
  more?: string;
};

/** A rule, a process, an arm of a `case`, an alternative in `TRANS` or an edge. */
export type Rule = {
  name: string;
  location: Location;
};

export type Subject =
  /** Whether the model reaches one, and is refused for it. */
  | "undefined_value"
  | "dead_end"
  | "reachable";

export type Topic =
  /** A subformula, by its place in a walk from the whole formula, which is 0, to its operands from left to right. A bounded operator has `elapsed` of its steps behind it. */
  | { part: {
    part: number;
    elapsed: number;
  } }
  /** A path that counts starts here: `EG true`. */
  | "fair_path"
  /** An invariant holds from here on, on every path. */
  | "always";

/** An `accept` with a body takes a step to start and another to end. */
export type Phase =
  | "whole"
  | "start"
  | "end";

export type Bound =
  | "at_least"
  | "at_most"
  | "exactly";

export type TimelineRow = {
  text: string;
  /** How many operators enclose it. */
  depth: number;
  /** For each state of the path, the name of an algebra value, or nothing where it is undefined. */
  values: (string | null)[];
  /** For an atom, the states in which its value causes that of the whole formula. */
  causes: number[];
};

export type Premise = {
  place: Place;
  statement: Statement;
  /** Present as deep as the question asked. */
  proof?: Proof;
};

/** How a premise's state is related to that of the conclusion. */
export type Place =
  | "same"
  | "initial"
  /** The weight is that of the whole transition, and the rest is one of its steps. */
  | { successor: Step }
  /** An index into the states of the reason's path. */
  | { on_path: number };
