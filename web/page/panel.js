// The panel's pixels, in the gadget view.

import { element, find, onTap } from "./dom.js";

const [WIDTH, HEIGHT] = [128, 64];
const GLOW = [226, 242, 255];

const panel = find("panel", HTMLCanvasElement);
const picture = new ImageData(WIDTH, HEIGHT);
for (let at = 0; at < picture.data.length; at += 4) picture.data.set(GLOW, at);

/** @param {string} hex */
export function showPixels(hex) {
  for (let at = 0; at < hex.length / 2; at++) {
    const byte = Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16);
    const top = 8 * WIDTH * Math.floor(at / WIDTH) + (at % WIDTH);
    for (let bit = 0; bit < 8; bit++) {
      picture.data[4 * (top + bit * WIDTH) + 3] = 255 * ((byte >> bit) & 1);
    }
  }
  panel.getContext("2d")?.putImageData(picture, 0, 0);
}

/** @param {number} percent */
export function showBrightness(percent) {
  panel.style.opacity = String(percent && 0.3 + 0.007 * percent);
  element("off").hidden = percent > 0;
  element("gadget").classList.toggle("off", !percent);
}

/** @param {(x: number, y: number) => void} touch is given the pixel under the finger */
export function connectPanel(touch) {
  onTap(element("bezel"), (finger) => {
    const { x, y, width, height } = panel.getBoundingClientRect();
    if (finger) touch((WIDTH * (finger.x - x)) / width, (HEIGHT * (finger.y - y)) / height);
  });
  fitPanel();
}

/** Keeps each of the panel's pixels a whole number of the screen's, as large as there is room. */
function fitPanel() {
  const [room, bezel] = [element("window"), element("bezel")];
  const fit = () => {
    const rim = bezel.offsetHeight - panel.offsetHeight;
    const most = Math.min((room.clientWidth - rim) / WIDTH, (room.clientHeight - rim) / HEIGHT);
    const dots = Math.max(1, Math.floor(most * devicePixelRatio));
    panel.style.width = `${(WIDTH * dots) / devicePixelRatio}px`;
    panel.style.height = `${(HEIGHT * dots) / devicePixelRatio}px`;
  };
  new ResizeObserver(fit).observe(room);
  new ResizeObserver(fit).observe(element("dial")); // it comes with the gadget view
  window.addEventListener("resize", fit);
}
