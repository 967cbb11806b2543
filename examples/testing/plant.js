// A steam boiler, and the adapter through which `tertium test` drives it.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

/** @typedef {"none" | "start" | "stop"} Signal */
/** @typedef {"off" | "on"} Pump */

/** @type {(level: number, pump: Pump) => Signal} */
export function control(level, pump) {
  if (pump === "off" && level <= 300) return "start";
  if (pump === "on" && level >= 700) return "stop";
  return "none";
}

/** @type {(signal: Signal, pump: Pump) => Pump} */
export function convert(signal, pump) {
  if (signal === "none") return pump;
  return signal === "start" ? "on" : "off";
}

/**
 * Answers each request on standard input with the plant's state.
 * @param {{ control: typeof control, convert: typeof convert }} parts
 */
export function serve(parts) {
  /** @type {{ signal: Signal, pump: Pump, level: number }} */
  const initial = { signal: "none", pump: "off", level: 500 };
  let { signal, pump, level } = initial;
  createInterface({ input: process.stdin }).on("line", (line) => {
    const request = JSON.parse(line);
    if (request.reset) {
      ({ signal, pump, level } = initial);
    } else {
      signal = parts.control(level, pump);
      pump = parts.convert(signal, pump);
      level += pump === "on" ? 10 : -request.inputs.steam;
    }
    const state = { controller: { signal }, converter: { pump }, boiler: { level } };
    writeSync(1, `${JSON.stringify(state)}\n`); // `console.log` works too, and is slower.
  });
}
