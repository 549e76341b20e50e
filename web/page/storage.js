// Keeps the data folder's blocks in IndexedDB. See firmware/dixit_scorekeeper/browser/mirror.py.

/** @typedef {"stored" | "emptied" | "failed"} Outcome */

// Users' games are stored under these names, so they must never change.
const DATABASE = "dixit-scorekeeper";
const BLOCKS = "blocks";
const STATE = "state";
const REVISION = "revision";
// A browser that has just woken may fail the first try.
const REREAD_AFTER_MS = [50, 200, 750];

export class Storage {
  /**
   * Each write leaves a new mark, and goes ahead only if it finds the last one that this tab saw.
   * So a tab never writes over games that it has not read, whatever became of its lock.
   * @type {string | undefined}
   */
  #revision;
  #wasRead = false;

  /** Gives null if storage is refused. */
  async read() {
    let stored = await readAll();
    for (const pause of REREAD_AFTER_MS) {
      if (stored) break;
      await new Promise((resolve) => setTimeout(resolve, pause));
      stored = await readAll();
    }
    return stored;
  }

  /**
   * Gives the blocks that this tab begins with. Only now do they count as read.
   * @param {Awaited<ReturnType<typeof readAll>>} stored
   */
  startFrom(stored) {
    this.#wasRead = Boolean(stored);
    this.#revision = stored?.revision;
    return stored?.blocks ?? new Map();
  }

  /** Whether there are games that this tab could not read, and that can be read now. */
  async hasComeBack() {
    return !this.#wasRead && (await readAll())?.revision !== undefined;
  }

  /**
   * All or nothing, and on the disk when it says "stored".
   * @param {Iterable<[string, Uint8Array | undefined]>} changes a block, or none to delete it
   * @returns {Promise<Outcome | "replaced">}
   */
  async write(changes) {
    const next = crypto.getRandomValues(new Uint32Array(4)).join("-");
    /** @type {string | undefined} */
    let found;
    try {
      await transact("readwrite", (blocks, state) => {
        const revision = state.get(REVISION);
        revision.onsuccess = () => {
          found = revision.result;
          if (found !== this.#revision) return;
          for (const [key, block] of changes) {
            if (block) blocks.put(block, key);
            else blocks.delete(key);
          }
          state.put(next, REVISION);
        };
      });
    } catch (error) {
      console.warn("The games cannot be stored", error);
      return "failed";
    }
    if (found === this.#revision) {
      this.#revision = next;
      this.#wasRead = true;
      return "stored";
    }
    if (found !== undefined) return this.#wasRead ? "replaced" : "failed";
    this.#revision = undefined;
    return "emptied";
  }
}

async function readAll() {
  /** @type {{blocks: Map<string, Uint8Array>, revision?: string}} */
  const found = { blocks: new Map() };
  try {
    await transact("readonly", (blocks, state) => {
      const [keys, values, revision] = [blocks.getAllKeys(), blocks.getAll(), state.get(REVISION)];
      revision.onsuccess = () => {
        found.blocks = new Map(keys.result.map((key, n) => [String(key), values.result[n]]));
        found.revision = revision.result;
      };
    });
    return found;
  } catch (error) {
    console.warn("The stored games cannot be read", error);
    return null;
  }
}

/**
 * A connection lasts for one transaction, as browsers drop those of a page in the background.
 * @param {IDBTransactionMode} mode
 * @param {(blocks: IDBObjectStore, state: IDBObjectStore) => void} work
 */
async function transact(mode, work) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(BLOCKS);
      opening.result.createObjectStore(STATE);
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  try {
    await new Promise((resolve, reject) => {
      const transaction = database.transaction([BLOCKS, STATE], mode, { durability: "strict" });
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore(BLOCKS), transaction.objectStore(STATE));
    });
  } finally {
    database.close();
  }
}
