import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runOnce } from "./process.ts";

/** It has three variables and one step for each switch, and 2 to the power of their number in states. */
export function switches(count: number): string {
  return `NAME switches
CONST N := ${count};
VAR on : array 0..N - 1 of boolean; off : array 0..N - 1 of boolean; lamp : array 0..N - 1 of {dark, lit};
INIT all(i in 0..N - 1 : !on[i] & off[i] & lamp[i] = dark)
RULES
  rule raise(i in 0..N - 1) when off[i] : on[i] := true; off[i] := false; lamp[i] := lit
  rule lower(i in 0..N - 1) when on[i] : on[i] := false; off[i] := true; lamp[i] := dark
FAIRNESS rule raise(0)
FAIRNESS rule raise(1)
INVARSPEC on[0] != off[0]
SPEC AG (on[2] -> AF off[2])
LTLSPEC G (off[0] -> F lamp[0] = lit)
LTLSPEC G F on[2]
`;
}

/** With the page's memory limit. */
export async function timeAudit(tertium: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "tertium-audit-"));
  try {
    const model = join(folder, "switches.gc");
    writeFileSync(model, switches(20));
    const run = await runOnce([tertium, "check", model, "--audit", "--json", "--memory-limit", "500"], 600);
    const methods = JSON.parse(run.output).properties.map((it: { audit_method?: string }) => it.audit_method);
    if (methods.some((method?: string) => method !== "states")) throw new Error(`audited by ${methods}`);
    const memory = run.megabytes ? ` and ${run.megabytes.toFixed(0)} MB` : "";
    return `${run.seconds.toFixed(1)} s${memory} for four properties, on 1,048,576 states of 60 variables and 20 steps`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
