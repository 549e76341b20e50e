// Hands a file to the player, in whichever way this browser can.

const KEEP_FILE_MS = 10 * 60 * 1000;
// The player closed the share sheet, or it is open already.
const NOT_FAILURES = ["AbortError", "InvalidStateError"];

/** There a download or a new window does nothing, or covers the app and has no way back. */
function onAppleHomeScreen() {
  return "standalone" in navigator && navigator.standalone === true && navigator.maxTouchPoints > 0;
}

/** @param {File} file */
export function open(file) {
  if (onAppleHomeScreen()) share(file);
  else window.open(addressOf(file));
}

/** @param {File} file */
export function save(file) {
  if (onAppleHomeScreen()) share(file);
  else download(file);
}

/**
 * Where the browser cannot share a file, it is downloaded.
 * @param {File} file
 */
export async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (!(error instanceof DOMException && NOT_FAILURES.includes(error.name))) download(file);
  }
}

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = addressOf(file);
  link.download = file.name;
  link.click();
}

/** @param {File} file */
function addressOf(file) {
  const address = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(address), KEEP_FILE_MS);
  return address;
}

/**
 * To a chat, where the browser can. The QR code is there for the others.
 * @param {string} text
 */
export function shareText(text) {
  navigator.share({ text }).catch(console.warn);
}
