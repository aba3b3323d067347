// Writes the static site: `node pack.js PACKAGE SITE`, where PACKAGE is the folder that `scripts/build-wasm` has left.
//
// All but a few files have their contents in their address, so no cache can mix two versions.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { argv } from "node:process";
import { constants, gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { build, transform } from "esbuild";

/** Contents, by their path in the site.
 * @typedef {Map<string, Buffer>} Files */

const SOURCE = join(import.meta.dirname, "../../src");
const FIRST_VARIANT = "corners";
const LANGUAGES = ["en", "ru", "kk"];
const LOADING_TEXTS = ["loading", "not-loaded", "try-again"];
/** Browsers know an installed site by these addresses, so they stay the same. */
const FIXED = ["manifest.webmanifest", "icon-192.png", "icon-512.png"];
const ONLY_FOR_WORKERS = ["worker.js", "host.js", "core.js"];

/** @type {(bytes: Buffer | string) => string} */
function checksum(bytes) {
  return `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
}

/** @type {(bytes: Buffer | string) => string} */
function shortHash(bytes) {
  return String(createHash("sha256").update(bytes).digest().readUInt32BE());
}

/** A net is made of 16-bit numbers, most of them small. So it packs a sixth better with all the low bytes first, each
 * with its sign, and then what is left of the high ones. `downloads.js` undoes this.
 * @param {Buffer} net */
function packNet(net) {
  const count = net.length / 2;
  const halves = Buffer.alloc(net.length);
  for (let index = 0; index < count; index++) {
    halves[index] = net[2 * index];
    halves[count + index] = (net.readInt16LE(2 * index) - net.readInt8(2 * index)) >> 8;
  }
  return gzipSync(halves, { strategy: constants.Z_FILTERED });
}

/** A net is outside the version's folder, so that a new version fetches only those that have changed.
 * @param {string} folder */
function readNets(folder) {
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const bytes = packNet(readFileSync(join(folder, name)));
      const variant = basename(name, ".net");
      return { variant, path: `nets/${variant}-${shortHash(bytes)}.bin`, bytes };
    });
}

/** The page's files, with those of the site in their place where both have one.
 * @type {(wasmPackage: string, nets: ReturnType<typeof readNets>) => Promise<Files>} */
async function readVersion(wasmPackage, nets) {
  /** @type {Files} */
  const files = new Map();
  for (const folder of ["web/page", "wasm/site"].map((name) => join(SOURCE, name))) {
    for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
      if (/\.(js|css|svg)$/.test(path))
        files.set(path.replaceAll(sep, "/"), readFileSync(join(folder, path)));
    }
  }
  files.set("core.js", readFileSync(join(wasmPackage, "core.js")));
  // Many hosts would send it uncompressed. Zopfli makes it 4% smaller than gzip does.
  const program = await gzipAsync(readFileSync(join(wasmPackage, "core_bg.wasm")), { numiterations: 1 });
  files.set("core.bin", Buffer.from(program));
  const addresses = nets.map(({ variant, path }) => `"${variant}": new URL("../${path}", import.meta.url)`);
  files.set("nets.js", Buffer.from(`export default { ${addresses} };`));
  for (const [path, bytes] of files) {
    const loader = extname(path).slice(1);
    if (loader !== "js" && loader !== "css") continue;
    const { code } = await transform(bytes, { loader, minify: true, charset: "utf8" });
    files.set(path, Buffer.from(code));
  }
  return files;
}

/** A script of `src/wasm/bundle` with all that it imports.
 * @type {(name: string, defined: Record<string, unknown>) => Promise<string>} */
async function bundle(name, defined) {
  const values = Object.entries({ ...defined, "process.env.NODE_ENV": "production" });
  const { outputFiles } = await build({
    entryPoints: [join(SOURCE, "wasm/bundle", name)],
    nodePaths: [join(import.meta.dirname, "node_modules")],
    define: Object.fromEntries(values.map(([constant, value]) => [constant, JSON.stringify(value)])),
    bundle: true,
    minify: true,
    charset: "utf8",
    write: false,
  });
  return outputFiles[0].text;
}

/** @param {string} language */
function loadingTexts(language) {
  const source = readFileSync(join(SOURCE, "app/text", language, "page.ftl"), "utf8");
  const entries = LOADING_TEXTS.map((id) => {
    const text = source.match(new RegExp(`^${id} = (.+)$`, "m"))?.[1];
    if (!text) throw new Error(`${language}/page.ftl has no text ${id}`);
    return [id, text];
  });
  return Object.fromEntries(entries);
}

/** @type {(version: string, files: Files, shell: Files) => Promise<string>} */
async function indexPage(version, files, shell) {
  const TEXTS = Object.fromEntries(LANGUAGES.map((language) => [language, loadingTexts(language)]));
  const script = await bundle("loading.js", { TEXTS, FILES: [...shell.keys()] });
  const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '${checksum(script)}'; base-uri 'none'`;
  // Else each module would be asked for only when the one that imports it has come.
  const modules = [...files.keys()].filter(
    (path) => path.endsWith(".js") && !ONLY_FOR_WORKERS.includes(path),
  );
  const head = [
    '<meta name="theme-color" content="#6b4a30" />',
    '<link rel="manifest" href="manifest.webmanifest" /><link rel="apple-touch-icon" href="icon-192.png" />',
    `<link rel="preload" href="${version}/core.bin" as="fetch" crossorigin />`,
    ...modules.map((path) => `<link rel="modulepreload" href="${version}/${path}" />`),
  ];
  const progress = `<progress max="${files.get("core.bin")?.length}"></progress>`;
  const loading = `<div id="loading" class="page empty"><p role="status"></p>${progress}<button hidden></button></div>`;
  return readFileSync(join(SOURCE, "web/page/index.html"), "utf8")
    .replace("<script", '<link rel="stylesheet" href="site.css" /><script')
    .replaceAll(/(href|src)="/g, `$&${version}/`)
    .replace("OFFLINE_TEXT", "")
    .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}" />$&`)
    .replace("</head>", () => `${head.join("\n")}</head>`)
    .replace("</main>", () => `${loading}</main><script>${script}</script>`);
}

/** @param {Files} files */
function withChecksums(files) {
  return [...files].map(([url, bytes]) => ({ url, revision: null, integrity: checksum(bytes) }));
}

/** @type {(wasmPackage: string) => Promise<Files>} */
async function site(wasmPackage) {
  const nets = readNets(join(wasmPackage, "nets"));
  const files = await readVersion(wasmPackage, nets);
  const version = `v${shortHash(JSON.stringify(withChecksums(files)))}`;
  const shell = new Map([...files].map(([path, bytes]) => [`${version}/${path}`, bytes]));
  /** @type {Files} */
  const otherNets = new Map();
  for (const { variant, path, bytes } of nets)
    (variant === FIRST_VARIANT ? shell : otherNets).set(path, bytes);
  const fixed = new Map(FIXED.map((name) => [name, readFileSync(join(SOURCE, "wasm/site", name))]));
  const index = await indexPage(version, files, shell);
  // Only an installation needs the large icon.
  const kept = [...fixed].slice(0, -1).map(([url, bytes]) => ({ url, revision: shortHash(bytes) }));
  const worker = await bundle("service-worker.js", {
    VERSION: version,
    PAGE_REVISION: shortHash(index),
    SHELL: [...kept, ...withChecksums(shell)],
    NETS: withChecksums(otherNets),
  });
  return new Map([
    ...shell,
    ...otherNets,
    ...fixed,
    ["index.html", Buffer.from(index)],
    ["service-worker.js", Buffer.from(worker)],
  ]);
}

const [wasmPackage, folder] = argv.slice(2);
const files = await site(wasmPackage);
rmSync(folder, { recursive: true, force: true });
for (const [path, bytes] of files) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
}
