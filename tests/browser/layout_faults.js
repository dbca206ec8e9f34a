() => {
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push(`scrolls sideways: ${root.scrollWidth}px`);
  const describe = (element) => element.outerHTML.slice(0, 120);

  for (const control of document.querySelectorAll("button, a[href], input:not([type=hidden]), select, summary")) {
    if (!control.checkVisibility() || control.closest("svg") || control.matches("p a:not(.button)")) continue;
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(box.width, box.height) < 47.5) faults.push(`small target: ${describe(control)}`);
    const name = control.getAttribute("aria-label") || control.labels?.[0]?.textContent || control.textContent;
    if (!name.trim()) faults.push(`no name: ${describe(control)}`);
  }

  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (colour) => {
    const [r, g, b] = channels(colour).map((v) => (v <= 10 ? v / 3294 : ((v / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  // Only a word too long for any column may break.
  function* brokenWords(element) {
    const range = document.createRange();
    for (const node of element.closest(".sr") ? [] : element.childNodes) {
      for (const { 0: word, index } of node.nodeType === Node.TEXT_NODE ? node.data.matchAll(/\p{L}+/gu) : []) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (word.length <= 12 && new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size > 1) yield word;
      }
    }
  }
  for (const element of document.querySelectorAll("body *")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!hasText || !element.checkVisibility() || element.closest("svg, :disabled")) continue;
    for (const word of brokenWords(element)) faults.push(`broken word, ${word}: ${describe(element)}`);
    let behind = element;
    while ((channels(getComputedStyle(behind).backgroundColor)[3] ?? 1) < 1) behind = behind.parentElement;
    const pair = [luminance(getComputedStyle(element).color), luminance(getComputedStyle(behind).backgroundColor)];
    if (Math.max(...pair) / Math.min(...pair) < 4.5) faults.push(`faint text: ${describe(element)}`);
  }
  return faults;
}
