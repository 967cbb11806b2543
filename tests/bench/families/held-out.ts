// The checker's heuristics are not tuned on these. Their sizes were chosen from NuSMV's times alone.

import { all, any, each, type Family, upTo } from "./family.ts";

/** Processes with fairness: Chang and Roberts' election on a ring of one-place channels. */
const election: Family = {
  name: "election",
  sizes: [6, 8],
  text: (n) => `
MODULE node(id, inbox, outbox)
VAR at : {asleep, standing, beaten, elected};
DEFINE
  sends := at = asleep & outbox = 0;
  passes := at != asleep & inbox > id & outbox = 0;
  drops := at != asleep & inbox != 0 & inbox <= id;
ASSIGN
  init(at) := asleep;
  next(at) := case sends : standing; passes : beaten; drops & inbox = id : elected; TRUE : at; esac;
  next(outbox) := case sends : id; passes : inbox; TRUE : outbox; esac;
  next(inbox) := passes | drops ? 0 : inbox;
FAIRNESS running
MODULE main
VAR
${each(n, (i) => `  link${i} : 0..${n}; n${i} : process node(${n - i}, link${i}, link${(i + 1) % n});`)}
ASSIGN ${each(n, (i) => `init(link${i}) := 0;`, " ")}
SPEC AG count(${each(n, (i) => `n${i}.at = elected`, ", ")}) <= 1
SPEC AG EF n0.at = elected
SPEC AF n0.at = elected`,
};

/** A scheduler input and LTL: readers and writers that share a counter and a lock. */
const readers: Family = {
  name: "readers",
  sizes: [10, 16],
  text: (n) => `
MODULE user(mine, reading, locked)
VAR at : {idle, to_read, to_write, reads, writes};
DEFINE
  joins := mine & at = to_read & !locked;
  leaves := mine & at = reads;
  locks := mine & at = to_write & !locked & reading = 0;
  unlocks := mine & at = writes;
ASSIGN
  init(at) := idle;
  next(at) := case
    mine & at = idle : {idle, to_read, to_write};
    joins : reads;
    locks : writes;
    leaves | unlocks : idle;
    TRUE : at;
  esac;
FAIRNESS mine
MODULE main
IVAR who : 0..${n - 1};
VAR reading : 0..${n}; locked : boolean;
${each(n, (i) => `  u${i} : user(who = ${i}, reading, locked);`)}
ASSIGN
  init(reading) := 0; init(locked) := FALSE;
  next(reading) := case
    reading < ${n} & ${any(n, (i) => `u${i}.joins`)} : reading + 1;
    reading > 0 & ${any(n, (i) => `u${i}.leaves`)} : reading - 1;
    TRUE : reading;
  esac;
  next(locked) := ${any(n, (i) => `u${i}.locks`)} | locked & !${any(n, (i) => `u${i}.unlocks`)};
LTLSPEC G (u0.at = writes -> ${all(n, (i) => `u${i}.at != reads`)})
LTLSPEC G (u1.at = to_write -> F u1.at = writes)
LTLSPEC G (u2.at = reads -> (!locked U u2.at = idle))`,
};

/** Arrays with variable indices: bubble sort, from any contents. */
const sorting: Family = {
  name: "sorting",
  sizes: [6, 8],
  text: (n) => `
MODULE main
VAR a : array 0..${n - 1} of 0..7; i : 0..${n - 2}; swapped : boolean; done : boolean;
DEFINE swap := !done & a[i] > a[i + 1]; last := i = ${n - 2};
ASSIGN
  init(i) := 0; init(swapped) := FALSE; init(done) := FALSE;
  next(i) := last ? 0 : i + 1;
  next(swapped) := !last & (swapped | swap);
  next(done) := done | last & !swapped & !swap;
${each(n, (k) => `  next(a[${k}]) := case ${k < n - 1 ? `swap & i = ${k} : a[${k + 1}];` : ""} ${k ? `swap & i = ${k - 1} : a[${k - 1}];` : ""} TRUE : a[${k}]; esac;`)}
SPEC AF done
SPEC AG (done -> ${all(n - 1, (k) => `a[${k}] <= a[${k + 1}]`)})`,
};

/** A puzzle as one disjunctive TRANS: two rows of frogs change sides by steps and jumps. */
const frogs: Family = {
  name: "frogs",
  sizes: [5, 6],
  text(n) {
    const stones = 2 * n + 1;
    const hop = (from: number, to: number) =>
      `(s${from} != none & s${to} = none & ${all(stones, (i) => `next(s${i}) = ${i === from ? "none" : `s${i === to ? from : i}`}`)})`;
    const hops = upTo(stones).flatMap((from) =>
      [from - 2, from - 1, from + 1, from + 2]
        .filter((to) => to >= 0 && to < stones)
        .map((to) => hop(from, to)),
    );
    const sides = (left: string, right: string) =>
      all(stones, (i) => `s${i} = ${i < n ? left : i > n ? right : "none"}`);
    return `
MODULE main
VAR ${each(stones, (i) => `s${i} : {green, brown, none};`, " ")}
INIT ${sides("green", "brown")}
TRANS ${hops.join("\n| ")}
SPEC !EF ${sides("brown", "green")}`;
  },
};

/** Synchronous hardware with words: a restoring divider, one quotient bit a cycle. */
const divider: Family = {
  name: "divider",
  sizes: [6, 7],
  text: (n) => `
MODULE main
FROZENVAR dividend : unsigned word[${n}]; divisor : unsigned word[${n}];
VAR quotient : unsigned word[${n}]; rest : unsigned word[${n}]; cycle : 0..${n};
DEFINE
  trial := rest :: quotient[${n - 1}:${n - 1}];
  fits := trial >= extend(divisor, 1);
  busy := cycle < ${n};
ASSIGN
  init(quotient) := dividend; init(rest) := 0ud${n}_0; init(cycle) := 0;
  next(cycle) := busy ? cycle + 1 : cycle;
  next(quotient) := busy ? quotient[${n - 2}:0] :: word1(fits) : quotient;
  next(rest) := busy ? (fits ? trial - extend(divisor, 1) : trial)[${n - 1}:0] : rest;
INVARSPEC !busy & divisor != 0ud${n}_0 -> rest < divisor & quotient * divisor + rest = dividend
SPEC AF !busy`,
};

/** Variables declared by kind and not by place: trains on a circular track, with signals and timers. */
const railway: Family = {
  name: "railway",
  sizes: [9, 12],
  text: (n) => `
MODULE main
VAR
${each(n, (i) => `occupied${i} : boolean;`, " ")}
${each(n, (i) => `signal${i} : {red, amber, green};`, " ")}
${each(n, (i) => `dwell${i} : 0..2;`, " ")}
${each(n, (i) => `ready${i} : boolean;`, " ")}
DEFINE ${each(n, (i) => `leaves${i} := occupied${i} & signal${i} = green & dwell${i} = 2 & ready${i};`)}
ASSIGN
${each(n, (i) => {
  const [before, after] = [(i + n - 1) % n, (i + 1) % n];
  return `  init(occupied${i}) := ${i % 3 === 0 ? "TRUE" : "FALSE"}; init(signal${i}) := red; init(dwell${i}) := 0;
  next(occupied${i}) := occupied${i} & !leaves${i} | leaves${before};
  next(signal${i}) := case occupied${after} | leaves${i} : red; signal${i} = red : amber; TRUE : green; esac;
  next(dwell${i}) := case !occupied${i} | leaves${i} : 0; dwell${i} < 2 : dwell${i} + 1; TRUE : 2; esac;`;
})}
${each(n, (i) => `FAIRNESS ready${i}`)}
SPEC AG ${all(n, (i) => `!(leaves${i} & occupied${(i + 1) % n})`)}
SPEC AG AF occupied1`,
};

export const heldOut = [election, readers, sorting, frogs, divider, railway];
