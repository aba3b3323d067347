// The user's files, in IndexedDB. The program reads without waiting, so it is run again whenever it has asked
// for a file that was not at hand. `../browser.rs` is its side of this.

/** A stored format: each record of the store is `{ name, bytes, stamp }`. */
const [DATABASE, VERSION, STORE] = ["ugolki", 1, "files"];

/** @typedef {{ name: string, bytes: Uint8Array, stamp: number }} StoredFile */

/** What one request sees, and what it would change. */
export class Files {
  /** @type {Map<string, StoredFile | undefined>} */
  known = new Map();
  /** The names that have been fetched. That of a whole folder ends in a slash.
   * @type {Set<string>} */
  fetched = new Set();
  /** A file is in pieces until it is wanted, since a catalogue grows by thousands of rows.
   * @type {Map<string, { pieces: Uint8Array[], stamp: number } | null>} */
  changed = new Map();
  /** @type {string | null} */
  wanted = null;

  /** @param {(json: string) => void} report */
  constructor(report) {
    this.report = report;
  }

  /** After one thing that is not at hand, all else fails too, so that the program soon gives up.
   * @param {string} name */
  #require(name) {
    if (!this.fetched.has(name) && !this.fetched.has(name.replace(/\/.*/, "/"))) this.wanted ??= name;
    if (this.wanted) throw new Error(this.wanted);
  }

  /** @param {string} name */
  read(name) {
    this.#require(name);
    const change = this.changed.get(name);
    return change === undefined ? this.known.get(name)?.bytes : change && joined(change.pieces);
  }

  /** @param {string} name */
  stamp(name) {
    this.#require(name);
    return (this.changed.has(name) ? this.changed.get(name) : this.known.get(name))?.stamp;
  }

  /** @param {string} folder */
  list(folder) {
    this.#require(`${folder}/`);
    const names = [...new Set([...this.known.keys(), ...this.changed.keys()])];
    return names
      .filter((name) => name.startsWith(`${folder}/`) && this.stamp(name))
      .map((name) => name.slice(folder.length + 1));
  }

  /** @param {string} name @param {Uint8Array} [bytes] */
  write(name, bytes) {
    this.changed.set(
      name,
      bytes ? { pieces: [bytes], stamp: Math.ceil(Math.random() * Number.MAX_SAFE_INTEGER) } : null,
    );
  }

  /** @param {string} name @param {Uint8Array} bytes */
  append(name, bytes) {
    if (!this.changed.get(name)) this.write(name, this.read(name) ?? new Uint8Array());
    // The bytes are a view of the program's memory.
    this.changed.get(name)?.pieces.push(bytes.slice());
  }
}

/** @param {Uint8Array[]} pieces */
function joined(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {IDBDatabase | undefined} */
let database;

async function open() {
  if (!globalThis.indexedDB) throw new DOMException("there is no IndexedDB");
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const opened = await done(opening);
  // A later version, or the clearing of the site's data, must not wait for this tab.
  opened.onclose = opened.onversionchange = () => (database = void opened.close());
  return opened;
}

/** @param {IDBObjectStore} store @param {Files} files @param {string} name */
async function fetchInto(store, files, name) {
  /** @type {StoredFile[]} */
  const found = await done(
    store.getAll(name.endsWith("/") ? IDBKeyRange.bound(name, `${name}\uffff`) : name),
  );
  found.forEach((file) => files.known.set(file.name, file));
  files.fetched.add(name);
}

/** Runs `work` until it has all that it reads. If it `keeps` things, its reading and writing are one transaction,
 * which holds other tabs off and is on the disk before the answer is given. A search holds none open.
 * @type {<T>(files: Files, keeps: boolean, work: () => T) => Promise<T>} */
export async function withFiles(files, keeps, work) {
  /** @type {IDBTransaction | undefined} */
  let transaction;
  const begin = async () => {
    database ??= await open();
    return (transaction ??= database.transaction(STORE, keeps ? "readwrite" : "readonly", {
      durability: "strict",
    }));
  };
  let answer = work();
  while (files.wanted) {
    await fetchInto((await begin()).objectStore(STORE), files, files.wanted);
    files.wanted = null;
    files.changed.clear();
    if (!keeps) transaction = await ended(await begin()).then(() => undefined);
    answer = work();
  }
  if (!keeps || files.changed.size === 0) return answer;
  const store = (await begin()).objectStore(STORE);
  try {
    for (const [name, change] of files.changed) {
      if (change) store.put({ name, bytes: joined(change.pieces), stamp: change.stamp });
      else store.delete(name);
    }
  } catch (error) {
    store.transaction.abort();
    throw error;
  }
  await ended(store.transaction);
  return answer;
}

/** @param {IDBTransaction} transaction */
function ended(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("aborted"));
  });
}
