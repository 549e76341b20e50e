// The track round the screen. It is drawn once, and only a rabbit that hops ever moves.

/** @import { Spot } from "./art.js" */
/** @import { Rabbit, Track } from "./firmware.js" */

import { landmark, meadow, rabbit, sky, stone } from "./art.js";
import { element, find, mayMove } from "./dom.js";

/** @typedef {{x: number, y: number, size: number, facing: number}} Pose */
/** @typedef {{key: string, spots: Spot[], pitch: number, band: number}} Course */

// Below this its symbol is lost, so a huddle spills over the spaces beside it instead.
const SMALLEST_RABBIT = 19;
const HOP_MS = 170;
const MOST_HOPS = 6;
// In spaces: the room for the landmarks, between the last stone and the first.
const GAP = 4;
// As a share of a rabbit: how far it is from the next in a huddle, beside it and behind it.
const [BESIDE, BEHIND] = [0.74, 0.58];

const field = element("track");
/** @type {Map<number, {figure: HTMLElement, at: Rabbit, pose: Pose}>} */
const standing = new Map();
/** @type {Track | undefined} */
let track;
/** @type {Course | undefined} */
let course;

const resized = new ResizeObserver(() => track && showTrack(track));
resized.observe(field);

/** @param {Track} latest */
export function showTrack(latest) {
  track = latest;
  const { clientWidth: width, clientHeight: height } = field;
  const band = element("window").offsetTop;
  if (!width || !band) return;
  const key = JSON.stringify([width, height, band, track.spaces, track.target]);
  const sameCourse = key === course?.key;
  if (!course || !sameCourse) course = { key, band, ...layOut(track, width, height, band) };

  for (const [button, { figure }] of standing) {
    if (track.rabbits.some((each) => each.button === button)) continue;
    figure.remove();
    standing.delete(button);
  }
  for (const at of track.rabbits) {
    const before = standing.get(at.button);
    const [figure, pose] = [before?.figure ?? newFigure(at.button), poseOf(at, track, course)];
    standing.set(at.button, { figure, at, pose });
    figure.style.transform = transform(pose);
    figure.style.zIndex = String(Math.round(pose.y));
    if (!before || !sameCourse || !mayMove()) continue;
    if (before.at.score !== at.score) hop(figure, before, at.space, pose, course);
    else if (transform(before.pose) !== transform(pose) && !figure.getAnimations().length) {
      figure.animate({ transform: [transform(before.pose), transform(pose)] }, HOP_MS);
    }
  }
}

/**
 * Clockwise from the top left corner.
 * @param {Track} track
 * @param {number} width
 * @param {number} height
 * @param {number} band
 */
function layOut({ spaces, target }, width, height, band) {
  const [edge, bend] = [band / 2, 0.7 * band];
  const [across, down] = [width - band - 2 * bend, height - band - 2 * bend];
  const turn = (/** @type {number} */ x, /** @type {number} */ y) =>
    `a${bend} ${bend} 0 0 1 ${x * bend} ${y * bend}`;
  const loop = `M${edge + bend} ${edge}h${across}${turn(1, 1)}v${down}${turn(-1, 1)}h${-across}${turn(-1, -1)}v${-down}${turn(1, -1)}z`;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", loop);
  const length = path.getTotalLength();
  /** @returns {Spot} */
  const along = (/** @type {number} */ distance) => {
    const { x, y } = path.getPointAtLength((distance + length) % length);
    const ahead = path.getPointAtLength((distance + length + 1) % length);
    return { x, y, across: ahead.x - x, down: ahead.y - y };
  };
  const pitch = length / (spaces.length - 1 + GAP);
  // Far enough along the top that a full table has room to start from there.
  const start = 2.1 * pitch;
  const spots = spaces.map((_, index) => along(start + index * pitch));
  const radius = Math.min(0.46 * pitch, 0.27 * band);
  const fifth = 5 * ((spaces[1] ?? 1) - (spaces[0] ?? 0));
  const stones = spaces.map((score, index) => {
    const kind = score === target ? "finish" : score % fifth ? "plain" : "fifth";
    return stone(spots[index] ?? along(0), radius, score, kind);
  });
  find("meadow", SVGSVGElement).innerHTML = [
    sky(width, height),
    meadow(loop, length, along, band),
    (spaces[0] ?? 0) <= 0 ? landmark(along(start - 1.45 * pitch), band, "burrow") : "",
    target
      ? landmark(along(start - 2.9 * pitch), band, spaces.includes(target) ? "moon" : target)
      : "",
    ...stones,
  ].join("");
  return { spots, pitch };
}

/**
 * Rabbits that share a space huddle on it, and spread as far as the spaces beside it are free.
 * @param {Rabbit} one
 * @param {Track} track
 * @param {Course} course
 * @returns {Pose}
 */
function poseOf(one, { rabbits }, { spots, pitch, band }) {
  const spot = spots[one.space] ?? { x: 0, y: 0, across: 1, down: 0 };
  const huddle = rabbits
    .filter((each) => each.space === one.space)
    .sort((a, b) => a.score - b.score);
  const free = Math.min(3.5, ...rabbits.map((each) => Math.abs(each.space - one.space) || 99));
  const level = Math.abs(spot.across) > Math.abs(spot.down);
  const long = (free + 0.25) * pitch;
  const [wide, high] = level ? [long, 1.1 * band] : [1.1 * band, long];
  let [size, columns] = [0, 1];
  for (let count = huddle.length; count > 0; count--) {
    const rows = Math.ceil(huddle.length / count);
    const fits = Math.min(
      0.86 * band,
      wide / (1 + (count - 1) * BESIDE),
      high / (1 + (rows - 1) * BEHIND),
    );
    if (fits > size) [size, columns] = [fits, count];
  }
  size = Math.max(size, SMALLEST_RABBIT);
  const [index, rows] = [huddle.indexOf(one), Math.ceil(huddle.length / columns)];
  const row = Math.floor(index / columns);
  const inRow = Math.min(columns, huddle.length - row * columns);
  const facing = (level ? spot.across : -spot.down) < 0 ? -1 : 1;
  return {
    x: spot.x + facing * ((index % columns) - (inRow - 1) / 2) * BESIDE * size,
    y: spot.y + (row - (rows - 1) / 2) * BEHIND * size + 0.38 * size,
    size,
    facing,
  };
}

/**
 * From stone to stone. A long way is taken in longer hops.
 * @param {HTMLElement} figure
 * @param {{at: Rabbit, pose: Pose}} from
 * @param {number} space
 * @param {Pose} end
 * @param {Course} course
 */
function hop(figure, from, space, end, { spots, band }) {
  const spaces = space - from.at.space;
  const hops = Math.min(MOST_HOPS, Math.abs(spaces) || 1);
  let last = from.pose;
  const frames = [{ transform: transform(last), easing: "ease-out" }];
  for (let n = 1; n <= hops; n++) {
    const spot = spots[from.at.space + Math.round((spaces * n) / hops)];
    const next = n < hops && spot ? { ...end, x: spot.x, y: spot.y + 0.38 * end.size } : end;
    const facing = Math.abs(next.x - last.x) > band / 4 ? Math.sign(next.x - last.x) : end.facing;
    const top = {
      ...next,
      facing,
      x: (last.x + next.x) / 2,
      y: (last.y + next.y) / 2 - 0.4 * band,
    };
    frames.push(
      { transform: transform(top, -14), easing: "ease-in" },
      { transform: transform(n < hops ? { ...next, facing } : end), easing: "ease-out" },
    );
    last = next;
  }
  figure.animate(frames, hops * HOP_MS + HOP_MS / 2);
}

/** @param {Pose} pose */
const transform = ({ x, y, size, facing }, tilt = 0) =>
  `translate(${x}px, ${y}px) scale(${(facing * size) / 64}, ${size / 64}) rotate(${tilt}deg)`;

/** @param {number} button */
function newFigure(button) {
  const figure = field.appendChild(document.createElement("div"));
  figure.id = `rabbit-${button}`;
  figure.className = "rabbit";
  figure.innerHTML = rabbit(button);
  return figure;
}
