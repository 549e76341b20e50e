// Puts the page together. The rules, the screens and the saves are all the firmware's.

/** @import { Gadget } from "./firmware.js" */

import { beginAnew } from "./announce.js";
import { stayAwake } from "./awake.js";
import { lowerCurtain, raiseCurtain, showProgress } from "./curtain.js";
import { connectDesk } from "./desk.js";
import { element, onTap, timeOfInput } from "./dom.js";
import { guardAgainstDoubleTaps } from "./double-taps.js";
import { Driver } from "./driver.js";
import { CannotRun, startPython, switchOn } from "./firmware.js";
import { connectKeys } from "./keys.js";
import { Knob } from "./knob.js";
import { connectNaming, handInName, typedSoFar } from "./naming.js";
import { keepForOffline } from "./offline.js";
import { connectPanel } from "./panel.js";
import { connectPicker, handInNumber } from "./picker.js";
import { recall, remember } from "./preferences.js";
import { connectScreen } from "./screen.js";
import { connectSeats } from "./seats.js";
import { show, view } from "./show.js";
import { allowSound } from "./sound.js";
import { Storage } from "./storage.js";
import { reloadAndTakeOver, takeTurn, tellOtherTabs } from "./tabs.js";
import { connectTools } from "./tools.js";
import { speakAsLastTime } from "./words.js";

const STORAGE_PATIENCE_MS = 6000;
const tryAgain = { label: "tryAgain", act: () => location.reload() };

/** @param {import("./driver.js").Stop} why */
function stopped(why) {
  stayAwake(false);
  tellOtherTabs(false);
  if (why === "storageIsBack") {
    view.notSaved = false;
    location.reload();
  } else if (why === "elsewhere") lowerCurtain(why, { label: "playHere", act: reloadAndTakeOver });
  else lowerCurtain(why, tryAgain);
}

/** @param {Driver} driver */
function connectControls(driver) {
  let askedToPersist = false;
  /** @param {(gadget: Gadget) => void} input */
  const send = (input) => {
    beginAnew();
    driver.step(input);
    if (askedToPersist || !view.seats?.some((seat) => seat.score)) return;
    // Now there is a game to keep. Unasked, a browser that runs short of room may delete it.
    askedToPersist = true;
    navigator.storage?.persist?.().catch(console.warn);
  };
  /**
   * A name that has been typed is taken first. If it is refused, the input goes no further.
   * @param {(gadget: Gadget) => void} input
   */
  const afterTheName = (input) =>
    send((gadget) => handInName(gadget) !== "refused" && input(gadget));
  /**
   * With a name in the field, "go on" means that name, whatever the knob is on.
   * @param {(gadget: Gadget) => void} input
   */
  const orTheName = (input) => {
    if (handInNumber()) send((gadget) => handInName(gadget) === "none" && input(gadget));
  };
  const turn = (/** @type {number} */ steps) => send((gadget) => gadget.turn(steps));
  const next = () => orTheName((gadget) => gadget.pick(0));
  const knob = new Knob({
    turn,
    click: () => orTheName((gadget) => gadget.click(timeOfInput())),
    hold: (seconds = BUILT.holdSeconds) => send((gadget) => gadget.hold(seconds)),
  });
  let named = 0; // the button whose name was last asked for
  const press = (/** @type {number} */ button, crowded = false) => {
    // A press would make someone stand up who has only just sat down by typing their name.
    if (view.typing && button === named) orTheName((gadget) => gadget.back());
    else afterTheName((gadget) => gadget.press(button, crowded, timeOfInput()));
  };
  const name = (/** @type {number} */ button) => {
    named = button;
    afterTheName((gadget) => gadget.name(button));
    // A phone brings up its keyboard only from within the tap.
    if (view.typing) element("name").focus();
  };
  const extra = (/** @type {string} */ key) => {
    named = 0;
    afterTheName((gadget) => gadget.extra(key));
    if (view.typing) element("name").focus();
  };
  guardAgainstDoubleTaps();
  connectSeats(press, { name, mend: (button) => send((gadget) => gadget.mend(button)) });
  connectKeys(knob, press);
  connectNaming(() => orTheName((gadget) => gadget.back()));
  connectScreen((steps) => send((gadget) => gadget.pick(steps)), turn);
  connectPicker(turn, next);
  connectDesk({ next, back: () => send((gadget) => gadget.back()), extra });
  connectPanel((x, y) => send((gadget) => gadget.touch(x, y, typedSoFar())));
  const turnFlat = () => send((gadget) => gadget.lay_flat(!view.flat));
  onTap(element("flat"), turnFlat);
  element("lies-flat").onchange = turnFlat;
  onTap(element("as-gadget"), () => {
    const wanted = !document.body.classList.contains("as-gadget");
    remember("view", wanted ? "gadget" : "type");
    send((gadget) => showAsGadget(gadget, wanted));
  });
  allowSound();
  element("gadget").addEventListener("contextmenu", (event) => {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault(); // a long press
  });
  window.addEventListener("beforeunload", (event) => {
    if (view.notSaved) event.preventDefault();
  });
}

/**
 * The panel's pixels and the knob, or else real type and buttons with words.
 * @param {Gadget} gadget
 * @param {boolean} wanted
 */
function showAsGadget(gadget, wanted) {
  document.body.classList.toggle("as-gadget", wanted);
  element("as-gadget").setAttribute("aria-pressed", String(wanted));
  gadget.use_real_type(!wanted);
}

/**
 * If storage keeps silent, the table may go on without it. Its games are never written over.
 * @param {Storage} storage
 * @returns {ReturnType<Storage["read"]>}
 */
function readOrGoOn(storage) {
  return new Promise((resolve, reject) => {
    const wayOn = { label: "playHereAnyway", act: () => resolve(null) };
    const patience = setTimeout(() => lowerCurtain("noAnswer", wayOn), STORAGE_PATIENCE_MS);
    storage
      .read()
      .then(resolve, reject)
      .finally(() => clearTimeout(patience));
  });
}

async function start() {
  /** @type {Driver | undefined} */
  let driver;
  await takeTurn({
    waiting: (act) => lowerCurtain("elsewhere", { label: "playHere", act }),
    unsaved: (act) => lowerCurtain("unsavedElsewhere", { label: "playHereAnyway", act }),
    // A tab that has not begun to play goes back to waiting.
    lost: () => (driver ? driver.stop("elsewhere") : location.reload()),
  });
  lowerCurtain("loading");
  const python = await startPython(showProgress);
  const storage = new Storage();
  const blocks = storage.startFrom(await readOrGoOn(storage));
  driver = new Driver(switchOn(python, blocks), storage, show, stopped);
  connectControls(driver);
  connectTools(driver, python);
  raiseCurtain();
  driver.step((gadget) => showAsGadget(gadget, recall("view") === "gadget"));
  performance.mark("first picture");
}

welcome.started = true;
speakAsLastTime();
lowerCurtain("loading");
start()
  .catch((error) => {
    console.error(error);
    if (error instanceof CannotRun || error instanceof SyntaxError) lowerCurtain("cannotRun");
    else if (error.type === "NewerFormat") lowerCurtain("newerSaves", tryAgain);
    else lowerCurtain(error.type ? "fault" : "cannotLoad", tryAgain);
  })
  .then(keepForOffline);
