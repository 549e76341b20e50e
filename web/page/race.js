// The whole game as a graph, with a line in each player's colour.

/** @import { Series } from "./firmware.js" */

import { CAPS } from "./caps.js";
import { element } from "./dom.js";

/** @param {Series[]} graph the leader first */
export function showRace(graph) {
  const figure = element("race");
  figure.hidden = !graph.length;
  const [high, low, last, picture] = figure.children;
  if (!graph.length || !high || !low || !last || !picture) return;
  const points = graph.flatMap((series) => series.points);
  const rounds = Math.max(1, ...points.map(([round]) => round));
  const lowest = Math.min(0, ...points.map(([, total]) => total));
  const highest = Math.max(lowest + 1, ...points.map(([, total]) => total));
  [high.textContent, low.textContent, last.textContent] = [`${highest}`, `${lowest}`, `${rounds}`];
  picture.setAttribute("viewBox", `0 ${-highest} ${rounds} ${highest - lowest}`);
  const grid = Array.from({ length: rounds + 1 }, (_, n) => `M${n} ${-highest}V${-lowest}`);
  // Each line has a pale edge, so that Black's shows too. The leader's is drawn last, on top.
  const lines = [...graph].reverse().map(({ button, points }) => {
    const line = points.map(([round, total]) => `${round},${-total}`).join(" ");
    return `<polyline class="edge" points="${line}"/>
      <polyline stroke="${CAPS[button - 1]?.[0]}" points="${line}"/>`;
  });
  picture.innerHTML = `<path d="${grid.join("")}"/>${lines.join("")}`;
}
