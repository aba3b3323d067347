// The part of `scripts/benchmark.py wasm` that runs in Node. Its argument is the URL of the npm package.
// It prints the milliseconds from before the import to a first move, then answers a request on each line.

import { createInterface } from "node:readline";

const began = performance.now();
const { default: load } = await import(process.argv[2]);
const engine = await load();
await engine.request({ action: "move", nodes: 1000 });
console.log(String(performance.now() - began));

for await (const line of createInterface({ input: process.stdin })) {
  const answer = await engine.request(JSON.parse(line));
  console.log(JSON.stringify(answer));
}
