// The npm package, installed from its archive in an empty folder. UGOLKI_PACKAGE names that.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { run } from "./fixtures.js";

test.describe.configure({ mode: "default" });

let [folder, installed] = ["", ""];

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "ugolki-"));
  installed = join(folder, "node_modules/ugolki");
  const archive = String(process.env.UGOLKI_PACKAGE);
  execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", folder, resolve(archive)]);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

/** Runs a module that has `engine`, and returns the JSON that it prints.
 * @type {(body: string) => any} */
function inNode(body) {
  const input = `import load from "ugolki"; const engine = await load(); ${body}`;
  return JSON.parse(execFileSync("node", ["--input-type=module"], { input, cwd: folder, encoding: "utf8" }));
}

/** @type {(requests: unknown[]) => any[]} */
function packageAnswers(requests) {
  const answers = `await Promise.all(${JSON.stringify(requests)}.map(engine.request))`;
  return inNode(`console.log(JSON.stringify(${answers}));`);
}

test("it plays a whole game in Node", () => {
  const { moves, result } = inNode(`
    const moves = [];
    let result;
    while ((result = (await engine.request({ action: "position", moves })).result) === "*") {
      moves.push((await engine.request({ action: "move", moves, skill: 12, movetime: 2 })).move);
    }
    console.log(JSON.stringify({ moves, result }));`);
  expect(JSON.parse(run(["replay", "-", "--json", "--variant", "corners"], moves.join(" "))).result).toBe(
    result,
  );
  expect(moves.length).toBeGreaterThan(40);
});

test("it answers as the program does, in every variant", () => {
  const variants = [...String(run([], "uci\n").match(/UCI_Variant .*/)).matchAll(/ var (\S+)/g)];
  expect(variants.length).toBeGreaterThan(19);
  const moves = ["c2-d2", "f7-e7", "d2-c2"];
  const requests = [
    ...variants.map(([, variant]) => ({ action: "analyse", variant, nodes: 5000, lines: 2 })),
    { action: "analyse", moves, nodes: 300_000 },
    { action: "analyse", fen: "5PPP/4PPP1/3PP3/4P3/3p4/2ppp3/ppp5/pp6 w 30", nodes: 20_000 },
    { action: "analyse", variant: "russian", fen: "W:WKa1,Kc1:BKh6", nodes: 2000 },
    { action: "move", moves, skill: 3, seed: 5, nodes: 2000 },
    { action: "review", moves, nodes: 2000, lang: "kk" },
    { action: "picture", moves, flip: true },
    { action: "position", moves: ["c2-e4"] },
  ].map((request, id) => ({ id, ...request }));
  const native = run(["api", "--jobs", "1"], requests.map((request) => JSON.stringify(request)).join("\n"));
  const answers = packageAnswers(requests);
  for (const answer of native
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))) {
    expect(answers[answer.id]).toEqual(answer);
  }
  expect(native.trim().split("\n")).toHaveLength(requests.length);
  expect(answers.filter((answer) => answer.error)).toHaveLength(1);
});

test("a bad request, or a net that is missing or damaged, gets its cause", () => {
  const [missing, damaged] = ["halma", "russian"].map((variant) => join(installed, `nets/${variant}.net`));
  const sound = readFileSync(damaged);
  renameSync(missing, `${missing}.away`);
  writeFileSync(damaged, sound.subarray(0, 1000));
  const answers = packageAnswers([
    null,
    { action: "cancel", target: 1 },
    ...["halma", "russian", "corners"].map((variant) => ({ action: "move", variant, depth: 1 })),
  ]);
  renameSync(`${missing}.away`, missing);
  writeFileSync(damaged, sound);
  const causes = [/one JSON object/, /no cancel/, /cannot load .*halma\.net/, /cannot load .*russian\.net/];
  causes.forEach((cause, index) => expect(answers[index].error).toMatch(cause));
  expect(answers[4].move).toMatch(/^[a-c][1-3]/);
});

test("a net without chances is refused in place of a built-in one", () => {
  const path = join(installed, "nets/giveaway.net");
  const sound = readFileSync(path);
  writeFileSync(path, readFileSync("tests/data/released/giveaway.net"));
  const [answer] = packageAnswers([{ action: "move", variant: "giveaway", depth: 1 }]);
  writeFileSync(path, sound);
  expect(answer.error).toMatch(/giveaway\.net.*no chances/);
});

test("an id may be any value, and a number that JSON lacks is refused", () => {
  const [ids, error] = inNode(`
    const circle = {};
    circle.self = circle;
    const echoes = async (id) => {
      const answer = await engine.request({ id, action: "position" });
      return answer.id === id && answer.turn === "white";
    };
    const { error } = await engine.request({ action: "move", skill: NaN });
    console.log(JSON.stringify([await Promise.all([1n, circle].map(echoes)), error]));`);
  expect([ids, error]).toEqual([[true, true], "skill cannot be NaN"]);
});

test("loading it again takes no more memory", () => {
  const growth = inNode(`
    const engines = [];
    const memoryAfterAnother = async () => {
      engines.push(await load());
      await engines.at(-1).request({ action: "move", depth: 1 });
      return process.memoryUsage().external;
    };
    const first = await memoryAfterAnother();
    for (let count = 0; count < 3; count++) await memoryAfterAnother();
    console.log(JSON.stringify((await memoryAfterAnother()) - first));`);
  expect(growth).toBeLessThan(16_000_000);
});

test("its declarations fit its answers, and a program in strict TypeScript", () => {
  const actions = ["position", "move", "analyse", "review", "picture", "record", "about"];
  const answers = packageAnswers(actions.map((action) => ({ action, moves: ["c2-d2"], nodes: 500 })));
  const fitted = actions.map((action, index) => {
    expect(answers[index].error).toBeUndefined();
    return `const ${action}: Answer<"${action}"> = ${JSON.stringify(answers[index])};`;
  });
  const program = `
    import load, { type Answer } from "ugolki";
    ${fitted.join("\n")}
    const answer = await (await load()).request({ action: "move", skill: 6 });
    const { move: perhaps } = answer;
    if (answer.error) throw new Error(answer.error);
    const surely: string = answer.move;`;
  writeFileSync(join(folder, "typed.mts"), program);
  const tsc = resolve("tests/browser/node_modules/.bin/tsc");
  const flags = "--noEmit --strict --module nodenext --target es2022 --lib es2022 --skipDefaultLibCheck";
  const { stdout, status } = spawnSync(tsc, [...flags.split(" "), "typed.mts"], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
});
