// Choices that belong to this browser. Games and progress are the server's.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`ugolki-${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`ugolki-${name}`, value);
  } catch {
    // A browser that stores nothing gets the defaults next time.
  }
}
