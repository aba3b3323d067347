#!/usr/bin/env node
// Times the npm package in Node beside the native program. Run it on a quiet machine, after scripts/build-wasm.
//
//   scripts/benchmark-wasm.mjs [PROGRAM] [PACKAGE_FOLDER]

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [program = "target/release/ugolki", folder = "target/npm/package"] = process.argv.slice(2);
const entry = pathToFileURL(resolve(folder, "index.js")).href;
const ROUNDS = 5;
const NODES = 400_000;

/** @type {(command: string, args: string[], input?: string) => string} */
const run = (command, args, input = "") => execFileSync(command, args, { input, encoding: "utf8" });

/** @type {(figures: number[]) => number} */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** @type {(work: () => unknown) => Promise<number>} */
async function milliseconds(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

// From before the import to the answer of a first small search, in a new process each time.
const firstMove = `
  const began = performance.now();
  const engine = await (await import(${JSON.stringify(entry)})).default();
  await engine.request({ action: "move", nodes: 1000 });
  console.log(String(performance.now() - began));`;
const starts = Array.from({ length: ROUNDS }, () => Number(run("node", ["--input-type=module"], firstMove)));
console.log(`ready, with a first move, in ${median(starts).toFixed(0)} ms`);

// Both search the same nodes, in the positions of `bench`.
const positions = run(program, ["bench", "--json", "--depth", "1"]).trim().split("\n").slice(0, -1);
const requests = positions.map((line) => ({ action: "analyse", fen: JSON.parse(line).fen, nodes: NODES }));
const lines = requests.map((request) => JSON.stringify(request)).join("\n");
const engine = await (await import(entry)).default();
const shares = [];
for (let round = 0; round < ROUNDS; round++) {
  const native = await milliseconds(() => run(program, ["api", "--jobs", "1"], lines));
  const ours = await milliseconds(() => Promise.all(requests.map(engine.request)));
  console.log(`native ${native.toFixed(0)} ms, WebAssembly ${ours.toFixed(0)} ms`);
  shares.push(native / ours);
}
console.log(`the median is ${(100 * median(shares)).toFixed(0)}% of the native speed`);
