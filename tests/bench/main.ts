// Times the command, the page and NuSMV on the same models, and checks that their values agree.

import { parseArgs } from "node:util";
import { serveSite } from "../../web/server/site.ts";
import { launchChromium } from "../browser/support/chromium.ts";
import { type Case, casesIn, generatedCases } from "./cases.ts";
import { buildRevision, timeCommand } from "./command.ts";
import { bestOfNuSMV, valuesOfNuSMV } from "./nusmv.ts";
import { timePage } from "./page.ts";
import { format, heading, type Row, summary } from "./table.ts";
import { commandTasks, pageTasks } from "./tasks.ts";

const TERTIUM = "target/release/tertium";
const REFUSED = 2;
const MODELS = "target/bench/models";

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    against: { type: "string" },
    only: { type: "string", default: "" },
    limit: { type: "string", default: "20" },
    "no-page": { type: "boolean", default: false },
  },
});
const [limit, nusmv] = [Number(options.limit), process.env.NUSMV];
const earlier = options.against && buildRevision(options.against, "target/bench/revisions");
const cases = [...generatedCases(MODELS), ...folders.flatMap(casesIn)].filter(({ group, name }) =>
  new RegExp(options.only).test(`${group}/${name}`),
);
const [browser, site] = options["no-page"] ? [] : [await launchChromium(), await serveSite()];

async function measure(item: Case): Promise<Row> {
  const { file } = item;
  const row: Row = { ...item, command: await timeCommand(TERTIUM, file, limit, ["--no-trace"]) };
  const isAnswered = Number.isFinite(row.command.seconds);
  if (isAnswered) row.traced = await timeCommand(TERTIUM, file, limit, []);
  const before = earlier ? await timeCommand(earlier, file, limit, ["--no-trace"]) : undefined;
  // An earlier commit may not know the language yet.
  if (before && before.status !== REFUSED) row.earlier = before;
  if (browser && site && isAnswered) row.page = await timePage(browser, site.url, file, limit);
  if (nusmv && file.endsWith(".smv")) row.nusmv = await bestOfNuSMV(nusmv, file, limit);
  if (isAnswered) row.disagreement = await disagreement(row);
  return row;
}

async function disagreement({
  file,
  command,
  traced,
  earlier,
  page,
  nusmv: peer,
}: Row): Promise<string | undefined> {
  const finished = (run?: { seconds: number }) => Number.isFinite(run?.seconds);
  // NuSMV numbers its properties kind by kind.
  const byKind = (values: string[]) =>
    ["ctl", "compute", "ltl", "invar"].flatMap((kind) => values.filter((value) => value.startsWith(kind)));
  const others: [string, string[] | undefined, string[]][] = [
    ["with traces", finished(traced) ? traced?.values : undefined, command.values],
    ["the earlier commit", finished(earlier) ? earlier?.values : undefined, command.values],
    [
      "the page",
      finished(page) ? page?.values : undefined,
      command.values.map((value) => value.replace(/^\S+ /, "")),
    ],
    [
      "NuSMV",
      nusmv && peer && finished(peer)
        ? await valuesOfNuSMV(nusmv, file, peer, 3 * limit, byKind(command.values))
        : undefined,
      byKind(command.values),
    ],
  ];
  const different = others.find(([, theirs, ours]) => theirs && theirs.join() !== ours.join());
  return different && `DISAGREES: ${different[0]} gives [${different[1]}], not [${different[2]}]`;
}

const summaries: string[] = [];
for (const group of new Set(cases.map((item) => item.group))) {
  console.log(`\n${group}\n${heading}`);
  const rows: Row[] = [];
  for (const item of cases.filter((item) => item.group === group)) {
    const row = await measure(item);
    console.log(format(row));
    rows.push(row);
    if (row.disagreement) process.exitCode = 1;
  }
  summaries.push(summary(group, rows, limit));
}
console.log(`\n${summaries.join("\n")}`);
const inPage = browser && site ? pageTasks(browser, site.url, MODELS, limit) : [];
for (const { name, measure } of [...inPage, ...commandTasks(TERTIUM)]) {
  if (new RegExp(options.only).test(`tasks/${name}`)) console.log(`${name}: ${await measure()}`);
}
await browser?.close();
site?.close();
