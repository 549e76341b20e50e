// Drops the second half of a double tap before any control hears of it.

const DOUBLE_TAP_MS = 320;
// On a control that counts its taps, only a quicker pair is a slip.
const WHILE_COUNTING_MS = 220;
// Further away than this, it is another finger.
const SAME_SPOT_PIXELS = 30;

export function guardAgainstDoubleTaps() {
  /** @type {{down: PointerEvent, control: Element | null}[]} */
  let recent = [];
  /** @type {Set<number>} */
  const dropped = new Set();
  let dropsTheClick = false;

  /** @param {PointerEvent} down */
  function repeats(down) {
    const control = down.target instanceof Element ? down.target.closest("button") : null;
    recent = recent.filter((each) => down.timeStamp - each.down.timeStamp < DOUBLE_TAP_MS);
    const first = recent.find(
      (each) => Math.hypot(down.x - each.down.x, down.y - each.down.y) < SAME_SPOT_PIXELS,
    );
    const counting = first?.control === control && control?.hasAttribute("data-counts");
    const quick = first && down.timeStamp - first.down.timeStamp < WHILE_COUNTING_MS;
    const isRepeat = Boolean(counting ? quick : first);
    // Three quick taps are one too, except where they are being counted.
    if (!(isRepeat && counting)) recent.unshift({ down, control });
    return isRepeat;
  }

  /** @param {Event} event */
  function drop(event) {
    event.stopImmediatePropagation();
    if (event.cancelable) event.preventDefault();
  }

  const options = { capture: true };
  window.addEventListener(
    "pointerdown",
    (event) => {
      // A double tap in a field selects a word, as it does anywhere else.
      dropsTheClick = repeats(event) && event.target !== document.activeElement?.closest("input");
      dropped.delete(event.pointerId);
      if (!dropsTheClick) return;
      dropped.add(event.pointerId);
      drop(event);
    },
    options,
  );
  window.addEventListener("pointerup", (up) => dropped.delete(up.pointerId) && drop(up), options);
  window.addEventListener(
    "click",
    (click) => dropsTheClick && click.detail && drop(click),
    options,
  );
}
