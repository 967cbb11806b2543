import { spawn } from "node:child_process";
import { existsSync } from "node:fs";

const GNU_TIME = "/usr/bin/time";
/** A run is repeated, and its best time kept, until this many seconds or five runs are spent. */
const REPEAT_SECONDS = 1;

export interface Run {
  /** Infinity if it was stopped. */
  seconds: number;
  megabytes?: number;
  status: number | null;
  output: string;
}

export function runOnce(command: string[], limitSeconds: number, input = ""): Promise<Run> {
  const measuresMemory = process.platform === "linux" && existsSync(GNU_TIME);
  const [program = "", ...args] = measuresMemory ? [GNU_TIME, "--format=peak %M", ...command] : command;
  const started = performance.now();
  const child = spawn(program, args, { detached: true });
  const timer = setTimeout(() => child.pid && process.kill(-child.pid, "SIGKILL"), limitSeconds * 1000);
  let [output, errors] = ["", ""];
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    errors = (errors + text).slice(-200);
  });
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => {
      clearTimeout(timer);
      const seconds = status === null ? Infinity : (performance.now() - started) / 1000;
      const kilobytes = /peak (\d+)\s*$/.exec(errors)?.[1];
      resolve({ seconds, megabytes: kilobytes ? Number(kilobytes) / 1024 : undefined, status, output });
    });
  });
}

export async function fastestOf<T extends { seconds: number }>(attempt: () => Promise<T>): Promise<T> {
  let best = await attempt();
  for (let runs = 1; runs < 5 && runs * best.seconds < REPEAT_SECONDS; runs++) {
    const next = await attempt();
    best = next.seconds < best.seconds ? next : best;
  }
  return best;
}
