// The field for a name.

/** @import { Gadget } from "./firmware.js" */

import { element, find } from "./dom.js";

const field = find("name", HTMLInputElement);

/** @param {() => void} done */
export function connectNaming(done) {
  element("naming").addEventListener("submit", (event) => {
    event.preventDefault();
    done();
  });
  field.addEventListener("input", offerThoseThatMatch);
}

/** @param {boolean} wanted */
export function showNameField(wanted) {
  element("naming").hidden = !wanted;
  // The regulars go beside the field, where a phone's keyboard does not cover them.
  if (wanted) element("naming").append(element("rows"));
  else element("notes").before(element("rows"));
  empty();
  if (wanted) field.focus();
  else field.blur();
}

/**
 * @param {Gadget} gadget
 * @returns {"none" | "taken" | "refused"}
 */
export function handInName(gadget) {
  if (!field.value.trim()) return "none";
  if (gadget.typed(field.value)) {
    empty();
    return "taken";
  }
  field.select(); // it can be mended, or typed over
  return "refused";
}

export const typedSoFar = () => field.value;

/** Whatever was typed was not meant for the next question. */
export function empty() {
  field.value = "";
  offerThoseThatMatch();
}

function offerThoseThatMatch() {
  const typed = plain(field.value);
  for (const row of element("rows").querySelectorAll("li")) {
    row.hidden = !plain(row.textContent ?? "").includes(typed);
  }
}

/**
 * Without case or accents, so that Rene finds René.
 * @param {string} name
 */
const plain = (name) => name.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
