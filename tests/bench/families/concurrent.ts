import { all, any, each, type Family, pairs, upTo } from "./family.ts";

/** Processes with fairness. The last diner is left-handed, so nobody waits for ever on a fork. */
export const diners: Family = {
  name: "diners",
  sizes: [10, 16],
  text: (n) => `
MODULE diner(first, second)
VAR at : {thinking, hungry, holding, eating};
ASSIGN
  init(at) := thinking;
  next(at) := case
    at = thinking : {thinking, hungry};
    at = hungry & !first : holding;
    at = holding & !second : eating;
    at = eating : thinking;
    TRUE : at;
  esac;
  next(first) := case at = hungry : TRUE; at = eating : FALSE; TRUE : first; esac;
  next(second) := case at = holding : TRUE; at = eating : FALSE; TRUE : second; esac;
FAIRNESS running
MODULE main
VAR
${each(n, (i) => `  fork${i} : boolean; d${i} : process diner(${i < n - 1 ? `fork${i}, fork${i + 1}` : `fork0, fork${i}`});`)}
ASSIGN ${each(n, (i) => `init(fork${i}) := FALSE;`, " ")}
SPEC AG !(d0.at = eating & d1.at = eating)
SPEC AG EF d0.at = eating
SPEC AG (d1.at = hungry -> AF d1.at = eating)
SPEC AG (d1.at = hungry -> AF ${any(n, (i) => `d${i}.at = eating`)})`,
};

/** An explicit scheduler variable: Dijkstra's self-stabilising ring of counters, from any start. */
export const stabilising: Family = {
  name: "stabilising",
  sizes: [6, 7],
  text: (n) => `
MODULE main
VAR
  turn : 0..${n - 1};
${each(n, (i) => `  c${i} : 0..${n - 1};`)}
DEFINE
  may0 := c0 = c${n - 1};
${each(n - 1, (i) => `  may${i + 1} := c${i + 1} != c${i};`)}
  legal := count(${each(n, (i) => `may${i}`, ", ")}) = 1;
ASSIGN
  next(c0) := case turn = 0 & may0 : (c0 + 1) mod ${n}; TRUE : c0; esac;
${each(n - 1, (i) => `  next(c${i + 1}) := case turn = ${i + 1} & may${i + 1} : c${i}; TRUE : c${i + 1}; esac;`)}
${each(n, (i) => `FAIRNESS turn = ${i}`)}
SPEC AF legal
SPEC AG (legal -> AX legal)
SPEC AG AF may0`,
};

/** One large disjunctive TRANS: parts move down a line of stations with buffers, and may need rework. */
export const line: Family = {
  name: "line",
  sizes: [6, 7],
  text(n) {
    const names = upTo(n).flatMap((i) => [`queue${i}`, `station${i}`]);
    const move = (guard: string, changes: Record<string, string>) =>
      `(${guard} & ${names.map((name) => `next(${name}) = ${changes[name] ?? name}`).join(" & ")})`;
    const moves = upTo(n).flatMap((i) => {
      const [queue, station, after] = [`queue${i}`, `station${i}`, `queue${(i + 1) % n}`];
      return [
        move(`${station} = idle & ${queue} > 0`, { [station]: "busy", [queue]: `${queue} - 1` }),
        move(`${station} = busy`, { [station]: "done" }),
        move(`${station} = busy`, { [station]: "rework" }),
        move(`${station} = rework`, { [station]: "busy" }),
        move(`${station} = done & ${after} < 3`, { [station]: "idle", [after]: `${after} + 1` }),
      ];
    });
    return `
MODULE main
VAR ${each(n, (i) => `queue${i} : 0..3; station${i} : {idle, busy, rework, done};`)}
INIT ${all(n, (i) => `queue${i} = ${i % 2 === 0 ? 3 : 0} & station${i} = idle`)}
TRANS ${moves.join("\n| ")}
SPEC AG EF (queue0 = 3 & station0 = idle)
SPEC EF ${all(n, (i) => `station${i} = rework`)}
INVARSPEC !${all(n, (i) => `queue${i} = 3`)}`;
  },
};

/** LTL, past operators too, on a round-robin arbiter with clients that hold a request until it is granted. */
export const arbiter: Family = {
  name: "arbiter",
  sizes: [12, 20],
  text: (n) => `
MODULE client(granted)
VAR at : {idle, waiting, using};
ASSIGN
  init(at) := idle;
  next(at) := case
    at = idle : {idle, waiting};
    at = waiting & granted : using;
    at = using : {using, idle};
    TRUE : at;
  esac;
FAIRNESS at != using
MODULE main
VAR
  token : 0..${n - 1};
${each(n, (i) => `  c${i} : client(token = ${i});`)}
ASSIGN
  init(token) := 0;
  next(token) := ${any(n, (i) => `token = ${i} & c${i}.at != idle`)} ? token : (token + 1) mod ${n};
LTLSPEC G !(${pairs(n)
    .map(([i, j]) => `c${i}.at = using & c${j}.at = using`)
    .join(" | ")})
LTLSPEC G (c1.at = waiting -> F c1.at = using)
LTLSPEC G (c2.at = using -> Y (c2.at != idle S token = 2))
LTLSPEC (G F c0.at = waiting & G F c3.at = waiting) -> G F (c0.at = using & F c3.at = using)
LTLSPEC G ((c1.at = waiting & c2.at = waiting) -> (c2.at != using U c1.at = using))`,
};

/** A student's model: two lifts that share the calls of a building. */
export const lifts: Family = {
  name: "lifts",
  sizes: [4, 5],
  text: (n) => `
MODULE lift(call)
VAR floor : 0..${n - 1}; up : boolean; open : boolean; button : array 0..${n - 1} of boolean;
DEFINE
  here := button[floor] | call[floor];
  above := ${any(n, (i) => `floor < ${i} & (button[${i}] | call[${i}])`)};
  below := ${any(n, (i) => `floor > ${i} & (button[${i}] | call[${i}])`)};
ASSIGN
  init(floor) := 0; init(up) := TRUE; init(open) := FALSE;
  next(open) := here & !open;
  next(up) := case up & !above & below : FALSE; !up & !below & above : TRUE; TRUE : up; esac;
  next(floor) := case
    here & !open : floor;
    up & above : floor + 1;
    !up & below : floor - 1;
    TRUE : floor;
  esac;
${each(n, (i) => `  init(button[${i}]) := FALSE; next(button[${i}]) := case floor = ${i} & open : FALSE; button[${i}] : TRUE; TRUE : {TRUE, FALSE}; esac;`)}
MODULE main
VAR call : array 0..${n - 1} of boolean; a : lift(call); b : lift(call);
ASSIGN
${each(n, (i) => `  init(call[${i}]) := FALSE; next(call[${i}]) := case a.floor = ${i} & a.open | b.floor = ${i} & b.open : FALSE; call[${i}] : TRUE; TRUE : {TRUE, FALSE}; esac;`)}
SPEC AG (call[${n - 1}] -> AF !call[${n - 1}])
SPEC AG (a.button[1] -> AF (a.floor = 1 & a.open))
SPEC AG EF (a.floor = 0 & b.floor = 0)`,
};
