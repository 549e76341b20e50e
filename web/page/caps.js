// What tells the twelve buttons apart.

// By button, from Red to Teal: the cap's colour, its symbol, and its edge of the gadget.
/** @type {[string, string, string][]} */
export const CAPS = [
  [
    "#d92b2b",
    "M12 21C5 15.5 2.5 12 2.5 8.7a4.9 4.9 0 019.5-1.7 4.9 4.9 0 019.5 1.7c0 3.3-2.5 6.8-9.5 12.3z",
    "far",
  ],
  ["#2563d9", "M12 2c4 5 7 8.5 7 12.5a7 7 0 01-14 0C5 10.5 8 7 12 2z", "far"],
  ["#2e9e44", "M12 2l10 17H2z", "right"],
  ["#e0b10c", "M12 1.5l3 6.9 7.5.7-5.7 5 1.7 7.3-6.5-3.9-6.5 3.9 1.7-7.3-5.7-5L9 8.4z", "right"],
  [
    "#ee6fae",
    "M8.6 7.3a3.7 3.7 0 116.8 0 3.7 3.7 0 112.1 6.5 3.7 3.7 0 11-5.5 4 3.7 3.7 0 11-5.5-4 3.7 3.7 0 112.1-6.5zM12 9.8a2.2 2.2 0 100 4.4 2.2 2.2 0 000-4.4z",
    "near",
  ],
  ["#e9e7df", "M12 2.5A9.5 9.5 0 1021 15 8 8 0 0112 2.5z", "near"],
  ["#8544cf", "M12 1.5l8 10.5-8 10.5L4 12z", "left"],
  ["#ee7d1c", "M4.5 4.5h15v15h-15z", "left"],
  [
    "#222222",
    "M12 2c6 5 9 7.5 9 11a4.3 4.3 0 01-7.7 2.6L15 21.5H9l1.7-5.9A4.3 4.3 0 013 13c0-3.5 3-6 9-11z",
    "far",
  ],
  ["#8a5a2b", "M7 3.3h10l5 8.7-5 8.7H7L2 12z", "right"],
  ["#808791", "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z", "near"],
  [
    "#17a2a2",
    "M12 2.5a9.5 9.5 0 100 19 9.5 9.5 0 000-19zm0 5a4.5 4.5 0 110 9 4.5 4.5 0 010-9z",
    "left",
  ],
];

export const CLOCKWISE = [1, 9, 2, 3, 10, 4, 5, 11, 6, 7, 12, 8];
// Yellow and White are too pale for a white symbol.
export const PALE = [4, 6];

/**
 * A cap with its symbol, as HTML.
 * @param {number} button
 */
export function symbolOf(button) {
  const [colour, symbol] = CAPS[button - 1] ?? [];
  return `<i class="symbol" style="--colour: ${colour}; --ink: ${PALE.includes(button) ? "#141b3c" : "#fff"}">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="${symbol}"/></svg>
  </i>`;
}
