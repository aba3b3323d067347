// What belongs to this browser. Games and progress are the server's.

/** A browser that stores nothing gets the defaults next time.
 * @type {(storage: () => Storage) => [(name: string) => string | null, (name: string, value: string) => void]} */
function access(storage) {
  const attempt = (/** @type {() => string | null | void} */ action) => {
    try {
      return action() ?? null;
    } catch {
      return null;
    }
  };
  return [
    (name) => attempt(() => storage().getItem(`ugolki-${name}`)),
    (name, value) => attempt(() => storage().setItem(`ugolki-${name}`, value)),
  ];
}

/** Choices that last. */
export const [recall, remember] = access(() => localStorage);

const [readDraft, writeDraft] = access(() => sessionStorage);

/** Work under way in this tab, which a reload or a change of language must not lose.
 * @type {(name: string, value: unknown) => void} */
export function keepDraft(name, value) {
  writeDraft(name, JSON.stringify(value));
}

/** @type {(name: string) => any} */
export function draft(name) {
  return JSON.parse(readDraft(name) ?? "null");
}
