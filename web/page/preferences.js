// What this browser remembers beside the games. Nothing is lost if its storage is blocked.

/** @typedef {"language" | "view"} Preference */

/** @param {Preference} what */
export function recall(what) {
  try {
    return localStorage.getItem(`dixit-scorekeeper ${what}`);
  } catch {
    return null;
  }
}

/**
 * @param {Preference} what
 * @param {string} value
 */
export function remember(what, value) {
  try {
    localStorage.setItem(`dixit-scorekeeper ${what}`, value);
  } catch (error) {
    console.warn(error);
  }
}
