// Keeps words whole in their box: first in smaller type, and then in a shorter wording.

import { fill } from "./dom.js";

export const SMALLEST_TYPE = 12;
const STEP = 0.9;

/** @type {WeakMap<Element, string[]>} */
const wordingsOf = new WeakMap();
const resized = new ResizeObserver((boxes) => {
  for (const { target } of boxes) if (target instanceof HTMLElement) fit(target);
});

/**
 * @param {HTMLElement} box it has the class "fitted", and a size that its words do not change
 * @param {string[]} wordings the longest first
 */
export function write(box, ...wordings) {
  if (wordingsOf.get(box)?.join() === wordings.join()) return;
  wordingsOf.set(box, wordings);
  put(box, wordings[0] ?? "");
  // An observer reports a box that is new to it, once the page has been laid out.
  resized.unobserve(box);
  resized.observe(box);
}

/**
 * A name, and then less and less of it, for one that is too long for a seat on a small phone.
 * @param {string} name
 */
export function shortening(name) {
  const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
  const lengths = [24, 18, 14, 11, 9, 7, 5, 3].filter((length) => length < letters.length - 1);
  return [name, ...lengths.map((length) => `${letters.slice(0, length).join("").trim()}…`)];
}

/**
 * @param {HTMLElement} box
 * @param {string} words
 */
function put(box, words) {
  const line = box.firstElementChild ?? box.appendChild(document.createElement("span"));
  if (line instanceof HTMLElement) fill(line, words);
}

/** @param {HTMLElement} box */
function fit(box) {
  const { style, classList } = box;
  const fits = () => {
    const line = box.firstElementChild;
    return !line || (line.scrollWidth <= box.clientWidth && line.clientHeight <= box.clientHeight);
  };
  for (const words of wordingsOf.get(box) ?? []) {
    put(box, words);
    style.removeProperty("--fit");
    classList.remove("tight");
    if (fits()) return;
    const least = SMALLEST_TYPE / Number.parseFloat(getComputedStyle(box).fontSize);
    for (let share = 1; share > least; ) {
      share = Math.max(least, share * STEP);
      style.setProperty("--fit", String(share));
      if (fits()) return;
    }
    classList.add("tight");
    if (fits()) return;
  }
}
