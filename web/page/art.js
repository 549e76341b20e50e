// The pictures of the track, as SVG: rabbits, and the meadow at night that they run through.

import { CAPS, PALE } from "./caps.js";
import { SMALLEST_TYPE } from "./fit.js";

/** @typedef {{x: number, y: number, across: number, down: number}} Spot with the way ahead */

const [CREAM, GOLD, INK, BLUSH] = ["#fff6df", "#ffcf5c", "#1a1f45", "#ffb3c1"];
const LEAVES = ["#17505a", "#1b5e5f", "#226d63"];
const PETALS = ["#ffb3c1", "#fff6df", "#b9a6ff", "#8fdcff"];

const OUTLINE = [
  "M41 22C35 15 33 4 37 2.5c5-1.5 10 9 10 19z",
  "M38 25C29 20 21 11 24.5 7.5 29 3.5 40 12 44 21z",
  "M11 47c-1-12 8-19 19-18 5 0 8 2 10 4l7 5c2 6 1.5 11 .5 16 6 0 7 6 1.5 6H23c-8 0-11.5-6-12-13z",
  "M34 29c0-7 6-11 12-10.5 7 .8 13.5 7.5 13.5 13.5 0 6-7 8.5-13.5 8.5C39 40.5 34 36 34 29z",
]
  .map((shape) => `<path d="${shape}"/>`)
  .join("");

/**
 * It sits on the bottom edge of a square of 64, and looks to the right.
 * @param {number} button
 */
export function rabbit(button) {
  const [colour, symbol] = CAPS[button - 1] ?? [];
  const mark = PALE.includes(button) ? INK : "#fff";
  return `<svg viewBox="0 0 64 64" aria-hidden="true">
    <ellipse cx="31" cy="61" rx="22" ry="3" fill="#0006"/>
    <g stroke-linejoin="round">
      <g stroke="${INK}" stroke-width="6.5">${OUTLINE}<circle cx="9" cy="48" r="4"/></g>
      <g stroke="${CREAM}" stroke-width="3.5" fill="${CREAM}">${OUTLINE}<circle cx="9" cy="48" r="4"/></g>
    </g>
    <g fill="${colour}">${OUTLINE}</g>
    <path d="M38 20c-5-3-10-8-10-9.5 3 0 8 4.5 10 9.5zM43 17c-3-4-4.5-8-4-10.5 2.5 2 4 6 4 10.5z" fill="${BLUSH}"/>
    <path d="M37 36c3 4 7 5 10 4.7M41 59.5c-1-3-3-4-6-4" fill="none" stroke="#0003" stroke-width="1.5" stroke-linecap="round"/>
    <circle cx="49" cy="34.5" r="2.8" fill="${BLUSH}" opacity=".6"/>
    <circle cx="50" cy="27.5" r="3.1" fill="#fff"/><circle cx="50.6" cy="27.5" r="2.2" fill="${INK}"/>
    <circle cx="51.3" cy="26.7" r=".8" fill="#fff"/>
    <ellipse cx="58.5" cy="31" rx="1.8" ry="1.4" fill="${BLUSH}"/>
    <path d="${symbol}" transform="translate(15.5 34) scale(.9)" fill="${mark}" fill-rule="evenodd"/>
  </svg>`;
}

/**
 * Each of these is drawn in a square of 20, and stands on its middle.
 * @type {((petals: string) => string)[]}
 */
const PLANTS = [
  (petals) => `<path d="M0 0q1-5 0-9M0-2q3-1 4-4" fill="none" stroke="#5fbf8a" stroke-width="1.2"/>
    <path d="M0-12.5v7M-3.3-10.8l6.6 3.6M3.3-10.8l-6.6 3.6" stroke="${petals}" stroke-width="3.2" stroke-linecap="round"/>
    <circle cy="-9" r="1.7" fill="${GOLD}"/>`,
  () =>
    `<path d="M-3 0q0-4-3-7 4 2 5 5 0-6 1.5-9 1 4 .7 9 1.5-3 4.8-4.5Q3-4 3 0z" fill="#4aa67c"/>`,
  (petals) => `<path d="M0 0q-1-9 4-11" fill="none" stroke="#5fbf8a" stroke-width="1.2"/>
    <path d="M1.5-6q0-6 3.5-5.5T8-6l-1.7-1-1.5 1.5L3.2-7z" fill="${petals}"/>`,
  () => `<path d="M-1.8 0l.5-5h2.6l.5 5z" fill="${CREAM}"/><path d="M-6-4.5a6 6 0 0112 0z" fill="#f0736b"/>
    <path d="M-2.8-6.5h0M.5-8.5h0M3-6.2h0" stroke="#fff" stroke-width="1.6" stroke-linecap="round"/>`,
  () => `<circle cy="-8" r="5" fill="${GOLD}" opacity=".13"/><circle cy="-8" r="2.6" fill="${GOLD}" opacity=".3"/>
    <circle cy="-8" r="1.2" fill="#fff3b8"/>`,
];
const STAR = `<path d="M0-5Q.7-.7 5 0 .7.7 0 5-.7.7-5 0-.7-.7 0-5z" fill="${CREAM}"/>`;
const BURROW = `<path d="M-13 5C-13-16 13-16 13 5z" fill="#8a6a4a"/>
  <path d="M-12.4-1C-9-15.5 9-15.5 12.4-1 9-4 8-7 4-6.5 1-9-3-9-5-6-8-7-10-3-12.4-1z" fill="#4aa67c"/>
  <path d="M-6 5C-6-6.5 6-6.5 6 5z" fill="#2a1c24"/><path d="M-3.5 5C-3.5-2 3.5-2 3.5 5z" fill="${GOLD}" opacity=".45"/>`;
// The moon has come down on a string, like a balloon, to mark the finish.
const MOON = `<circle cy="-7" r="13" fill="${GOLD}" opacity=".1"/><circle cy="-7" r="9.5" fill="${GOLD}" opacity=".14"/>
  <path d="M0 0q-3 3 0 5t-2 5" fill="none" stroke="${CREAM}" stroke-width=".6"/>
  <path d="M1-14.5A7.5 7.5 0 107.3-4.5 6 6 0 011-14.5z" fill="#ffe08a"/>
  <path d="M-4.8-7q1.2 1.3 2.4 0M-2.5-3.5q1.5 1.2 3 .3" fill="none" stroke="#8a5a2b" stroke-width=".6" stroke-linecap="round"/>
  <g transform="translate(5.5 -11) scale(.5)">${STAR}</g>`;

/**
 * @param {string} picture
 * @param {{x: number, y: number}} at
 * @param {number} size of its square
 */
const put = (picture, { x, y }, size, more = "") =>
  `<g transform="translate(${x} ${y}) scale(${size / 20})" ${more}>${picture}</g>`;

/** The same scatter every time. @param {number} n */
const chance = (n) => (Math.sin(n * 127.1) * 43758.5453 + 43759) % 1;

/**
 * @param {number} width
 * @param {number} height
 */
export function sky(width, height) {
  return Array.from({ length: Math.min(110, (width * height) / 2600) }, (_, n) => {
    const at = {
      x: width * (0.05 + 0.9 * chance(n + 0.1)),
      y: height * (0.08 + 0.84 * chance(n + 0.4)),
    };
    return put(STAR, at, 5 + 20 * chance(n + 0.7) ** 4, `opacity="${0.25 + 0.5 * chance(n)}"`);
  }).join("");
}

/**
 * @param {string} loop the path
 * @param {number} length
 * @param {(distance: number) => Spot} along
 * @param {number} band how wide it is
 */
export function meadow(loop, length, along, band) {
  const [bushes, plants] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  const count = Math.round(length / (0.36 * band));
  for (let n = 0; n < count; n++) {
    const { x, y, across, down } = along((length * n) / count);
    /** @param {number} aside */
    const beside = (aside) => ({ x: x - down * aside * band, y: y + across * aside * band });
    for (const side of [-1, 1]) {
      const luck = chance(n + side / 3);
      const { x: cx, y: cy } = beside(side * 0.25);
      const leaf = LEAVES[Math.floor(3 * chance(n + side / 5))];
      bushes.push(
        `<circle cx="${cx}" cy="${cy}" r="${band * (0.17 + 0.08 * luck)}" fill="${leaf}"/>`,
      );
      const plant = PLANTS[Math.floor(13 * chance(n + side / 7))];
      const foot = beside(side * 0.37);
      foot.y += 0.13 * band;
      if (plant) plants.push(put(plant(PETALS[n % 4] ?? CREAM), foot, band * (0.38 + 0.16 * luck)));
    }
  }
  return `${bushes.join("")}<path d="${loop}" fill="none" stroke="#287566" stroke-width="${0.56 * band}"/>${plants.join("")}`;
}

/**
 * A stepping stone. Every fifth is larger, and those below zero are cold.
 * @param {Spot} at
 * @param {number} radius
 * @param {number} score
 * @param {"plain" | "fifth" | "finish"} kind
 */
export function stone(at, radius, score, kind) {
  const warm = { plain: "#cfe0c8", fifth: CREAM, finish: GOLD }[kind];
  const letters = [12, 11, 8.5, 6.5][String(score).length - 1] ?? 5;
  const readable = (20 * SMALLEST_TYPE) / letters;
  const usual = 2 * radius * { plain: 0.84, fifth: 1.08, finish: 1.25 }[kind];
  // A plain stone that is too small for its number goes without. The others grow to hold it.
  const size = kind === "plain" ? usual : Math.max(usual, readable);
  const shape = "M-10 0C-10-6-5-9 1-8.7 7-8.5 10-5 10 .5 10 6 5 8.7-.5 8.7-6 8.7-10 5.5-10 0z";
  const tilt = `rotate(${50 * chance(score) - 25})`;
  const number = `<text y="${0.36 * letters}" font-size="${letters}" fill="#24454c">${score}</text>`;
  return put(
    `<path d="${shape}" transform="translate(0 2) ${tilt}" fill="#123f48"/>
    <path d="${shape}" transform="${tilt}" fill="${score < 0 ? "#a9bdf0" : warm}"/>
    ${size >= readable ? number : ""}`,
    at,
    size,
  );
}

/**
 * What stands between the last stone and the first.
 * @param {Spot} at
 * @param {number} band
 * @param {"burrow" | "moon" | number} what a number is a target that is still far off
 */
export function landmark(at, band, what) {
  if (typeof what === "string") return put({ burrow: BURROW, moon: MOON }[what], at, 0.72 * band);
  const sign = `<path d="M-1-2h2v12h-2z" fill="#8a6a4a"/><path d="M-12-9H9l5 6-5 6h-21z" fill="${GOLD}"/>
    <text y="0" font-size="8.5" fill="${INK}">${what}</text>`;
  return put(sign, at, 0.72 * band);
}
