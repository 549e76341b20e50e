/** From built.js, which web/builder writes. */
declare var BUILT: {
  /** By language, and then by the keys of ui/wording/page.py. */
  words: Record<string, Record<string, string>>;
  /** The large files, with addresses relative to the page. */
  downloads: Record<"wasm" | "library" | "firmware", { url: string; bytes: number }>;
  /** The folder that holds Pyodide's scripts. */
  pyodide: string;
  /** As much of Pyodide's list of packages as it needs to start. */
  lockFile: string;
  holdSeconds: number;
  mostBackupBytes: number;
  /** The pattern of a name in Hebrew or Arabic letters. */
  rightToLeft: string;
};

/** From welcome.js. */
declare var welcome: { language: string; started: boolean };
