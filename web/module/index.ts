import { run } from "./engine.ts";
import { type Model, type Options, readArguments } from "./options.ts";
import type { Report } from "./report.ts";

export type { Model, Options } from "./options.ts";
export type * from "./report.ts";

/**
 * Checks a model on the calling thread, and gives the report that `tertium check --json` prints.
 *
 * A mistake in the model or in a formula is one of the report's `diagnostics`, and a limit that was reached is
 * its `limit`. The promise is rejected only for a bad argument, with a `TypeError`, or if the engine crashes.
 */
export async function check(model: Model, options: Options = {}): Promise<Report> {
  const { timeLimitMs, ...request } = readArguments(model, options);
  return JSON.parse(await run(request, timeLimitMs));
}
