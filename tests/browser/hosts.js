// The two ways in which the page is served. Each listens on loopback, and can go away and come back.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";

export const PROGRAM = process.env.UGOLKI ?? "target/release/ugolki";
export const SITE = "target/site";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FOLDER = "/some/folder/";

/** `ugolki serve`, with a data folder of its own. */
export class Server {
  home = mkdtempSync(join(tmpdir(), "ugolki-"));
  address = "";
  token = "";
  /** @type {import("node:child_process").ChildProcess | null} */
  #process = null;

  async start() {
    const env = { ...process.env, UGOLKI_HOME: this.home };
    const port = this.address ? new URL(this.address).port : "0";
    const server = spawn(PROGRAM, ["serve", "--port", port], { env, stdio: ["ignore", "pipe", "ignore"] });
    this.#process = server;
    const [line] = await once(createInterface(server.stdout), "line");
    [this.address, this.token] = line.split("?token=");
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.home, { recursive: true });
  }
}

/** @typedef {{ status?: number, headers?: Record<string, string>, body?: Buffer | Readable }} HostAnswer */

/** The plainest server of files, with the site in one of its folders. A test gives it the habits of other hosts. */
export class StaticHost {
  address = "";
  token = "";
  /** What is served. To deploy is to name another folder. */
  site = SITE;
  /** They go with every answer.
   * @type {Record<string, string>} */
  headers = {};
  /** Answers for a file in place of the folder, if it gives anything. The folder itself has the name "".
   * @type {(name: string) => HostAnswer | undefined | false} */
  special = () => undefined;
  /** The name and the contents of each file that has been sent from the folder, in order.
   * @type {[string, Buffer][]} */
  sent = [];
  #server = createServer(async ({ url = "" }, response) => {
    const path = url.replace(/\?.*/, "");
    const name = path.slice(FOLDER.length);
    const answer = path.startsWith(FOLDER) ? this.special(name) || (await this.#read(name)) : { status: 404 };
    const { status = 200, headers, body } = answer;
    const type = TYPES[extname(name || "index.html")] ?? "application/octet-stream";
    response.writeHead(status, { "Content-Type": type, ...this.headers, ...headers });
    if (body instanceof Readable) body.pipe(response);
    else response.end(body);
  });

  /** @param {string} name @returns {Promise<HostAnswer>} */
  async #read(name) {
    const body = await readFile(join(this.site, name || "index.html")).catch(() => null);
    if (!body) return { status: 404 };
    this.sent.push([name, body]);
    return { body };
  }

  /** The size of all that was sent before the net of any variant but Corners, as a host that compresses sends it. */
  get firstVisitBytes() {
    const end = this.sent.findIndex(([name]) => /^nets\/(?!corners-\d+\.bin)/.test(name));
    const files = new Map(this.sent.slice(0, end < 0 ? Infinity : end));
    return [...files.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  }

  async start() {
    await once(
      this.#server.listen(this.address ? Number(new URL(this.address).port) : 0, "127.0.0.1"),
      "listening",
    );
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    this.address = `http://127.0.0.1:${port}${FOLDER}`;
  }

  async stop() {
    this.#server.close().closeAllConnections();
  }

  dispose() {
    return this.stop();
  }
}
