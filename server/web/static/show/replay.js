// Plays the throw behind a call twice, at half speed, and rests on its last frame. With reduced motion, it shows only that.
import { page } from "../page.js";

const SHOWINGS = 2;
const SLOWER = 2;
const started = new WeakSet();
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

async function play(image) {
  const { frames } = await (await fetch(image.dataset.replay)).json();
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const shown = isStill ? frames.slice(-1) : frames;
  for (let showing = 0; showing < SHOWINGS; showing++) {
    for (const [index, { t, jpeg }] of shown.entries()) {
      if (!image.isConnected) return;
      image.src = `data:image/jpeg;base64,${jpeg}`;
      await pause(SLOWER * ((shown[index + 1]?.t ?? t) - t));
    }
  }
}

function startAll() {
  for (const image of page.querySelectorAll("[data-replay]")) {
    if (started.has(image)) continue;
    started.add(image);
    play(image).catch(() => started.delete(image));
  }
}

document.addEventListener("refreshed", startAll);
startAll();
