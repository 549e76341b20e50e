// The players' buttons, each with its name, its score and its line in the round.

/** @import { Seat } from "./firmware.js" */

import { CAPS, CLOCKWISE, symbolOf } from "./caps.js";
import { element, mayMove, onClickWithoutPointer, onTap, part } from "./dom.js";
import { shortening, write } from "./fit.js";
import { say } from "./words.js";

export const KEYS = "1234567890-=";

const seats = CAPS.map(([colour], index) => {
  const seat = document.createElement("div");
  seat.id = `seat-${index + 1}`;
  seat.className = "seat";
  seat.style.setProperty("--colour", colour);
  seat.innerHTML = `<div class="card">
    <button type="button" class="press" aria-keyshortcuts="${KEYS[index]}"></button>
    <div class="front" aria-hidden="true">
      <span class="cap">${symbolOf(index + 1)}<kbd>${KEYS[index]}</kbd></span>
      <span class="name fitted"></span>
      <span class="total fitted"></span>
      <span class="place fitted"></span>
      <span class="line fitted"></span>
    </div>
    <button type="button" class="pencil">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M3 21l1.5-6L16 3.5 20.5 8 9 19.5zM13 6.5l4.5 4.5"/></svg>
    </button>
  </div>`;
  return seat;
});
for (const number of CLOCKWISE) {
  element(`edge-${CAPS[number - 1]?.[2]}`).append(seats[number - 1] ?? "");
}

/**
 * @param {(button: number, crowded: boolean) => void} press
 * @param {Record<"name" | "mend", (button: number) => void>} pencil
 */
export function connectSeats(press, pencil) {
  /** @type {Map<number, HTMLElement>} */
  const fingers = new Map();
  for (const [index, seat] of seats.entries()) {
    const number = index + 1;
    const button = part(seat, ".press");
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || [...fingers.values()].includes(seat)) return;
      const crowded = fingers.size > 0;
      fingers.set(event.pointerId, seat);
      seat.classList.add("down");
      button.setPointerCapture(event.pointerId);
      press(number, crowded);
    });
    onClickWithoutPointer(button, () => press(number, false));
    const act = () => pencil[seat.dataset.pencil === "mend" ? "mend" : "name"](number);
    onTap(part(seat, ".pencil"), act);
  }
  // A seat may have been hidden by its own press, so its finger can lift anywhere.
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    window.addEventListener(kind, ({ pointerId }) => {
      fingers.get(pointerId)?.classList.remove("down");
      fingers.delete(pointerId);
    });
  }
}

/**
 * @param {Seat[]} all
 * @param {number[]} lit
 */
export function showSeats(all, lit) {
  for (const [index, each] of all.entries()) {
    const seat = seats[index];
    if (seat) showSeat(seat, each, lit.includes(index + 1));
  }
  const [far, right, near, left] = [...element("seats").children].map(
    (edge) => edge.querySelectorAll(".seat:not([hidden])").length,
  );
  // An edge with nobody at it takes no room. A phone held upright stacks the two sides.
  const stacked = left && right ? Math.max(left, right) : Number(Boolean(left || right));
  const { style, classList } = element("gadget");
  for (const [edge, seated] of Object.entries({ far, right, near, left })) {
    style.setProperty(`--${edge}`, seated ? "1" : "0");
  }
  style.setProperty("--stacked", String(stacked));
  classList.toggle("one-side", !(left && right));
}

/**
 * @param {HTMLElement} seat
 * @param {Seat} shown
 * @param {boolean} lit
 */
function showSeat(seat, { name, taken, shown, pencil, counts, score, spoken }, lit) {
  seat.hidden = !shown;
  const { tells = false, leads = false, sitsOut = false } = score ?? {};
  const states = { lit, taken, scored: Boolean(score), tells, leads, out: sitsOut };
  for (const [state, holds] of Object.entries(states)) seat.classList.toggle(state, holds);
  const [press, beside] = [part(seat, ".press"), part(seat, ".pencil")];
  press.setAttribute("aria-label", lit ? `${spoken}, ${say("lit")}` : spoken);
  press.toggleAttribute("data-counts", counts);
  seat.dataset.pencil = pencil ?? "";
  beside.hidden = !pencil;
  beside.title = say(pencil === "mend" ? "mendFor" : "nameOf", { name });
  write(part(seat, ".name"), ...shortening(name));
  write(part(seat, ".place"), score?.place ?? "", "");
  const gain = score?.gain ?? "";
  const lines = (score?.line ?? []).map((line) => (gain ? `${gain} · ${line}` : line));
  write(part(seat, ".line"), ...lines, gain);

  const [total, points] = [part(seat, ".total"), score ? String(score.total) : ""];
  if (total.textContent && points && points !== total.textContent && mayMove()) {
    total.animate({ scale: [1, 1.3, 1] }, 450);
  }
  write(total, points);
}
