// Lists what is wrong with the page's type and controls, as it is laid out now.
() => {
  const faults = [];
  const seen = (part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".unseen");
  const overlap = (a, b) =>
    Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const window_ = new DOMRect(0, 0, innerWidth, innerHeight);

  /** The part of a box that shows, or null if it is scrolled away. A cut that cannot scroll is a fault. */
  function showing(box, part, name, slack) {
    let { left, top, right, bottom } = box;
    for (let outer = part; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      const limit = outer === document.body ? window_ : outer.getBoundingClientRect();
      if (outer !== document.body && style.overflowX === "visible") continue;
      const across = Math.max(limit.left - left, right - limit.right);
      const down = Math.max(limit.top - top, bottom - limit.bottom);
      if ((style.overflowX !== "auto" && across > slack) || (style.overflowY !== "auto" && down > slack)) {
        faults.push(`clipped: ${name}`);
      }
      [left, top] = [Math.max(left, limit.left), Math.max(top, limit.top)];
      [right, bottom] = [Math.min(right, limit.right), Math.min(bottom, limit.bottom)];
      if (right <= left || bottom <= top) return null;
    }
    return { left, top, right, bottom };
  }

  const words = [];
  const walker = document.createTreeWalker(document.getElementById("gadget"), NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const part = node.parentElement;
    if (!node.data.trim() || !seen(part)) continue;
    const scale = part instanceof SVGElement ? part.getCTM().a : 1;
    const size = parseFloat(getComputedStyle(part).fontSize) * scale;
    if (size < (part.closest(".asks #heading") ? 18 : 12) - 0.01) faults.push(`tiny: ${node.data}`);
    if (part.closest(".name") && node.data.endsWith("…")) faults.push(`shortened: ${node.data}`);
    if (part instanceof SVGElement) continue;
    // Chinese and Japanese may break anywhere, and any word after its hyphen.
    for (const word of node.data.matchAll(/[\u3000-\u9fff\uff00-\uffef]|[^\s\-\/\u3000-\u9fff\uff00-\uffef]+/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [whole, pieces] = [range.getBoundingClientRect(), [...range.getClientRects()]];
      if (Math.min(whole.width, whole.height) > 1.9 * size && pieces.length > 1) faults.push(`broken: ${word[0]}`);
      // A font's box is taller than its letters.
      const box = showing(whole, part, word[0], 1 + size / 6);
      if (box && !part.closest("#notice")) words.push({ part, box, size, word: word[0] });
    }
  }
  for (const [index, one] of words.entries()) {
    for (const other of words.slice(index + 1)) {
      if (overlap(one.box, other.box) > 1 + Math.max(one.size, other.size) / 3) faults.push(`overlap: ${one.word}, ${other.word}`);
    }
  }

  const controls = [];
  for (const part of [...document.querySelectorAll("#gadget :is(button, input, #bezel)")].filter(seen)) {
    const [whole, name] = [part.getBoundingClientRect(), `${part.closest("[id]").id} ${part.className}`];
    if (Math.min(whole.width, whole.height) < 43.9) faults.push(`too small to tap: ${name}`);
    const box = showing(whole, part.parentElement, name, 1);
    for (const other of box ? controls : []) {
      if (overlap(box, other.box) > 1) faults.push(`overlap: ${name}, ${other.name}`);
    }
    if (box) controls.push({ box, name });
  }
  return [...new Set(faults)];
}
