// Runs the application, one request after another.

/* global FileReaderSync */

import instantiate, { answerPage, loadNet, searches } from "./core.js";
import { Files, withFiles } from "./host.js";

/** @import { Job } from "./runner.js" */

/** The folder of this version has a name of its own. */
const BUILD = String(import.meta.url.split("/").at(-2));

class Failure extends Error {}

/** @param {NonNullable<Job["net"]>} net */
function takeNet({ variant, bytes }) {
  try {
    loadNet(variant, new Uint8Array(bytes));
  } catch {
    throw new Failure("bad-net");
  }
}

/** A file as `../upload.rs` reads it, without waiting.
 * @param {Blob} file */
function readable(file) {
  /** @type {(start: number, end: number) => Uint8Array} */
  const slice = (start, end) =>
    new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end)));
  return { size: file.size, slice };
}

/** @param {Job & { program: WebAssembly.Module }} job @param {MessagePort} port @returns {Promise<object>} */
async function run({ program, request, file, keeps, net }, port) {
  await instantiate({ module_or_path: program });
  if (net) takeNet(net);
  if (keeps && searches(request)) return { searches: true };
  const upload = readable(file ?? new Blob());
  const files = new Files((report) => port.postMessage({ report: JSON.parse(report) }));
  Object.assign(globalThis, { ugolkiHost: files });
  return withFiles(files, keeps, () => JSON.parse(answerPage(request, upload, BUILD)));
}

/** @param {any} error */
function failureOf(error) {
  if (error instanceof Failure) return error.message;
  if (error instanceof DOMException) return error.name === "QuotaExceededError" ? "full" : "refused";
  return String(error);
}

let turn = Promise.resolve();

onmessage = ({ data, ports: [port] }) => {
  turn = turn
    .then(() => run(data, port))
    .then(
      (answer) => port.postMessage({ answer }),
      (error) => port.postMessage({ failure: failureOf(error) }),
    )
    .finally(() => port.close());
};
