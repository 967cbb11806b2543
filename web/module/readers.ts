// Arguments come from untyped code too, so each is read, and refused if it is not what its type says.

import type { SourceFile } from "./report.ts";

/** `name` is what an error calls the value. */
export type Reader<Given, Read> = (value: Given, name: string) => Read;
export type OneOrMore<T> = T | readonly T[];

export function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Array.isArray(value)) return value.length > 0 ? "an array" : "an empty array";
  if (Object(value) !== value) return String(value);
  return `this ${Object(value).constructor?.name ?? "object"}`;
}

export function flag(value: boolean | undefined, name: string): boolean {
  return value === undefined || typeof value === "boolean"
    ? value === true
    : refuse(name, "true or false", value);
}

export function text(value: string, name: string): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function seconds(value: number | undefined = Infinity, name: string): number {
  return typeof value === "number" && value >= 0 ? value : refuse(name, "a number of seconds", value);
}

export function whole(least: number, most: number, usual: number): Reader<number | undefined, number> {
  return (value = usual, name) =>
    Number.isInteger(value) && least <= value && value <= most
      ? value
      : refuse(name, `a whole number from ${least} to ${most}`, value);
}

/** A bare text is named after its argument. */
export function file(value: string | SourceFile, name: string): SourceFile {
  const given = typeof value === "string" ? { name, text: value } : value;
  if (typeof given?.name !== "string" || typeof given.text !== "string") {
    refuse(name, "a string, or an object with the strings `name` and `text`", value);
  }
  // Node leaves a byte order mark in the text that it reads.
  return { name: given.name, text: given.text.replace(/^\uFEFF/, "") };
}

export function many<Given, Read>(read: Reader<Given, Read>): Reader<OneOrMore<Given> | undefined, Read[]> {
  return (value, name) => {
    if (Array.isArray(value)) return Array.from(value, (item, index) => read(item, `${name}[${index}]`));
    return value === undefined ? [] : [read(value as Given, name)];
  };
}

export function optional<Given, Read>(read: Reader<Given, Read>): Reader<Given | undefined, Read | null> {
  return (value, name) => (value === undefined ? null : read(value, name));
}

/** Refuses anything but an object with some of these keys. */
export function onlyKeys(value: object, name: string, keys: string[]): void {
  if (Object.prototype.toString.call(value) !== "[object Object]") refuse(name, "an object", value);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown !== undefined)
    throw new TypeError(`${name} has no \`${unknown}\`. It may have: ${keys.join(", ")}`);
}
