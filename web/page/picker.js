// One choice between two arrows. A number can also be typed.

/** @import { Picker } from "./firmware.js" */

import { button, element, fill, find, onTap } from "./dom.js";

const field = find("number", HTMLInputElement);
/** @type {Picker | null} */
let shown = null;
/** @type {(steps: number) => void} */
let turn = () => {};

/**
 * @param {(steps: number) => void} turnBy
 * @param {() => void} next
 */
export function connectPicker(turnBy, next) {
  turn = turnBy;
  onTap(button("earlier"), () => handInNumber() && turn(-1));
  onTap(button("later"), () => handInNumber() && turn(1));
  field.addEventListener("focus", () => field.select());
  field.addEventListener("change", () => field.validity.valid && handInNumber());
  field.addEventListener("keydown", ({ key }) => key === "Enter" && next());
}

/** @param {Picker | null} picker */
export function showPicker(picker) {
  shown = picker;
  element("picker").hidden = !picker;
  const number = picker?.number;
  field.hidden = !number;
  if (!picker) return;
  // Beside a number, the words are shown only if they say more than it does.
  fill(element("picked"), picker.label === String(number?.value) ? "" : picker.label);
  button("earlier").disabled = !picker.earlier;
  button("later").disabled = !picker.later;
  if (number) {
    const value = number.value < number.least ? "" : number.value; // such as "usual"
    Object.assign(field, { min: number.least, max: number.most, value });
    field.inputMode = number.least < 0 ? "text" : "numeric"; // a phone's keypad has no minus
  }
}

/** Returns false for a number that is out of range, of which the browser then tells. */
export function handInNumber() {
  if (!shown?.number || field.value === "") return true;
  if (!field.reportValidity()) return false;
  const steps = field.valueAsNumber - shown.number.value;
  if (steps) turn(steps);
  return true;
}
