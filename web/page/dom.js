const RIGHT_TO_LEFT = new RegExp(`(${BUILT.rightToLeft})`);

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function part(parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

export const mayMove = () => !matchMedia("(prefers-reduced-motion)").matches;

let inputAt = 0;
for (const kind of ["pointerdown", "pointerup", "keydown", "keyup", "click"]) {
  const note = (/** @type {Event} */ event) => {
    inputAt = event.timeStamp;
  };
  window.addEventListener(kind, note, { capture: true });
}

/**
 * Text with each right-to-left name set apart, so that it cannot drag a number round itself.
 * @param {string} tag
 * @param {string} text
 */
export function holding(tag, text) {
  const made = document.createElement(tag);
  for (const [index, piece] of text.split(RIGHT_TO_LEFT).entries()) {
    const name = Object.assign(document.createElement("bdi"), { textContent: piece });
    made.append(index % 2 ? name : piece);
  }
  return made;
}

/**
 * @param {HTMLElement} box
 * @param {string} text
 */
export function fill(box, text) {
  if (box.textContent !== text) box.replaceChildren(...holding("p", text).childNodes);
}

/** In seconds, when the input that is being handled was made. It may have had to wait. */
export const timeOfInput = () => inputAt / 1000;

/**
 * A keyboard or a screen reader clicks with no pointer. Fingers are handled before their click.
 * @param {HTMLElement} control
 * @param {() => void} act
 */
export function onClickWithoutPointer(control, act) {
  let pointed = false;
  control.addEventListener("pointerdown", () => {
    pointed = true;
  });
  // By now the page may have moved, and the finger's click would go to whatever is under it.
  control.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  control.addEventListener("click", (event) => {
    if (!pointed || (event.detail === 0 && !event.pointerType)) act();
    pointed = false;
  });
}

/**
 * A browser sends no click while other fingers rest on the screen, so a tap is read from its pointer.
 * @param {HTMLElement} control
 * @param {(finger?: PointerEvent) => void} act
 */
export function onTap(control, act) {
  /** @type {number | null} */
  let pointer = null;
  control.addEventListener("pointerdown", (event) => {
    if (event.button === 0) pointer = event.pointerId;
  });
  control.addEventListener("pointerup", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    const under = document.elementFromPoint(event.x, event.y);
    if (control.contains(under) && !control.matches(":disabled")) act(event);
  });
  onClickWithoutPointer(control, act);
}
