import type { Case } from "./cases.ts";
import type { Answered } from "./command.ts";
import type { Peer } from "./nusmv.ts";
import type { PageRun } from "./page.ts";

/** Quicker runs of NuSMV measure little but its start. */
const SHORTEST_COMPARED = 0.1;

export interface Row extends Case {
  command: Answered;
  traced?: Answered;
  earlier?: Answered;
  page?: PageRun;
  nusmv?: Peer;
  disagreement?: string;
}

const figure = (value: number | undefined, digits: number) =>
  value === undefined || Number.isNaN(value) ? "" : Number.isFinite(value) ? value.toFixed(digits) : "-";

const ratio = (slow?: number, fast?: number) =>
  slow && fast && Number.isFinite(slow) ? slow / fast : undefined;

const columns: [string, (row: Row) => string][] = [
  ["command s", (row) => figure(row.command.seconds, 3)],
  ["MB", (row) => figure(row.command.megabytes, 0)],
  ["traces s", (row) => figure(row.traced?.seconds, 3)],
  ["page s", (row) => figure(row.page?.seconds, 3)],
  ["read s", (row) => figure(row.page?.readSeconds, 3)],
  ["page MB", (row) => figure(row.page?.megabytes, 0)],
  ["NuSMV s", (row) => figure(row.nusmv?.seconds, 3)],
  ["NuSMV MB", (row) => figure(row.nusmv?.megabytes, 0)],
  ["command x", (row) => figure(ratio(row.nusmv?.seconds, row.command.seconds), 1)],
  ["page x", (row) => figure(ratio(row.nusmv?.seconds, row.page?.seconds), 1)],
  ["earlier x", (row) => figure(ratio(row.earlier?.seconds, row.command.seconds), 2)],
];

const line = (name: string, cells: string[]) =>
  name.padEnd(34) + cells.map((cell, index) => cell.padStart((columns[index]?.[0].length ?? 0) + 3)).join("");

export const heading = line(
  "case",
  columns.map(([title]) => title),
);

export function format(row: Row): string {
  const cells = columns.map(([, cell]) => cell(row));
  return `${line(row.name, cells)}  ${row.disagreement ?? ""}`.trimEnd();
}

/** A run that gave no answer counts as taking the whole limit. */
export function summary(group: string, rows: Row[], limit: number): string {
  const compared = rows.filter(
    ({ nusmv }) => nusmv && nusmv.seconds >= SHORTEST_COMPARED && nusmv.seconds <= limit,
  );
  const unfinished = rows.filter(({ nusmv }) => nusmv?.seconds === Infinity);
  const capped = (seconds?: number) => seconds && Math.min(seconds, limit);
  const spread = (label: string, among: Row[], measure: (row: Row) => number | undefined) => {
    const known = among.flatMap((row) => measure(row) ?? []).sort((a, b) => a - b);
    const mean = Math.exp(known.reduce((sum, value) => sum + Math.log(value), 0) / known.length);
    const [least, median, most] = [0, known.length >> 1, -1].map((at) => known.at(at)?.toPrecision(3));
    return known.length
      ? [`${label}: mean ${mean.toPrecision(3)}, median ${median}, ${least} to ${most}, of ${known.length}`]
      : [];
  };
  const answered = unfinished.filter((row) => Number.isFinite(row.command.seconds));
  return [
    `${group} (means are geometric)`,
    ...spread("command, times faster than NuSMV", compared, (row) =>
      ratio(row.nusmv?.seconds, capped(row.command.seconds)),
    ),
    ...spread("page, times faster than NuSMV", compared, (row) =>
      ratio(row.nusmv?.seconds, capped(row.page?.seconds)),
    ),
    ...spread("memory, as a multiple of NuSMV's", compared, (row) =>
      ratio(row.command.megabytes, row.nusmv?.megabytes),
    ),
    ...spread("with traces, as a multiple of without", compared, (row) =>
      ratio(capped(row.traced?.seconds), row.command.seconds),
    ),
    ...spread("times faster than the earlier commit", rows, (row) =>
      ratio(capped(row.earlier?.seconds), capped(row.command.seconds)),
    ),
    ...spread("command, seconds", rows, (row) => capped(row.command.seconds)),
    ...spread("page, seconds", rows, (row) => capped(row.page?.seconds)),
    ...(unfinished.length
      ? [`answered ${answered.length} of the ${unfinished.length} that NuSMV does not finish`]
      : []),
  ].join("\n  ");
}
