// Starts Python, and describes the firmware's `Gadget` (firmware/dixit_scorekeeper/browser).

/**
 * @typedef {[hertz: number, seconds: number]} Note
 * @typedef {{added: number, known: number, changed: string[]} | {cause: string}} Loaded
 * @typedef {import("pyodide").PyodideAPI} Python
 *
 * @typedef {object} Score
 * @property {number} total
 * @property {string} place
 * @property {string} gain in the last round
 * @property {string[]} line this round's, or the last one's. The longest wording comes first
 * @property {boolean} tells
 * @property {boolean} leads
 * @property {boolean} sitsOut
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} taken
 * @property {boolean} shown
 * @property {"name" | "mend" | null} pencil what the small button beside it does
 * @property {boolean} counts whether it may be pressed several times running
 * @property {Score | null} score
 * @property {string} spoken
 *
 * @typedef {{button: number, score: number, space: number}} Rabbit
 * @typedef {{spaces: number[], target: number | null, rabbits: Rabbit[]}} Track
 * @typedef {{label: string, value: string, steps: number, chosen: boolean}} Row
 * @typedef {{label: string, value: string, button: number | null}} Value
 * @typedef {{value: number, least: number, most: number}} Figure
 * @typedef {{label: string, earlier: boolean, later: boolean, number: Figure | null}} Picker
 * @typedef {{button: number, points: [round: number, total: number][]}} Series
 * @typedef {{key: string, label: string}} Extra
 *
 * @typedef {object} Screen
 * @property {string} heading
 * @property {boolean} asks whether the heading is a question
 * @property {string} corner
 * @property {string} card
 * @property {string[]} lines
 * @property {string[]} notes
 * @property {string[]} notice
 * @property {Value[]} values
 * @property {Row[]} rows
 * @property {Picker | null} picker
 * @property {Series[]} graph
 * @property {{text: string, size: number, path: string} | null} code
 * @property {string} next the words for the gold button
 * @property {string} back
 * @property {Extra[]} extras
 * @property {boolean} finale
 *
 * @typedef {object} View
 * @property {string} pixels in hex: eight pages of 128 bytes, as the panel's memory holds them
 * @property {number} brightness in percent
 * @property {string[]} text
 * @property {Screen} screen
 * @property {Track} track
 * @property {boolean} hasGame
 * @property {number[]} lit
 * @property {Seat[]} seats
 * @property {string} language
 * @property {boolean} flat
 * @property {boolean} typing
 * @property {boolean} notSaved
 *
 * @typedef {object} Step
 * @property {Partial<View>} view what has changed
 * @property {Note[] | null} notes a tune to play
 * @property {boolean} store whether there are blocks to store
 * @property {number | null} wait the seconds until the next step, if no input comes first
 *
 * @typedef {object} Gadget
 * @property {(button: number, crowded: boolean, at: number) => void} press
 * @property {(steps: number) => void} turn
 * @property {(at: number) => void} click
 * @property {(seconds: number) => void} hold
 * @property {(steps: number) => void} pick
 * @property {() => void} back
 * @property {(x: number, y: number, typed: string) => void} touch
 * @property {(button: number) => void} name
 * @property {(button: number) => void} mend
 * @property {(key: string) => void} extra
 * @property {(wanted: boolean) => void} use_real_type
 * @property {(text: string) => boolean} typed
 * @property {(flat: boolean) => void} lay_flat
 * @property {() => string} step
 * @property {() => import("pyodide/ffi").PyProxy} begin_storing
 * @property {(outcome: import("./storage.js").Outcome) => void} end_storing
 * @property {(everyGame: boolean) => string} score_sheet
 * @property {() => string} backup
 * @property {(path: string) => string} load_backup
 * @property {() => number} count_games
 */

const DATA_FOLDER = "/games";
// The rest of the progress bar stands for starting Python.
const DOWNLOAD_SHARE = 0.9;

export class CannotRun extends Error {}

/**
 * Pyodide tells no progress, and waits for ever if its WebAssembly fails. So its large files are
 * fetched and checked here, and handed over as blobs.
 * @param {(share: number) => void} showProgress
 * @returns {Promise<Python>}
 */
export async function startPython(showProgress) {
  if (!("WebAssembly" in window && "HTMLDialogElement" in window)) throw new CannotRun();
  const total = Object.values(BUILT.downloads).reduce((sum, file) => sum + file.bytes, 0);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    showProgress((DOWNLOAD_SHARE * arrived) / total);
  };
  const folder = new URL(BUILT.pyodide, document.baseURI).href;
  const [wasm, library, firmware, loader, runtime] = await Promise.all([
    download(BUILT.downloads.wasm, "application/wasm", count),
    download(BUILT.downloads.library, "application/zip", count),
    download(BUILT.downloads.firmware, "application/zip", count),
    /** @type {Promise<typeof import("pyodide")>} */ (import(`${folder}pyodide.js`)),
    import(`${folder}pyodide.asm.js`),
  ]);
  const compiled = WebAssembly.compile(await wasm.arrayBuffer());
  const [wasmUrl, stdLibURL] = [URL.createObjectURL(wasm), URL.createObjectURL(library)];
  const loading = loader.loadPyodide({
    // Pyodide adds a file's name to this, which the "#" makes harmless.
    indexURL: `${wasmUrl}#/`,
    stdLibURL,
    packageBaseUrl: folder,
    lockFileContents: BUILT.lockFile,
    createPyodideModule: runtime.default,
  });
  await compiled.catch((cause) => Promise.reject(new CannotRun(String(cause))));
  const python = await loading;
  URL.revokeObjectURL(wasmUrl);
  URL.revokeObjectURL(stdLibURL);
  python.unpackArchive(await firmware.arrayBuffer(), "zip");
  python.runPython("import os, sys; sys.path.append(os.path.abspath('extras.zip'))");
  showProgress(1);
  return python;
}

/**
 * @param {Python} python
 * @param {Map<string, Uint8Array>} blocks
 * @returns {Gadget}
 */
export function switchOn(python, blocks) {
  const { Gadget } = python.pyimport("dixit_scorekeeper.browser.gadget");
  const stored = python.toPy(blocks);
  try {
    return Gadget(DATA_FOLDER, stored, welcome.language, () => performance.now() / 1000);
  } finally {
    stored.destroy();
  }
}

/**
 * @param {{url: string, bytes: number}} file
 * @param {string} type
 * @param {(bytes: number) => void} count
 */
async function download(file, type, count) {
  const response = await fetch(file.url);
  if (!response.ok || !response.body) throw new Error(`${file.url}: ${response.status}`);
  const reader = response.body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    count(part.value.length);
  }
  const blob = new Blob(parts, { type });
  if (blob.size !== file.bytes) throw new Error(`${file.url} has the wrong size`);
  return blob;
}
