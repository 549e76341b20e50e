// The buttons with words on them: the gold next step, the way back, and the other answers.

/** @import { Screen } from "./firmware.js" */

import { button, element, onTap, part } from "./dom.js";
import { shareText } from "./files.js";
import { write } from "./fit.js";
import { typedSoFar } from "./naming.js";
import { say } from "./words.js";

/** @type {Screen | undefined} */
let shown;
/** @type {(key: string) => void} */
let takeExtra = () => {};
const SEND = "send";

/** @param {{next: () => void, back: () => void, extra: (key: string) => void}} taps */
export function connectDesk({ next, back, extra }) {
  takeExtra = (key) => (key === SEND ? shareText(shown?.code?.text ?? "") : extra(key));
  onTap(button("next"), next);
  onTap(button("back"), back);
  element("name").addEventListener("input", showTheWayOn);
}

/** @param {Screen} screen */
export function showDesk(screen) {
  shown = screen;
  showTheWayOn();
  label(button("back"), screen.back);
  const send = screen.code && "share" in navigator ? [{ key: SEND, label: say("share") }] : [];
  const [extras, row] = [[...screen.extras, ...send], element("extras")];
  while (row.children.length > extras.length) row.lastElementChild?.remove();
  for (const [index, { key, label: words }] of extras.entries()) {
    const control = row.children[index] ?? addExtra(row);
    if (!(control instanceof HTMLElement)) continue;
    control.dataset.key = key;
    label(control, words);
  }
}

function showTheWayOn() {
  label(button("next"), typedSoFar().trim() ? say("done") : (shown?.next ?? ""));
}

/**
 * @param {HTMLElement} control
 * @param {string} words
 */
function label(control, words) {
  control.hidden = !words;
  write(part(control, ".fitted"), words);
}

/** @param {HTMLElement} row */
function addExtra(row) {
  const control = row.appendChild(document.createElement("button"));
  Object.assign(control, { type: "button", className: "worded" });
  control.innerHTML = `<span class="fitted"></span>`;
  onTap(control, () => takeExtra(control.dataset.key ?? ""));
  return control;
}
