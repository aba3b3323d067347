// How a request reaches the application in the static site. It takes the place of the page's own file.
//
// One worker keeps things, and answers what needs no search. Each search has a worker to itself, which is ended to
// stop it: with no shared memory, nothing else can.

import { FIRST_VARIANT, net } from "./downloads.js";
import { withdraw } from "./notices.js";
import { Runner } from "./runner.js";
import { noteSaved, warnAtRest } from "./safekeeping.js";
import { say } from "./texts.js";
import { lookForUpdate, updateAtRest } from "./updates.js";

/** @import { NewGame } from "./actions.js" */
/** @import { Deliver, RequestOptions } from "./api.js" */
/** @import { Job } from "./runner.js" */

/** There is no server to wait for. */
export class Offline extends Error {}

const IDLE_SEARCHERS = 2;

let keeper = new Runner();
/** @type {Runner[]} */
let searchers = [];
/** How many requests are under way that outlast their view, as an import does. */
let lasting = 0;

/** Called when the form for a new game is shown. */
export function atRest() {
  const address = location.hash;
  warnAtRest();
  updateAtRest(() => lasting === 0 && location.hash === address);
}

/** @type {Deliver} */
export async function deliver(request, options) {
  lasting += Number(Boolean(options.lasts));
  try {
    return await answer(request, options);
  } catch (error) {
    // The host may have gone on to a new version.
    if (error instanceof Error && error.message === say("no-net")) lookForUpdate();
    throw error;
  } finally {
    lasting -= Number(Boolean(options.lasts));
  }
}

/** @type {Deliver} */
async function answer(request, options) {
  if (request.action === "new-game") await requireOpponent(/** @type {NewGame} */ (request));
  if (keeper.isEnded) keeper = new Runner();
  const job = { request: JSON.stringify(request), file: options.file, keeps: true };
  const kept = await keeper.run(job, options);
  if (!kept.searches) {
    if (!kept.error) noteSaved(request);
    return kept;
  }
  const found = await search({ ...job, keeps: false }, options);
  if (!found.followUp) return found;
  const last = await deliver({ ...found.followUp, lang: request.lang }, {}).catch((error) => {
    // These only take note of an answer, which is good without them.
    if (found.followUp.action.startsWith("keep-")) return { notices: [error.message] };
    throw error;
  });
  return { ...found, ...last, notices: [...(found.notices ?? []), ...(last.notices ?? [])] };
}

/** No game begins in which the computer could not move.
 * @param {NewGame} game */
async function requireOpponent({ line, skill }) {
  if (typeof skill === "number") await net(line?.variant ?? FIRST_VARIANT);
}

/** @type {(job: Job, options: RequestOptions) => Promise<any>} */
async function search(job, options) {
  searchers = searchers.filter(({ isEnded }) => !isEnded);
  const searcher = searchers.pop() ?? new Runner();
  const found = await searcher.run(job, options).catch((error) => {
    searcher.end();
    throw error;
  });
  withdraw(say("not-loaded"));
  withdraw(say("no-net"));
  if (searchers.push(searcher) > IDLE_SEARCHERS) searchers.shift()?.end();
  return found;
}
