// What the gadget's USB drive does: score sheets and backups.

/** @import { Driver } from "./driver.js" */
/** @import { Loaded, Python } from "./firmware.js" */

import { button, element, find } from "./dom.js";
import { open, save, share } from "./files.js";
import { keepForOffline } from "./offline.js";
import { focusTheChoice } from "./screen.js";
import { say } from "./words.js";

const UPLOAD = "/tmp/backup";

/**
 * @param {Driver} driver
 * @param {Python} python
 */
export function connectTools(driver, python) {
  const { gadget } = driver;
  const tools = find("tools", HTMLDialogElement);
  const chooser = find("backup-file", HTMLInputElement);
  const sheet = (/** @type {boolean} */ everyGame) =>
    dated(gadget.score_sheet(everyGame), "dixit-scores", "html", "text/html");
  const saveBackup = () => save(dated(gadget.backup(), "dixit-backup", "json", "application/json"));
  const offerWhatThereIs = () => {
    for (const id of ["this-game", "all-games", "save-backup"]) {
      element(id).toggleAttribute("disabled", gadget.count_games() === 0);
    }
  };

  button("more").onclick = () => {
    element("loaded").textContent = "";
    offerWhatThereIs();
    keepForOffline();
    tools.showModal();
  };
  // The focus would go back to the button that opened it, where Enter would open it again.
  tools.addEventListener("close", focusTheChoice);
  button("close").onclick = () => tools.close();
  tools.addEventListener("click", ({ target, x, y }) => {
    const { left, right, top, bottom } = tools.getBoundingClientRect();
    if (target === tools && (x < left || x > right || y < top || y > bottom)) tools.close();
  });
  button("open-game").onclick = () => open(sheet(false));
  button("open-all").onclick = () => open(sheet(true));
  button("share-game").onclick = () => share(sheet(false));
  button("share-all").onclick = () => share(sheet(true));
  button("save-backup").onclick = button("rescue").onclick = saveBackup;
  button("load-backup").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    element("loaded").textContent = say("loading");
    const loaded = await load(file, driver, python).catch((error) => ({ cause: error.message }));
    chooser.value = "";
    element("loaded").textContent = report(loaded);
    element("loaded").scrollIntoView({ block: "nearest" });
    offerWhatThereIs();
  };
}

/**
 * @param {File} file
 * @param {Driver} driver
 * @param {Python} python
 * @returns {Promise<Loaded>}
 */
async function load(file, driver, python) {
  if (file.size > BUILT.mostBackupBytes) {
    return { cause: `the file is larger than ${BUILT.mostBackupBytes / 2 ** 20} MB` };
  }
  python.FS.writeFile(UPLOAD, new Uint8Array(await file.arrayBuffer()));
  const loaded = JSON.parse(driver.gadget.load_backup(UPLOAD));
  driver.step();
  await driver.settled();
  return loaded;
}

/** @param {Loaded} loaded */
function report(loaded) {
  if ("cause" in loaded) return `${say("badBackup")}\n${loaded.cause}`;
  const { added, known, changed: lines } = loaded;
  if (added || known || !lines.length) lines.unshift(say("added", { added, known }));
  if (!element("not-saved").hidden) lines.push(say("notSaved"));
  return lines.join("\n");
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} ending
 * @param {string} type
 */
function dated(text, name, ending, type) {
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are year-month-day
  return new File([text], `${name}-${today}.${ending}`, { type });
}
