// TypeScript types for the JSON of engine/report, made from its source. This reads only the Rust that the crate
// uses, as rustfmt lays it out, and refuses the rest. The module's tests hold real reports to the result.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = "engine/report/src";
const ROOTS = ["Report", "Request"];

/** Doc comments and attributes. */
const PREAMBLE = String.raw`(?<preamble>(?: *(?:///|#\[).*\n)*)`;
const ITEM = new RegExp(
  String.raw`^${PREAMBLE}pub (?:type (?<alias>\w+) = (?<type>.*);|(?<kind>struct|enum) (?<name>\w+) \{\n(?<body>[^]*?)^\})`,
  "gm",
);
const FIELD = new RegExp(String.raw`${PREAMBLE} *(?:pub )?(?<name>\w+): (?<type>.*),\n`, "g");
const VARIANT = new RegExp(
  String.raw`${PREAMBLE} *(?<name>\w+)(?:\((?<type>.*)\)| \{(?<fields>(?:///.*|[^}])*)\})?,\n`,
  "g",
);

const CASES: Record<string, (name: string) => string> = {
  lowercase: (name) => name.toLowerCase(),
  snake_case: (name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase(),
};

type Parts = Record<string, string | undefined>;

export function reportTypes(): string {
  const source = readdirSync(FOLDER).map((name) => readFileSync(join(FOLDER, name), "utf8"));
  const items = [...source.join("").matchAll(ITEM)].map(({ groups }) => groups as Parts);
  const names = new Set(ROOTS);
  const declarations = [];
  // A set's iterator also visits what is added meanwhile.
  for (const name of names) {
    const item = items.find((item) => (item.alias ?? item.name) === name) ?? refuse(`the type ${name}`);
    declarations.push(`${comment(item)}export type ${name} =${definition(item, names)};\n`);
  }
  return [`// Written by ./x module, from ${FOLDER}. Do not edit it.\n`, ...declarations].join("\n");
}

function definition(item: Parts, used: Set<string>): string {
  const { rename_all, untagged } = attributes(item, ["rename_all", "untagged", "default"]);
  if (item.type) return ` ${translate(item.type, used)}`;
  if (item.kind === "struct")
    return rename_all ? refuse("renamed fields") : ` ${object(item.body ?? "", used)}`;
  const spell = rename_all ? (CASES[rename_all] ?? refuse(`the case ${rename_all}`)) : String;
  const variants = members(item.body ?? "", VARIANT).map((variant) => {
    const tag = attributes(variant, ["rename"]).rename ?? spell(variant.name ?? "");
    const { type, fields } = variant;
    const content = fields ? object(oneALine(fields), used) : type && translate(type, used);
    const shape = untagged ? content : content ? `{ ${tag}: ${content} }` : `"${tag}"`;
    return `\n${comment(variant)}| ${shape}`;
  });
  return indented(variants.join(""));
}

function object(body: string, used: Set<string>): string {
  let [lines, flattened] = ["", ""];
  for (const field of members(body, FIELD)) {
    const known = ["default", "flatten", "rename", "skip_serializing_if"];
    const { flatten, rename = field.name, skip_serializing_if: skipped } = attributes(field, known);
    const type = translate(field.type ?? "", used);
    const present = type.replace(/ \| null$/, "");
    if (flatten) flattened += ` & ${present === type ? type : `Partial<${present}>`}`;
    else lines += `\n${comment(field)}${rename}${skipped ? `?: ${present}` : `: ${type}`};`;
  }
  return `{${indented(lines)}\n}${flattened}`;
}

function translate(rust: string, used: Set<string>): string {
  const [, outer, inner = ""] = /^(Box<|Option<|Vec<|IndexMap<String, |\()(.*)[>)]$/.exec(rust) ?? [];
  if (outer === "(")
    return `[${inner
      .split(", ")
      .map((part) => translate(part, used))
      .join(", ")}]`;
  if (outer) {
    const type = translate(inner, used);
    if (outer === "Box<") return type;
    if (outer === "Option<") return `${type} | null`;
    if (outer === "Vec<") return type.includes("|") ? `(${type})[]` : `${type}[]`;
    return `{ [name: string]: ${type} }`;
  }
  if (rust === "String") return "string";
  if (rust === "bool") return "boolean";
  if (/^[uif](\d+|size)$/.test(rust)) return "number";
  const name = rust.replace("crate::", "");
  used.add(name);
  return name;
}

function members(body: string, pattern: RegExp): Parts[] {
  const rest = body.replace(pattern, "").replace(/\/\/.*/g, "");
  if (rest.trim()) refuse(rest.trim());
  return [...body.matchAll(pattern)].map(({ groups }) => groups as Parts);
}

/** The arguments of `#[serde(…)]`. One without a value has its own name as that. */
function attributes({ preamble = "" }: Parts, known: string[]): Parts {
  const lists = [...preamble.matchAll(/#\[serde\((.*)\)\]/g)].flatMap(([, list = ""]) => list.split(", "));
  const pairs = lists.map((argument) => argument.replaceAll('"', "").split(" = "));
  return Object.fromEntries(
    pairs.map(([key = "", value = key]) => [known.includes(key) ? key : refuse(`#[serde(${key})]`), value]),
  );
}

function comment({ preamble = "" }: Parts): string {
  const text = [...preamble.matchAll(/\/\/\/(.*)/g)].map(([, line]) => line).join("");
  return text && `/**${text.replaceAll("`None`", "`null`")} */\n`;
}

function oneALine(fields: string): string {
  return fields.includes("\n") ? fields : `${fields.trim().replace(/, (?=\w+: )/g, ",\n")},\n`;
}

function indented(text: string): string {
  return text.replaceAll("\n", "\n  ");
}

function refuse(what: string): never {
  throw new Error(`${FOLDER} has something that web/build/report-types.ts cannot translate: ${what}`);
}
