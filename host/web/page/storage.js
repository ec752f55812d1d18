// A game's saves and its state, in IndexedDB.

/** @import { Bytes, Saves } from "./protocol.js" */

const DATABASE = "vitrine";
/** The version of the layout: `saves` by [home, name], and `states` by home. */
const LAYOUT = 1;
/** Some browsers never answer when storage is blocked. */
const PATIENCE_MS = 10_000;

const ADVICE = "Export saves, in the menu, keeps a copy.";
const REFUSED = `This browser does not keep the saves, so they last until the page is closed. ${ADVICE}`;
const LOST = "This browser has cleared the game's saves. Import saves, in the menu, brings back a copy.";
const RIVAL =
  "The game has just saved in another tab or player. Reload this one, or its saves will replace those.";
const FRAGILE = `Saves are kept in this browser, which may clear them. ${ADVICE}`;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, LAYOUT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("saves");
      request.result.createObjectStore("states");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new Error("the storage does not answer")), PATIENCE_MS);
  });
}

export class Shelf {
  #home = "";
  #say;
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** @type {Map<string, string | null>} Every save as it should be stored; null is removed. */
  #saves = new Map();
  /** @type {Set<string>} Those that are yet to be. */
  #unwritten = new Set();
  /** Saves that could not be read must not be written over. */
  #isReadOnly = false;
  /** @type {BroadcastChannel | null} Reaches the other players that have these saves. */
  #rivals = null;
  #isWriting = false;
  #hasWarned = false;
  #isMarked = false;
  /** @type {Bytes | null} */
  #state = null;

  /** @param {(notice: string) => void} say */
  constructor(say) {
    this.#say = say;
  }

  /**
   * @param {string} home What tells this game from the others of the site.
   * @returns {Promise<Saves>}
   */
  async load(home) {
    this.#home = home;
    try {
      const range = IDBKeyRange.bound([this.#home], [this.#home, []]);
      const [keys, texts] = await this.#transact("saves", "readonly", (store) => [
        store.getAllKeys(range),
        store.getAll(range),
      ]);
      keys.result.forEach((key, at) => {
        this.#saves.set(/** @type {string[]} */ (key)[1], texts.result[at]);
      });
    } catch {
      this.giveUp();
      return {};
    }
    this.#rivals = new BroadcastChannel(`vitrine-saves ${home}`);
    this.#rivals.addEventListener("message", () => this.#warnOfRival(), { once: true });
    if (this.#saves.size === 0 && this.#mark(false)) {
      this.#say(LOST);
    }
    return /** @type {Saves} */ (Object.fromEntries(this.#saves));
  }

  /** Leaves what is stored as it is, and says so. */
  giveUp() {
    this.#isReadOnly = true;
    this.#warn();
  }

  /** @param {Record<string, string | null>} changes */
  async store(changes) {
    if (this.#isReadOnly || Object.keys(changes).length === 0) {
      return;
    }
    for (const [name, text] of Object.entries(changes)) {
      this.#saves.set(name, text);
      this.#unwritten.add(name);
    }
    // A game may save faster than the browser writes, so changes gather while a write is under way.
    if (!this.#isWriting) {
      this.#isWriting = true;
      while (this.#unwritten.size > 0 && (await this.#write())) {
        await this.#noteWritten();
      }
      this.#isWriting = false;
    }
  }

  /**
   * It is kept in memory too, so it can be loaded even if the browser refuses it.
   * @param {Bytes} state
   * @returns {Promise<boolean>} Whether it outlasts the page.
   */
  keepState(state) {
    this.#state = state;
    const kept = this.#transact("states", "readwrite", (store) => store.put(state, this.#home));
    return kept.then(Boolean, () => false);
  }

  /** @returns {Promise<Bytes | undefined>} */
  async state() {
    const read = () => this.#transact("states", "readonly", (store) => store.get(this.#home));
    return this.#state ?? (await read().catch(() => null))?.result;
  }

  /** @param {string} file */
  keepBindings(file) {
    try {
      localStorage.setItem(`vitrine-bindings ${this.#home}`, file);
    } catch {
      this.#say("The controls are kept only until the page is closed.");
    }
  }

  bindings() {
    try {
      return localStorage.getItem(`vitrine-bindings ${this.#home}`);
    } catch {
      return null;
    }
  }

  /** What is yet to be written still is. */
  async close() {
    while (this.#isWriting) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    this.#rivals?.close();
    (await this.#database?.catch(() => null))?.close();
  }

  /**
   * The saves of one turn are written together, or not at all.
   * @returns {Promise<boolean>}
   */
  async #write() {
    const names = [...this.#unwritten];
    this.#unwritten.clear();
    const texts = names.map((name) => this.#saves.get(name));
    try {
      await this.#transact("saves", "readwrite", (store) => {
        for (const [at, name] of names.entries()) {
          if (texts[at] === null) {
            store.delete([this.#home, name]);
          } else {
            store.put(texts[at], [this.#home, name]);
          }
        }
      });
    } catch {
      names.forEach((name) => this.#unwritten.add(name));
      this.#warn();
      return false;
    }
    return true;
  }

  async #noteWritten() {
    this.#rivals?.postMessage(null);
    const hasAny = [...this.#saves.values()].some((text) => text !== null);
    if (hasAny && this.#isMarked) {
      return;
    }
    this.#isMarked = hasAny;
    if (this.#mark(hasAny) === false && hasAny && !(await navigator.storage?.persisted())) {
      this.#say(FRAGILE);
    }
  }

  /**
   * Notes apart from the database whether there are saves, by which their loss is seen.
   * @param {boolean} hasSaves
   * @returns {boolean | null} What was noted before, if that can be known.
   */
  #mark(hasSaves) {
    const key = `vitrine-has-saves ${this.#home}`;
    try {
      const had = localStorage.getItem(key) !== null;
      if (hasSaves) {
        localStorage.setItem(key, "1");
      } else {
        localStorage.removeItem(key);
      }
      return had;
    } catch {
      return null;
    }
  }

  /** Nobody sees a notice in a hidden tab. */
  #warnOfRival() {
    if (document.hidden) {
      document.addEventListener("visibilitychange", () => this.#warnOfRival(), { once: true });
    } else {
      this.#say(RIVAL);
    }
  }

  #warn() {
    if (!this.#hasWarned) {
      this.#hasWarned = true;
      this.#say(REFUSED);
    }
  }

  /** The browser closes the database when it clears the site's data. */
  #onCleared() {
    this.#database = null;
    this.#isMarked = false;
    if (this.#saves.size > 0) {
      this.#unwritten = new Set(this.#saves.keys());
      this.#say(`This browser has just cleared the game's saves. ${ADVICE}`);
    }
  }

  /**
   * @template T
   * @param {string} name
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work
   * @returns {Promise<T>}
   */
  async #transact(name, mode, work) {
    const database = await (this.#database ??= openDatabase());
    database.onclose = () => this.#onCleared();
    database.onversionchange = () => (database.close(), this.#onCleared());
    const transaction = database.transaction(name, mode, { durability: "strict" });
    const result = work(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
