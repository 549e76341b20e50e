// The keyboard: the terminal simulator's keys.

/** @import { Knob } from "./knob.js" */

import { element, find } from "./dom.js";
import { focusTheChoice } from "./screen.js";
import { KEYS } from "./seats.js";

/** @type {Record<string, number>} */
const TURNS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const PUSHES = ["Enter", " "];
const HOLDS = ["Backspace", "Escape", "h", "H"];
// By place as well as by sign, since a French keyboard needs Shift for its digits.
const PLACES = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");

const field = find("name", HTMLInputElement);

/**
 * @param {Knob} knob
 * @param {(button: number) => void} press
 */
export function connectKeys(knob, press) {
  window.addEventListener("keydown", (event) => {
    const covered = element("gadget").inert || find("tools", HTMLDialogElement).open;
    if (covered || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    element("gadget").classList.toggle("keyboard", event.target !== field);
    if (event.target instanceof HTMLInputElement && event.key !== "Escape") return;
    const act = actionOf(event, knob, press);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || event.key in TURNS) act();
  });
  window.addEventListener("keyup", (event) => {
    if (PUSHES.includes(event.key)) knob.letGo();
  });
  window.addEventListener("pointerdown", () => element("gadget").classList.remove("keyboard"));
  // A mouse leaves the focus alone, so that Enter still works the knob afterwards.
  element("gadget").addEventListener("mousedown", (event) => {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Knob} knob
 * @param {(button: number) => void} press
 */
function actionOf({ key, code, target }, knob, press) {
  const steps = TURNS[key];
  if (steps) {
    return () => {
      knob.turn(steps);
      focusTheChoice();
    };
  }
  if (HOLDS.includes(key)) return knob.gestures.hold;
  if (PUSHES.includes(key)) {
    const onAnotherButton = target instanceof HTMLButtonElement && target.id !== "knob";
    return onAnotherButton ? null : () => knob.push();
  }
  const button = PLACES.indexOf(code) + 1 || [...KEYS].indexOf(key) + 1;
  return button ? () => press(button) : null;
}
