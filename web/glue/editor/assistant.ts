// The worker that knows the languages. web/assistant has the same shapes.

import { Facet } from "@codemirror/state";

/** The first check has the machine to itself for at most this long. */
const HEAD_START_MS = 600;

interface Questions {
  highlights: { from: number; to: number };
  completions: { from: number; explicit: boolean };
  hover: { from: number };
  definition: { from: number };
}

export interface Answers {
  highlights: { tokens: [from: number, to: number, style: string][]; line_comment?: string };
  completions: {
    from: number;
    options: { label: string; detail: string; is_likely: boolean }[];
    is_cut_short: boolean;
  };
  hover: { from: number; to: number; code: string; lines: string[] };
  definition: { file: number; from: number; to: number };
}

/** What every question is about. */
export interface Desk {
  files: { name: string; text: string }[];
  shown: number;
  algebra: string | undefined;
}

export class Assistant {
  readonly #desk: () => Desk;
  readonly #awake: Promise<void>;
  readonly #waiting = new Map<number, (answer?: unknown) => void>();
  #worker: Worker | undefined;
  #asked = 0;
  wake = () => {};

  constructor(desk: () => Desk) {
    this.#desk = desk;
    this.#awake = new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, HEAD_START_MS);
    });
  }

  /** The answer is about the texts as they are at the call. */
  async ask<Topic extends keyof Questions>(
    topic: Topic,
    details: Questions[Topic],
  ): Promise<Answers[Topic] | undefined> {
    const question = { topic, ...details, ...this.#desk() };
    // Most of an exercise's file is prose, in which Enter must not accept a keyword.
    if (topic !== "highlights" && question.files[question.shown]?.name.endsWith(".toml")) return undefined;
    await this.#awake;
    this.#worker ??= this.#spawn();
    const id = this.#asked++;
    this.#worker.postMessage({ id, question });
    return new Promise((resolve) => this.#waiting.set(id, resolve as (answer?: unknown) => void));
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values()) resolve();
    this.#waiting.clear();
  }

  #spawn(): Worker {
    const worker = new Worker("assistant.js", { type: "module", name: "assistant" });
    worker.addEventListener("message", ({ data }) => {
      this.#waiting.get(data?.id)?.(data.answer);
      this.#waiting.delete(data?.id);
    });
    // After a trap its memory is corrupt, so the next question goes to a new one.
    worker.addEventListener("error", () => this.stop());
    return worker;
  }
}

export const assistant = Facet.define<Assistant, Assistant | undefined>({ combine: ([first]) => first });
