// As much of `vitrine`'s command line as the cases, the goldens and the benchmarks use.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

const TEXTS = ["scene", "world", "camera", "mode"];
const NUMBERS = ["width", "height", "frames", "ticks"];
const FILES = ["scenario", "input", "limits"];
/** A browser has one engine, one thread and one vector path, and writes no sheet. */
const IGNORED = ["engine", "cpus", "sheet"];
const NAMES = [...TEXTS, ...NUMBERS, ...FILES, ...IGNORED, "tick", "at", "seed", "out", "restore"];
const OPTIONS = {
  ...Object.fromEntries(NAMES.map((name) => [name, { type: "string" }])),
  "no-simd": { type: "boolean" },
};

/** Carries out a command in a folder. `ask` has a browser do the work. Returns the code and the report. */
export async function carryOut([folder, ...args], ask) {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [verb, game, recording] = positionals;
  flags.ticks ??= flags.tick;
  flags.scenario ??= recording;
  const read = (path) => readFileSync(resolve(folder, path));
  const pick = (keys, parse) => keys.filter((key) => flags[key]).map((key) => [key, parse(flags[key])]);

  const command = flags.restore ? "restore" : verb;
  const isTraced = ["simulate", "restore"].includes(command);
  const request = JSON.stringify({
    command,
    keeps_trace: isTraced && Boolean(flags.out),
    ...Object.fromEntries([
      ...pick(TEXTS, String),
      ...pick(NUMBERS, Number),
      ...pick(FILES, (path) => read(path).toString()),
      ...pick(["at"], (cell) => cell.split(",").map(Number)),
    ]),
  });
  // A seed may be too large for a number of JavaScript's.
  const seed = flags.seed ? `"seed":${BigInt(flags.seed)},` : "";
  const made = await ask({
    request: `{${seed}${request.slice(1)}`,
    game: read(game),
    snapshot: flags.restore ? read(flags.restore) : "",
  });

  const text = await made.get("report").text();
  const report = JSON.parse(text);
  if (flags.out && (isTraced || report.ok)) {
    const out = resolve(folder, flags.out, command === "simulate" ? "trace.jsonl" : ".");
    mkdirSync(resolve(out, ".."), { recursive: true });
    writeFileSync(out, Buffer.from(await made.get(isTraced ? "trace" : "file").arrayBuffer()));
  }
  const code = report.error ? 1 : report.ok && report.verdict !== "fail" ? 0 : 3;
  return [code, text.replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)];
}
