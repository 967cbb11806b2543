/** A model that grows with one number. */
export interface Family {
  name: string;
  sizes: number[];
  extension?: "smv" | "gc" | "adb";
  text(size: number): string;
}

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const each = (count: number, part: (index: number) => string, separator = "\n"): string =>
  upTo(count).map(part).join(separator);

export const all = (count: number, part: (index: number) => string): string =>
  `(${each(count, part, " & ")})`;

export const any = (count: number, part: (index: number) => string): string =>
  `(${each(count, part, " | ")})`;

export const pairs = (count: number): [number, number][] =>
  upTo(count).flatMap((second) => upTo(second).map((first): [number, number] => [first, second]));
