import type { Action, Answers, Common as Game, Envelope, Refusal } from "./requests.js";

export type { About, Answers, Line, Position, Rating } from "./requests.js";

/** What every request may have. What is left out has the engine's default. */
export type Common = Envelope & Game;

export type Request = Common & Exclude<Action, { action: "cancel" }>;

/** Unlike `string`, TypeScript knows this to be true in an `if`. */
type Cause = `${any}`;

/** It has either `error` or the action's fields. */
export type Answer<Name extends keyof Answers> = { id: unknown } & (
  | (Answers[Name] & { error?: undefined })
  | ({ [Field in keyof Answers[Name]]?: undefined } & Refusal & { error: Cause })
);

export interface Engine {
  /** Thinks on the calling thread. It never rejects: a bad request resolves to an `error` with the cause. */
  request<Name extends keyof Answers>(request: Request & { action: Name }): Promise<Answer<Name>>;
}

/** Loads the engine. A variant's net is loaded when it is first searched. */
export default function load(): Promise<Engine>;
