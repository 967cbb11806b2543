// What is timed apart from checking a model.

import type { Browser } from "playwright-core";
import { timeAudit } from "./audit.ts";
import { timeGrading } from "./grading.ts";
import { timePage } from "./page.ts";
import { firstVerdictSeconds, siteGzipBytes } from "./start.ts";
import { timeTesting } from "./testing.ts";
import { longestTaskWhileTyping } from "./typing.ts";

export interface Task {
  name: string;
  measure(): Promise<string>;
}

const REPEATS = 5;

async function median(measure: () => Promise<number | undefined>): Promise<number> {
  const figures: number[] = [];
  while (figures.length < REPEATS) figures.push((await measure()) ?? Infinity);
  return figures.sort((a, b) => a - b)[REPEATS >> 1] ?? Infinity;
}

export function commandTasks(tertium: string): Task[] {
  async function grading() {
    const { seconds, withLimitsSeconds } = await timeGrading(tertium);
    return `${seconds.toFixed(2)} s, and ${withLimitsSeconds.toFixed(2)} s with five more that reach their limits`;
  }
  return [
    { name: "grading", measure: grading },
    { name: "audit", measure: () => timeAudit(tertium) },
    { name: "testing", measure: () => timeTesting(tertium) },
  ];
}

/** `models` holds the generated cases. */
export function pageTasks(browser: Browser, url: string, models: string, limit: number): Task[] {
  const proof = () => timePage(browser, url, `${models}/philosophers-200.gc`, limit, { proof: true });
  const seconds = async (measure: () => Promise<number | undefined>) =>
    `${(await median(measure)).toFixed(3)} s`;
  return [
    { name: "site-size", measure: async () => `${(siteGzipBytes() / 1e6).toFixed(2)} MB gzipped` },
    { name: "first-verdict", measure: () => seconds(() => firstVerdictSeconds(browser, url)) },
    { name: "proof-after-verdict", measure: () => seconds(async () => (await proof()).proofSeconds) },
    {
      name: "longest-task-while-typing",
      measure: async () => `${(await longestTaskWhileTyping(browser, url)).toFixed(0)} ms`,
    },
  ];
}
