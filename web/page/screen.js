// The firmware's screen, in real type inside the track.

/** @import { Row, Screen, Value } from "./firmware.js" */

import { symbolOf } from "./caps.js";
import { element, fill, find, holding, onTap, part } from "./dom.js";
import { empty } from "./naming.js";
import { showPicker } from "./picker.js";
import { showRace } from "./race.js";

const list = element("rows");
/** @type {Screen | undefined} */
let shown;
/** @type {(steps: number) => void} */
let pick = () => {};

/**
 * @param {(steps: number) => void} pickRow
 * @param {(steps: number) => void} turn
 */
export function connectScreen(pickRow, turn) {
  pick = pickRow;
  // Tab takes the cursor along, so that the arrows and Enter go on from the row that was announced.
  list.addEventListener("focusin", ({ target }) => {
    const row = [...list.children].findIndex((each) => each.contains(/** @type {Node} */ (target)));
    const steps = shown?.rows[row]?.steps;
    if (steps && element("gadget").classList.contains("keyboard")) turn(steps);
  });
}

/** @param {Screen} screen */
export function showScreen(screen) {
  const { heading, lines, notes, notice, values, rows, picker, code } = screen;
  if (heading !== shown?.heading) {
    empty();
    element("body").scrollTop = 0;
  }
  shown = screen;
  const listing = Boolean(values.length || rows.length || picker || code);
  const kinds = {
    asks: screen.asks,
    finale: screen.finale,
    call: !screen.asks && !listing,
    brief: !listing,
    "goes-on": Boolean(screen.next),
  };
  for (const [kind, holds] of Object.entries(kinds)) {
    element("screen").classList.toggle(kind, holds);
  }
  fill(element("heading"), heading || (lines[0] ?? ""));
  fill(element("far-heading"), rows.length ? "" : heading || (lines[0] ?? ""));
  fill(element("whose"), heading);
  fill(element("beside"), screen.corner);
  element("screen").classList.toggle("untitled", !heading);
  showLines("lines", heading ? lines : lines.slice(1));
  showLines("notes", notes);
  showLines("notice", notice);
  element("face").hidden = !screen.card || Boolean(picker);
  element("picked").classList.toggle("face", Boolean(screen.card));
  element("face").textContent = screen.card;
  element("values").replaceChildren(...values.map(valueLine));
  showPicker(picker);
  showRace(screen.graph);
  showCode(code);
  showRows(rows, heading);
  // What scrolls must be within a keyboard's reach.
  element("body").tabIndex = rows.length || !values.length ? -1 : 0;
}

/** To the row that Enter would take, or else to the heading, where Enter is the next step. */
export function focusTheChoice() {
  const choices = [list.querySelector("[aria-current=true]"), element("heading"), element("knob")];
  const choice = choices.find((each) => each instanceof HTMLElement && each.offsetParent);
  if (choice instanceof HTMLElement) choice.focus({ preventScroll: true });
}

/** The focus follows the screen, unless it is on a control that is still there. */
export function keepTheFocus() {
  const active = document.activeElement;
  const staying = active instanceof HTMLElement && active.offsetParent && !list.contains(active);
  const listed = shown?.rows.length && !(active instanceof HTMLInputElement);
  if (!find("tools", HTMLDialogElement).open && (!staying || listed)) focusTheChoice();
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
function showLines(id, lines) {
  element(id).hidden = !lines.length;
  element(id).replaceChildren(...lines.map((line) => holding("p", line)));
}

/** @param {Value} value */
function valueLine({ label, value, button }) {
  const line = document.createElement("li");
  if (button) line.innerHTML = symbolOf(button);
  line.append(holding("span", label), " ", holding("b", value));
  line.classList.toggle("worded-value", value.length > 6);
  return line;
}

/** @param {Screen["code"]} code */
function showCode(code) {
  const picture = find("code", SVGSVGElement);
  picture.toggleAttribute("hidden", !code);
  if (!code) return;
  picture.setAttribute("viewBox", `-4 -4 ${code.size + 8} ${code.size + 8}`);
  picture.firstElementChild?.setAttribute("d", code.path);
}

/**
 * The buttons are kept from one list to the next, and so is the focus.
 * @param {Row[]} rows
 * @param {string} heading
 */
function showRows(rows, heading) {
  list.hidden = !rows.length;
  list.setAttribute("aria-label", heading);
  while (list.children.length > rows.length) list.lastElementChild?.remove();
  for (const [index, { label, value, steps, chosen }] of rows.entries()) {
    const row = part(list.children[index] ?? addRow(index), "button");
    fill(part(row, "span"), label);
    fill(part(row, "small"), value);
    row.setAttribute("aria-current", String(steps === 0));
    row.classList.toggle("chosen", chosen);
  }
  // A list stays still under a finger, and follows the keys.
  if (element("gadget").classList.contains("keyboard")) {
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {number} index */
function addRow(index) {
  const row = list.appendChild(document.createElement("li"));
  row.innerHTML = `<button type="button"><span></span> <small></small></button>`;
  onTap(part(row, "button"), () => pick(shown?.rows[index]?.steps ?? 0));
  return row;
}
