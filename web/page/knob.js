// The knob, by finger, mouse and wheel.

import { button, element, onClickWithoutPointer, onTap } from "./dom.js";

/**
 * @typedef {object} Gestures
 * @property {(steps: number) => void} turn
 * @property {() => void} click
 * @property {(seconds?: number) => void} hold with the time since it began
 */

const DETENT_DEGREES = 30;
// A finger that moves less than this is still pressing.
const SLOP_PIXELS = 10;
const WHEEL_PIXELS = 50;
// One long timer could run out while a slow page stalls, before it hears that a tap has ended.
const HOLD_BEATS = 8;

export class Knob {
  #degrees = 0;
  #holding = 0;
  /** Whether letting go would be a click. */
  #pushed = false;

  /** @param {Gestures} gestures */
  constructor(gestures) {
    this.gestures = gestures;
    document.documentElement.style.setProperty("--hold", `${BUILT.holdSeconds}s`);
    onTap(button("left"), () => this.turn(-1));
    onTap(button("right"), () => this.turn(1));
    onTap(button("hold"), () => gestures.hold());
    onClickWithoutPointer(button("knob"), gestures.click);
    this.#followPointer();
    this.#followWheel();
    window.addEventListener("blur", () => this.cancel());
  }

  /** @param {number} steps */
  turn(steps) {
    this.cancel();
    this.#degrees += steps * DETENT_DEGREES;
    element("grip").style.rotate = `${this.#degrees}deg`;
    this.gestures.turn(steps);
  }

  push() {
    this.cancel();
    this.#pushed = true;
    element("gadget").classList.add("holding");
    const began = performance.now();
    let beats = 0;
    const beat = () => {
      if (++beats < HOLD_BEATS) return;
      this.cancel();
      this.gestures.hold((performance.now() - began) / 1000);
    };
    this.#holding = window.setInterval(beat, (1000 * BUILT.holdSeconds) / HOLD_BEATS);
  }

  letGo() {
    const clicked = this.#pushed;
    this.cancel();
    if (clicked) this.gestures.click();
  }

  cancel() {
    clearInterval(this.#holding);
    this.#pushed = false;
    element("gadget").classList.remove("holding");
  }

  #followPointer() {
    const knob = button("knob");
    /** @type {{first: PointerEvent, last: PointerEvent, degrees: number} | null} */
    let drag = null;
    knob.addEventListener("pointerdown", (event) => {
      if (drag || event.button !== 0) return;
      drag = { first: event, last: event, degrees: 0 };
      knob.setPointerCapture(event.pointerId);
      this.push();
    });
    knob.addEventListener("pointermove", (event) => {
      if (drag?.first.pointerId !== event.pointerId) return;
      const moved = Math.hypot(event.x - drag.first.x, event.y - drag.first.y);
      if (drag.last === drag.first && moved < SLOP_PIXELS) return;
      this.cancel();
      drag.degrees += degreesDragged(knob.getBoundingClientRect(), drag.first, drag.last, event);
      drag.last = event;
      const steps = Math.trunc(drag.degrees / DETENT_DEGREES);
      drag.degrees -= steps * DETENT_DEGREES;
      if (steps) this.turn(steps);
    });
    knob.addEventListener("pointerup", (event) => {
      if (drag?.first.pointerId === event.pointerId) this.letGo();
    });
    knob.addEventListener("lostpointercapture", (event) => {
      if (drag?.first.pointerId !== event.pointerId) return;
      drag = null;
      this.cancel();
    });
  }

  #followWheel() {
    let pixels = 0;
    const roll = (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey) return; // that is zooming
      if (button("knob").offsetParent === null) return; // in real type, the wheel scrolls
      event.preventDefault();
      // A mouse's notch is one detent however far it scrolls. A touchpad's small moves add up.
      pixels += event.deltaY * (event.deltaMode ? WHEEL_PIXELS : 1);
      if (Math.abs(pixels) < WHEEL_PIXELS) return;
      this.turn(Math.sign(pixels));
      pixels = 0;
    };
    element("gadget").addEventListener("wheel", roll, { passive: false });
  }
}

/**
 * From the rim, the knob follows the finger round. From the middle, where there is no angle to
 * follow, a drag to the right or downwards turns it clockwise.
 * @param {DOMRect} knob
 * @param {PointerEvent} first
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function degreesDragged(knob, first, from, to) {
  const [x, y] = [knob.x + knob.width / 2, knob.y + knob.height / 2];
  if (Math.hypot(first.x - x, first.y - y) < knob.width / 5) {
    return to.x - from.x + (to.y - from.y);
  }
  const radians = Math.atan2(to.y - y, to.x - x) - Math.atan2(from.y - y, from.x - x);
  return (((radians * 180) / Math.PI + 540) % 360) - 180;
}
