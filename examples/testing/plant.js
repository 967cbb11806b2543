// A steam boiler, and the adapter through which `tertium test` drives it.
import { readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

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
  for (const request of requests()) {
    if (request.reset) {
      ({ signal, pump, level } = initial);
    } else {
      signal = parts.control(level, pump);
      pump = parts.convert(signal, pump);
      level += pump === "on" ? 10 : -request.inputs.steam;
    }
    const state = { controller: { signal }, converter: { pump }, boiler: { level } };
    writeSync(1, `${JSON.stringify(state)}\n`);
  }
}

/** `readline` and `console.log` work too, but take longer over each line. */
function* requests() {
  const [chunk, decoder] = [Buffer.alloc(4096), new StringDecoder()];
  let unfinished = "";
  for (let length = readSync(0, chunk); length > 0; length = readSync(0, chunk)) {
    const lines = (unfinished + decoder.write(chunk.subarray(0, length))).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
