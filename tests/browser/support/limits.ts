// For each limit of docs/limits.md on a model or a property, input of any size.

import { chainAlgebra, times } from "./models.ts";

/** By name. The extension tells a file's role, as it does in the page. */
export type Files = Record<string, string>;

export interface Limit {
  /** The greatest size that is accepted. Every property then holds or is answered. */
  most: number;
  /** A size that would exhaust time, memory or stack if nothing stopped it. */
  far: number;
  refusal: RegExp;
  files: (size: number) => Files;
}

const smv = (rest: string) => ({ "m.smv": `MODULE main VAR a : boolean; ${rest}` });
const gclang = (rest: string) => ({ "m.gc": `NAME m VAR a : boolean; RULES true : skip ${rest}` });
const tla = (invariant: string, definitions = "") => ({
  "m.tla": `---- MODULE m ----\nVARIABLE a\nInit == a = TRUE\nNext == a' = a\n${definitions}\nTypeOK == ${invariant}\n====`,
});
const ada = (declarations: string, statements = "null;") => ({
  "m.adb": `procedure M is A, B : Boolean; N : Integer range 0 .. 1; ${declarations} begin ${statements} end;`,
  "m.ctl": "EF terminated",
});
const nested = (open: string, inside: string, close: string, depth: number) =>
  open.repeat(depth) + inside + close.repeat(depth);

function xml(attributes: string, content = ""): Files {
  const graph =
    "<graph><node ID='s' initial='true'/><edge from='s' to='s'><attr name='weight' value='T'/></edge>";
  return { "m.xml": `<gxl ${attributes}>${content}${graph}</graph></gxl>`, "m.ctl": "AG true" };
}

/** Those that guard the stack. */
export const depths: Record<string, Limit> = {
  "brackets in SMV": {
    most: 20_000,
    far: 1_000_000,
    refusal: /nested more than 20000 levels/,
    files: (size) => smv(`INVARSPEC ${nested("(", "a | !a", ")", size)}`),
  },
  "brackets in GCLang": {
    most: 255,
    far: 1_000_000,
    refusal: /nested more than (256|20000) levels/,
    files: (size) => gclang(`SPEC ${nested("(", "true", ")", size)}`),
  },
  "temporal operators": {
    most: 255,
    far: 100_000,
    refusal: /nested more than 256 levels/,
    files: (size) => smv(`SPEC ${"AX ".repeat(size)}TRUE`),
  },
  "conditional commands": {
    most: 255,
    far: 100_000,
    refusal: /nested more than (256|20000) levels/,
    files: (size) => gclang(`true : ${nested("if a then ", "skip", " fi", size)} SPEC true`),
  },
  quantifiers: {
    most: 32,
    far: 100,
    refusal: /nested more than 32 deep/,
    files: (size) => gclang(`SPEC ${times(size, (n) => `all(i${n} in 0..0 : `)}true${")".repeat(size)}`),
  },
  "dimensions of an array": {
    most: 16,
    far: 100_000,
    refusal: /an array has at most/,
    files: (size) => smv(`v : ${"array 0..0 of ".repeat(size)}boolean; SPEC TRUE`),
  },
  "levels of macros": {
    most: 127,
    far: 2000,
    refusal: /nested more than 128 levels/,
    files: (size) => ({
      ...smv(""),
      "m.macros": `m0 := TRUE; ${times(size, (n) => `m${n + 1} := m${n};`)}`,
      "m.ctl": `m${size}`,
    }),
  },
  "brackets in TLA+": {
    most: 48,
    far: 100_000,
    refusal: /more than 48 brackets are open/,
    files: (size) => tla(nested("(", "a", ")", size)),
  },
  "operators in TLA+": {
    most: 159,
    far: 100_000,
    refusal: /nested more than 160 levels/,
    files: (size) => tla(`${"IF ~a THEN a ELSE ".repeat(size - 1)}a`),
  },
  "recursion in TLA+": {
    most: 197,
    far: 100_000,
    refusal: /nests more than 600 levels/,
    files: (size) => tla(`F(${size}) > 0`, "RECURSIVE F(_)\nF(n) == IF n = 0 THEN 0 ELSE 1 + F(n - 1)"),
  },
  "brackets in Ada": {
    most: 47,
    far: 100_000,
    refusal: /more than 48 constructs/,
    files: (size) => ada("T : array (Boolean) of Boolean;", `A := ${nested("T (B and ", "A", ")", size)};`),
  },
  "statements in Ada": {
    most: 47,
    far: 100_000,
    refusal: /more than 48 constructs/,
    files: (size) => ada("", nested("for I in 1 .. 1 loop ", "A := B;", " end loop;", size)),
  },
  "calls in Ada": {
    most: 47,
    far: 10_000,
    refusal: /more than 48 constructs/,
    files(size) {
      const functions = times(size, (n) => `function F${n + 1} return Boolean is (F${n});`);
      return ada(`F0 : Boolean; ${functions}`, `A := F${size};`);
    },
  },
  "operators in Ada": {
    most: 256,
    far: 100_000,
    refusal: /more than 256 operators inside each other/,
    files: (size) => ada("", `if A${" and B".repeat(size)} then A := False; end if;`),
  },
  "XML elements": {
    most: 255,
    far: 1_000_000,
    refusal: /nested more than 256 levels/,
    files: (size) => xml("", nested("<a>", "", "</a>", size)),
  },
};

export const sizes: Record<string, Limit> = {
  "bytes of a file": {
    most: 32 << 20,
    far: 64 << 20,
    refusal: /larger than 32 MB/,
    files: (size) => ({ "m.smv": "MODULE main SPEC TRUE --".padEnd(size, "x") }),
  },
  variables: {
    most: 100_000,
    far: 10_000_000,
    refusal: /more than 100000 variables/,
    files(size) {
      const arrays = times(Math.floor((size - 1) / 1000), (n) => `v${n} : array 1..1000 of boolean;`);
      return smv(`${arrays} ${times((size - 1) % 1000, (n) => `b${n} : boolean;`)} SPEC TRUE`);
    },
  },
  "elements of an array": {
    most: 65_536,
    far: 1e18,
    refusal: /an array has at most 65536/,
    files: (size) => smv(`v : array 1..${size} of boolean; SPEC TRUE`),
  },
  "values of an index": {
    most: 65_536,
    far: 1e18,
    refusal: /more than 65536 values/,
    files: (size) => gclang(`SPEC all(i in 1..${size} : i > 0)`),
  },
  "doublings of a module": {
    most: 15,
    far: 100,
    refusal: /more than 100000 module instances/,
    files(size) {
      const modules = times(size, (n) => `MODULE m${n} VAR l : m${n + 1}; r : m${n + 1};`);
      return smv(`m : m0; SPEC TRUE ${modules} MODULE m${size}`);
    },
  },
  "thousands of rules": {
    most: 100,
    far: 60_000,
    refusal: /more than 100000 rules|once it is written out/,
    files: (size) => ({ "m.gc": `NAME m RULES rule r(i in 1..${size}, j in 1..1000) : skip SPEC true` }),
  },
  "bits of a word": {
    most: 125,
    far: 1e18,
    refusal: /from 1 to 125 bits/,
    files: (size) => smv(`w : word[${size}]; INVARSPEC w + w = w << 1`),
  },
  "bits of an integer": {
    most: 125,
    far: 100_000,
    refusal: /too large|125 bits/,
    files: (size) => smv(`n : 0..${2n ** BigInt(size) - 1n}; INVARSPEC n >= 0`),
  },
  "steps of a bound": {
    most: 10_000,
    far: 1e18,
    refusal: /at most 10000 steps/,
    files: (size) => smv(`SPEC EBF 0..${size} a`),
  },
  "valuations of a query": {
    most: 65_536,
    far: 1e18,
    refusal: /more than 65536 valuations/,
    files: (size) => ({ ...smv(`n : 1..${size}; INVAR n = 1`), "m.ctl": "AG ?x{n}" }),
  },
  "doublings of a macro": {
    most: 14,
    far: 40,
    refusal: /more than 100000 parts/,
    files: (size) => ({
      ...smv(""),
      "m.macros": `m0 := TRUE; ${times(size, (n) => `m${n + 1} := m${n} & m${n};`)}`,
      "m.ctl": `m${size}`,
    }),
  },
  "elements of an array in Ada": {
    most: 4096,
    far: 1e18,
    refusal: /more than 4096 elements/,
    files: (size) => ada(`T : array (1 .. ${size}) of Boolean;`),
  },
  "doublings of a procedure in Ada": {
    most: 15,
    far: 40,
    refusal: /more than 5000000 parts/,
    files(size) {
      const procedures = times(size, (n) => `procedure P${n + 1} is begin P${n}; P${n}; end;`);
      return ada(`procedure P0 is null; ${procedures}`, `if N > 1 then P${size}; end if;`);
    },
  },
  "values of an algebra": {
    most: 256,
    far: 20_000,
    refusal: /from 2 to 256 values/,
    files: (size) => ({
      ...gclang("SPEC true"),
      "algebra.gxl": chainAlgebra(Array.from({ length: size }, (_, n) => `v${n}`)),
    }),
  },
  "XML attributes": {
    most: 100,
    far: 500_000,
    refusal: /more than 100 attributes/,
    files: (size) => xml(times(size, (n) => `a${n}=''`)),
  },
  "XML namespaces": {
    most: 32,
    far: 500_000,
    refusal: /more than (32 namespaces|100 attributes)/,
    files: (size) => xml(times(size, (n) => `xmlns:n${n}='n${n}'`)),
  },
  "XML entities": {
    most: 0,
    far: 100,
    refusal: /cannot declare entities/,
    files(size) {
      const files = xml("", size ? "&e0;" : "");
      const entities = times(size, (n) => `<!ENTITY e${n} "&e${n + 1};&e${n + 1};">`);
      return { ...files, "m.xml": `<!DOCTYPE gxl [${entities}]>${files["m.xml"]}` };
    },
  },
  "hundreds of modules inside each other, with long names": {
    most: 4,
    far: 100,
    refusal: /bytes of full names/,
    files(size) {
      const module = (n: number) => `MODULE m${n} VAR v : boolean; ${"x".repeat(500)} : m${n + 1};`;
      return smv(`m : m0; SPEC TRUE ${times(100 * size, module)} MODULE m${100 * size}`);
    },
  },
  "nested loops over 100 values": {
    most: 3,
    far: 30,
    refusal: /10000000 parts once it is written out/,
    files: (size) => gclang(`SPEC ${times(size, (n) => `all(i${n} in 1..100 : `)}true${")".repeat(size)}`),
  },
};
