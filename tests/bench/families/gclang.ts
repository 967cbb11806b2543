import { all, each, type Family, upTo } from "./family.ts";

/** Philosophers who all take the left fork first, and so can all starve. */
export const philosophers: Family = {
  name: "philosophers",
  sizes: [24, 200],
  extension: "gc",
  text: (n) => `
NAME philosophers
VAR ${each(n, (i) => `p${i} : {think, hungry, left, eat}; f${i} : boolean;`)}
INIT ${all(n, (i) => `p${i} = think & !f${i}`)}
RULES
${each(n, (i) => {
  const [p, own, other] = [`p${i}`, `f${i}`, `f${(i + 1) % n}`];
  return `  ${p} = think : ${p} := hungry || skip
  ${p} = hungry & !${own} : ${own} := true; ${p} := left
  ${p} = left & !${other} : ${other} := true; ${p} := eat
  ${p} = left & ${other} : skip
  ${p} = eat : ${own} := false; ${other} := false; ${p} := think`;
})}
SPEC AG !(p0 = eat & p1 = eat)
SPEC AG EF p0 = eat
SPEC AG (p0 = hungry -> AF p0 = eat)`,
};

/** Peterson's filter lock. */
export const filter: Family = {
  name: "filter",
  sizes: [5],
  extension: "gc",
  text(n) {
    const critical = (i: number) => `(level${i} = ${n - 1} & !waits${i})`;
    const othersBelow = (i: number, level: number) =>
      all(n, (j) => (j === i ? "true" : `level${j} < ${level}`));
    const rules = upTo(n).flatMap((i) => [
      ...upTo(n - 1).flatMap((below) => [
        `level${i} = ${below} & !waits${i} : level${i} := ${below + 1}; victim${below + 1} := ${i}; waits${i} := true`,
        `level${i} = ${below + 1} & waits${i} & (victim${below + 1} != ${i} | ${othersBelow(i, below + 1)}) : waits${i} := false`,
      ]),
      `${critical(i)} : level${i} := 0`,
    ]);
    return `
NAME filter
VAR ${each(n - 1, (k) => `victim${k + 1} : 0..${n - 1};`)} ${each(n, (i) => `level${i} : 0..${n - 1}; waits${i} : boolean;`)}
INIT ${all(n - 1, (k) => `victim${k + 1} = 0`)} & ${all(n, (i) => `level${i} = 0 & !waits${i}`)}
RULES ${rules.join("\n")}
SPEC AG !(${critical(0)} & ${critical(1)})
SPEC AG EF ${critical(0)}
SPEC AG (waits0 -> AF ${critical(0)})`;
  },
};

/**
 * Workers on a ring pass jobs along. In the nine-valued version, the rules' weights and the labels differ
 * in each of the algebra's four slices; in the two-valued one they are all true.
 */
export function workers(algebra: "2" | "3x3"): Family {
  const value = (index: number) =>
    algebra === "2" ? "true" : ["TT", "TM", "MT", "MM", "TF", "FT", "TT"][index % 7];
  return {
    name: `workers-${algebra}`,
    sizes: [48],
    extension: "gc",
    text: (n) => `
NAME workers
ALGEBRA ${algebra}
VAR ${each(n, (i) => `at${i} : {idle, busy, broken, done}; jobs${i} : 0..3;`)}
INIT ${all(n, (i) => `at${i} = idle & jobs${i} = ${i % 2}`)}
RULES
${each(n, (i) => {
  const [at, jobs, after] = [`at${i}`, `jobs${i}`, `jobs${(i + 1) % n}`];
  return `  ${at} = idle & ${jobs} > 0 : ${jobs} := ${jobs} - 1; ${at} := busy
  ${at} = busy : ${at} := done
  ${at} = busy & ${value(i)} : ${at} := broken
  ${at} = broken & ${value(i + 3)} : ${at} := busy
  ${at} = broken : skip
  ${at} = done & ${after} < 3 : ${after} := ${after} + 1; ${at} := idle`;
})}
SPEC AG EF (at0 = done & ${value(1)} | at1 = broken & ${value(2)})
SPEC AG (at2 = broken & ${value(4)} -> EF at2 = done)
SPEC E[at3 != broken | ${value(5)} U jobs0 = 3 & jobs1 = 3]`,
  };
}

/** Three counters whose 4,096 valuations are reached in an irregular order, and a query over them. */
export const query: Family = {
  name: "query",
  sizes: [4096],
  extension: "gc",
  text(valuations) {
    const top = Math.round(Math.cbrt(valuations)) - 1;
    return `
NAME query
VAR a : 0..${top}; b : 0..${top}; c : 0..${top}; phase : 0..7;
INIT a = 0 & b = 0 & c = 0 & phase = 0
RULES
  a < ${top} & (a + c) mod 7 != 5 : a := a + 1
  b < ${top} & b < a + 3 : b := b + 1
  c < ${top} & (a + b + c) mod 5 != 1 : c := c + 1
  true : phase := (phase + 1) mod 8
SPEC AG ?x{a, b, c}`;
  },
};
