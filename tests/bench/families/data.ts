import { all, each, type Family, pairs } from "./family.ts";

/** Synchronous hardware with words: a two-stage pipeline with forwarding, against its plain version. */
export const pipeline: Family = {
  name: "pipeline",
  sizes: [3, 4],
  text: (n) => `
MODULE alu(op, a, b)
DEFINE out := case op = add : a + b; op = flip : a xor b; op = mask : a & b; TRUE : !a; esac;
MODULE main
IVAR op : {add, flip, mask, invert}; left : 0..2; right : 0..2; target : 0..2;
VAR
  plain : array 0..2 of unsigned word[${n}];
  file : array 0..2 of unsigned word[${n}];
  result : unsigned word[${n}];
  pending : 0..3;
  expected : alu(op, plain[left], plain[right]);
  actual : alu(op, pending = left ? result : file[left], pending = right ? result : file[right]);
ASSIGN
  init(pending) := 3; next(pending) := target; next(result) := actual.out;
${each(3, (i) => `  init(file[${i}]) := plain[${i}]; next(file[${i}]) := pending = ${i} ? result : file[${i}]; next(plain[${i}]) := target = ${i} ? expected.out : plain[${i}];`)}
INVARSPEC ${all(3, (i) => `plain[${i}] = (pending = ${i} ? result : file[${i}])`)}`,
};

/** Arithmetic on wide ranges: transfers between three accounts keep the total. */
export const accounts: Family = {
  name: "accounts",
  sizes: [60, 100],
  text: (n) => `
MODULE main
IVAR amount : 1..${Math.ceil(n / 4)}; payer : 0..2;
VAR ${each(3, (i) => `balance${i} : 0..${n};`, " ")}
DEFINE ${each(3, (i) => `pays${i} := payer = ${i} & amount <= balance${i} & balance${(i + 1) % 3} + amount <= ${n};`)}
ASSIGN
${each(3, (i) => `  init(balance${i}) := ${Math.floor(n / 2)}; next(balance${i}) := case pays${i} : balance${i} - amount; pays${(i + 2) % 3} : balance${i} + amount; TRUE : balance${i}; esac;`)}
INVARSPEC balance0 + balance1 + balance2 = ${3 * Math.floor(n / 2)}
SPEC AG EF (balance0 = balance1 & balance1 = balance2)
SPEC AG balance2 < ${n}`,
};

/** Arrays with variable indices: a ring buffer delivers a marked item unchanged. */
export const buffer: Family = {
  name: "buffer",
  sizes: [6, 8],
  text: (n) => `
MODULE main
IVAR op : {put, take, mark}; item : 0..3;
VAR
  slot : array 0..${n - 1} of 0..3;
  head : 0..${n - 1}; tail : 0..${n - 1}; used : 0..${n};
  ahead : 0..${n}; marked : 0..3;
DEFINE puts := op != take & used < ${n}; takes := op = take & used > 0; marks := puts & op = mark & ahead = 0;
ASSIGN
  init(head) := 0; init(tail) := 0; init(used) := 0; init(ahead) := 0; init(marked) := 0;
  next(head) := takes ? (head + 1) mod ${n} : head;
  next(tail) := puts ? (tail + 1) mod ${n} : tail;
  next(used) := case puts : used + 1; takes : used - 1; TRUE : used; esac;
  next(ahead) := case marks : used + 1; takes & ahead > 0 : ahead - 1; TRUE : ahead; esac;
  next(marked) := marks ? item : marked;
${each(n, (i) => `  init(slot[${i}]) := 0; next(slot[${i}]) := puts & tail = ${i} ? item : slot[${i}];`)}
INVARSPEC ahead = 1 -> slot[head] = marked
SPEC AG EF used = 0
SPEC AG (used = ${n} -> head = tail)`,
};

/** A puzzle with a long shortest path: the towers of Hanoi. */
export const hanoi: Family = {
  name: "hanoi",
  sizes: [10, 12],
  text: (n) => `
MODULE main
IVAR disc : 0..${n - 1}; to : 0..2;
VAR ${each(n, (i) => `peg${i} : 0..2;`, " ")}
ASSIGN
${each(n, (i) => `  init(peg${i}) := 0; next(peg${i}) := disc = ${i} ${each(i, (j) => `& peg${j} != peg${i} & peg${j} != to`, " ")} ? to : peg${i};`)}
SPEC !EF ${all(n, (i) => `peg${i} = 2`)}`,
};

/** Variables declared in a poor order: two delay lines with one source, and their comparators. */
export const mirrors: Family = {
  name: "mirrors",
  sizes: [40, 60],
  text: (n) => `
MODULE main
IVAR source : boolean; shift : boolean;
VAR
${["upper", "lower", "differs"].map((row) => each(n, (i) => `${row}${i} : boolean;`, " ")).join("\n")}
ASSIGN
${each(n, (i) => `  init(upper${i}) := FALSE; next(upper${i}) := shift ? ${i ? `upper${i - 1}` : "source"} : upper${i};`)}
${each(n, (i) => `  init(lower${i}) := TRUE; next(lower${i}) := shift ? ${i ? `lower${i - 1}` : "!source"} : lower${i};`)}
${each(n, (i) => `  init(differs${i}) := TRUE; next(differs${i}) := upper${i} xor lower${i};`)}
SPEC AG ${all(n, (i) => `differs${i}`)}
SPEC AG EF ${all(n, (i) => `upper${i}`)}`,
};

/** A logic puzzle with large enumerations: queens that do not attack each other. */
export const queens: Family = {
  name: "queens",
  sizes: [9, 10],
  text: (n) => `
MODULE main
FROZENVAR ${each(n, (i) => `row${i} : 1..${n};`, " ")}
INVARSPEC !(${pairs(n)
    .map(([i, j]) => `row${i} != row${j} & row${i} + ${j - i} != row${j} & row${i} - ${j - i} != row${j}`)
    .join("\n& ")})`,
};
