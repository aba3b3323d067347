// A game against the engine. The page knows no rules: it keeps the moves, and asks for all else.

/** @import { Answers, Request } from "../index.js" */

/** @type {Record<string, string>} */
const ENDINGS = { "1-0": "You won.", "0-1": "The engine won.", "1/2-1/2": "A draw." };

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const say = (/** @type {string} */ text) => (byId("status").textContent = text);
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
worker.onerror = () => say("The engine cannot be loaded.");

/** @type {string[]} */
const moves = [];

/**
 * @template {keyof Answers} Action
 * @param {Request & { action: Action }} request
 * @returns {Promise<Answers[Action]>}
 */
function ask(request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ ...request, moves }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
  });
}

const buttons = [..."87654321"].flatMap((row) =>
  [..."abcdefgh"].map((column) => {
    const button = document.createElement("button");
    button.value = button.ariaLabel = column + row;
    return byId("squares").appendChild(button);
  }),
);

/**
 * Waits for a click on a man, and one on where it goes.
 * @param {string[]} legal
 * @returns {Promise<string>}
 */
function personsMove(legal) {
  /** @type {string[]} */
  let offered = [];
  return new Promise((resolve) => {
    for (const button of buttons) {
      button.onclick = () => {
        const chosen = offered.find((move) => move.endsWith(button.value));
        offered = chosen ? [] : legal.filter((move) => move.startsWith(button.value));
        for (const other of buttons) {
          const isTarget = offered.some((move) => move.endsWith(other.value));
          other.classList.toggle("marked", isTarget);
          other.classList.toggle("lifted", other === button && offered.length > 0);
          if (chosen) other.onclick = null;
        }
        if (chosen) resolve(chosen);
      };
    }
  });
}

async function play() {
  for (;;) {
    const { svg } = await ask({ action: "picture", arrows: moves.slice(-1) });
    byId("picture").setAttribute("src", `data:image/svg+xml,${encodeURIComponent(svg)}`);
    const { result, turn, moves: legal } = await ask({ action: "position" });
    if (result !== "*") return say(ENDINGS[result]);
    if (turn === "white") {
      say(`Your move ${moves.length / 2 + 1}.`);
      moves.push(await personsMove(legal));
    } else {
      say("Thinking…");
      const skill = /** @type {HTMLInputElement} */ (byId("skill")).valueAsNumber;
      moves.push((await ask({ action: "move", skill, movetime: 500 })).move);
    }
  }
}

play().catch((error) => say(error.message));
