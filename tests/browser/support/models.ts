export function times(count: number, line: (index: number) => string, separator = "\n"): string {
  return Array.from({ length: count }, (_, index) => line(index)).join(separator);
}

/** The first property holds. The second fails, since the light may stay red. */
export const light = `MODULE main
VAR colour : {red, green, amber};
ASSIGN
  init(colour) := red;
  next(colour) := case colour = red : {red, green}; colour = green : amber; TRUE : red; esac;
SPEC AG (colour = amber -> AX colour = red)
SPEC AF colour = green
`;

/** Counts from 0 to `last` and stays there. */
export function counter(last: number): string {
  return `MODULE main
VAR n : 0..${last};
ASSIGN init(n) := 0; next(n) := case n < ${last} : n + 1; TRUE : n; esac;
`;
}

/** Its fixpoint takes 2^59 iterations. */
export const endless = `MODULE main
VAR ${times(60, (bit) => `b${bit} : boolean;`)}
DEFINE carry0 := TRUE; ${times(59, (bit) => `carry${bit + 1} := carry${bit} & b${bit};`)}
ASSIGN ${times(60, (bit) => `init(b${bit}) := FALSE; next(b${bit}) := b${bit} xor carry${bit};`)}
SPEC AF b59
`;

/** A token passes once along a line of cells: the counterexample is as long as it is wide. */
export function line(cells: number): string {
  return `MODULE main
VAR ${times(cells, (cell) => `c${cell} : boolean;`)}
ASSIGN init(c0) := TRUE; next(c0) := FALSE;
${times(cells - 1, (cell) => `init(c${cell + 1}) := FALSE; next(c${cell + 1}) := c${cell};`)}
SPEC AG !c${cells - 1}
`;
}

/** A chain of values in GXL, least first. */
export function chainAlgebra(values: string[]): string {
  const edge = (from: number, to: number, type: string) =>
    `<edge from='${values[from]}' to='${values[to]}'><type value='${type}'/></edge>`;
  return `<gxl><graph ID='chain'>
${values.map((value) => `<node ID='${value}'/>`).join("\n")}
${times(values.length - 1, (index) => edge(index + 1, index, "above"))}
${times(values.length, (index) => edge(index, values.length - 1 - index, "neg"))}
</graph></gxl>`;
}
