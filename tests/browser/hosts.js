// The two ways in which the page is served. Each listens on loopback, and can go away and come back.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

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

/** The plainest server of files, with the site in one of its folders. */
export class StaticHost {
  address = "";
  token = "";
  /** Every file that has been sent.
   * @type {Map<string, Buffer>} */
  sent = new Map();
  /** The name of the version's folder, as built and as served.
   * @type {[string, string] | null} */
  renamed = null;
  #server = createServer(async ({ url = "" }, response) => {
    const path = url.replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const bytes = path.startsWith(FOLDER) && (await this.#read(path.slice(FOLDER.length)).catch(() => null));
    if (bytes) this.sent.set(path.slice(FOLDER.length), bytes);
    response.writeHead(bytes ? 200 : 404, {
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(bytes || "");
  });

  /** @param {string} name */
  async #read(name) {
    const [built, served] = this.renamed ?? ["", ""];
    const bytes = await readFile(join(SITE, name.replace(served, built)));
    return /^[^/]*(html|js)$/.test(name) ? Buffer.from(String(bytes).replaceAll(built, served)) : bytes;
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
