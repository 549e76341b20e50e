// The page's own words. They come from the firmware's catalogues, by way of built.js.

import { recall } from "./preferences.js";

let language = welcome.language;

/**
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function say(key, values = {}) {
  const words = BUILT.words[language]?.[key] ?? key;
  return words.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} chosen */
export function speak(chosen) {
  language = document.documentElement.lang = chosen;
  for (const each of document.querySelectorAll("[data-words]")) {
    each.textContent = say(each.getAttribute("data-words") ?? "");
  }
  for (const each of document.querySelectorAll("[data-label]")) {
    const label = say(each.getAttribute("data-label") ?? "");
    each.setAttribute("aria-label", label);
    if (each instanceof HTMLButtonElement) each.title = label;
    if (each instanceof HTMLInputElement) each.placeholder = label;
  }
}

/** The table's language is in the saves, which cannot be read until the firmware has loaded. */
export function speakAsLastTime() {
  const last = recall("language");
  speak(last && last in BUILT.words ? last : language);
}
