import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fastestOf, type Run, runOnce } from "./process.ts";

export interface Peer extends Run {
  flags: string[];
}

/** The models in a folder named `deadlock` exist for the search for a dead end, which takes `-ctt`. */
function settings(file: string): string[][] {
  const order = file.replace(/\.smv$/, ".ord");
  const ordered = existsSync(order) ? [["-i", order]] : [];
  if (basename(dirname(file)) === "deadlock") return [["-ctt", ...ordered.flat()]];
  return [...ordered, ["-dynamic", "-coi"], []];
}

/** The fastest of NuSMV's settings, without counterexamples. Undefined if it refuses the model. */
export async function bestOfNuSMV(nusmv: string, file: string, limit: number): Promise<Peer | undefined> {
  let best: Peer = { seconds: Infinity, status: null, output: "", flags: [] };
  for (const flags of settings(file)) {
    const run = await fastestOf(() =>
      runOnce([nusmv, "-dcx", ...flags, file], Math.min(limit, best.seconds + 0.05)),
    );
    if (run.status === 1) return undefined;
    if (run.status === 0 && run.seconds < best.seconds) best = { ...run, flags };
  }
  return best;
}

const kinds: Record<string, string> = { CTL: "ctl", LTL: "ltl", Invar: "invar", Quantitative: "compute" };

/** Each property's kind and value. A batch run prints them in an order of its own, so this asks by index. */
export async function valuesOfNuSMV(
  nusmv: string,
  file: string,
  peer: Peer,
  limit: number,
  expected: string[],
): Promise<string[]> {
  const flags = peer.flags.filter((flag) => flag !== "-ctt");
  const values = await valuesWith(nusmv, file, flags, limit);
  if (values.join() === expected.join() || !flags.includes("-coi")) return values;
  // `-coi` can change NuSMV's own answers, by slicing away what blocks a step.
  const unsliced = flags.filter((flag) => flag !== "-coi");
  return valuesWith(nusmv, file, unsliced, limit);
}

async function valuesWith(nusmv: string, file: string, flags: string[], limit: number): Promise<string[]> {
  const script = "go\ncheck_property\nshow_property\nquit\n";
  const { output } = await runOnce([nusmv, "-dcx", "-int", ...flags, file], limit, script);
  const rows = output.matchAll(/^\s*\[(CTL|LTL|Invar|Quantitative)\s+(\S+)/gm);
  const spelling: Record<string, string> = { True: "T", False: "F" };
  return [...rows].map(
    ([, kind = "", value = ""]) => `${kinds[kind]} ${spelling[value] ?? value.toLowerCase()}`,
  );
}
