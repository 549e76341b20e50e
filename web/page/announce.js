// What a screen reader hears. Lines are only added, so a result is never cut off by the next.

import { element, holding } from "./dom.js";

const log = element("text");
/** @type {Set<string>} */
const said = new Set();
let stale = false;

/** After an input, what was said before it no longer matters. */
export function beginAnew() {
  stale = true;
}

/** @param {string[]} lines */
export function announce(lines) {
  if (stale) {
    stale = false;
    said.clear();
    log.replaceChildren();
  }
  for (const line of lines.filter((each) => !said.has(each))) {
    said.add(line);
    log.append(holding("p", `${line}\n`));
  }
}
