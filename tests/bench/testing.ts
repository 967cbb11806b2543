import { fastestOf, runOnce } from "./process.ts";

/** From the start of Tertium to the end of Node. */
export async function timeTesting(tertium: string): Promise<string> {
  const program = [process.execPath, "examples/testing/correct.js"];
  const command = [tertium, "test", "examples/testing/boiler.smv", "--json", "--", ...program];
  const run = await fastestOf(() => runOnce(command, 60));
  const { outcome, cases, steps } = JSON.parse(run.output);
  if (outcome !== "passed") throw new Error(`the boiler's test is ${outcome}`);
  return `${run.seconds.toFixed(2)} s for ${cases} cases of ${steps / cases} steps of the steam boiler in Node`;
}
