// Gives a list of the places where a page's text overlaps other text, or runs out of its page, column or picture.
(() => {
  const faults = [];
  const pieces = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    // The report scrolls, and the numbers on counters go wherever the game takes them.
    if (!node.data.trim() || parent.closest("style, script, title, select, #log, .piece")) continue;
    if (getComputedStyle(parent).visibility === "hidden") continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const scrolls = getComputedStyle(parent.closest(".scroll") ?? parent).overflowX === "auto";
    const frame = parent.closest("svg") ?? (scrolls ? null : (parent.closest("section") ?? document.body));
    for (const box of range.getClientRects()) {
      const text = node.data.trim().slice(0, 40);
      const isFramed = (room) =>
        box.left >= room.left - 1 &&
        box.right <= room.right + 1 &&
        box.top >= room.top - 4 &&
        box.bottom <= room.bottom + 4;
      if (frame !== null && ![...frame.getClientRects()].some(isFramed)) faults.push(`clipped: ${text}`);
      // A line's box is taller than its letters.
      const margin = box.height / 5;
      if (!scrolls || frame !== null || box.right <= parent.closest(".scroll").getBoundingClientRect().right)
        pieces.push({
          text,
          left: box.left + 1,
          right: box.right - 1,
          top: box.top + margin,
          bottom: box.bottom - margin,
        });
    }
  }
  pieces.sort((a, b) => a.top - b.top);
  pieces.forEach((a, place) => {
    for (let next = place + 1; next < pieces.length && pieces[next].top < a.bottom; next++) {
      if (pieces[next].left < a.right && a.left < pieces[next].right)
        faults.push(`overlapping: ${a.text} / ${pieces[next].text}`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than the window");
  return faults;
})();
