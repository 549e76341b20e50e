// Puts what the firmware has changed on the page.

/** @import { Step, View } from "./firmware.js" */

import { announce } from "./announce.js";
import { stayAwake } from "./awake.js";
import { showDesk } from "./desk.js";
import { element, find } from "./dom.js";
import { showNameField } from "./naming.js";
import { showBrightness, showPixels } from "./panel.js";
import { remember } from "./preferences.js";
import { keepTheFocus, showScreen } from "./screen.js";
import { showSeats } from "./seats.js";
import { play } from "./sound.js";
import { tellOtherTabs } from "./tabs.js";
import { showTrack } from "./track.js";
import { speak } from "./words.js";

/** @type {Partial<View>} */
export const view = {};

/** @param {Step} step */
export function show({ view: changed, notes }) {
  Object.assign(view, changed);
  const { seats = [], lit = [] } = view;
  if (changed.language) {
    speak(changed.language);
    remember("language", changed.language);
  }
  if (changed.pixels) showPixels(changed.pixels);
  if (changed.text) announce(changed.text);
  if (changed.seats || changed.lit) showSeats(seats, lit);
  if (changed.screen) {
    showScreen(changed.screen);
    showDesk(changed.screen);
  }
  if (changed.track) showTrack(changed.track);
  if (changed.hasGame !== undefined) element("this-game").hidden = !changed.hasGame;
  if (changed.brightness !== undefined) showBrightness(changed.brightness);
  if (changed.typing !== undefined) showNameField(changed.typing);
  if (changed.notSaved !== undefined) {
    element("not-saved").hidden = !changed.notSaved;
    tellOtherTabs(changed.notSaved);
  }
  if (changed.flat !== undefined) {
    element("flat").setAttribute("aria-pressed", String(changed.flat));
    find("lies-flat", HTMLInputElement).checked = changed.flat;
    element("gadget").classList.toggle("flat", changed.flat);
  }
  if (changed.screen || changed.typing === false) keepTheFocus();
  if (notes) play(notes);
  stayAwake(Boolean(view.brightness) && seats.some((seat) => seat.taken));
}
