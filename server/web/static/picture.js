// The camera's picture, taps on it, and the readings that are polled beside it.
import { follow, inTurn } from "./actions.js";
import { page, show, timeLimit } from "./page.js";
import { post } from "./requests.js";

const started = new WeakSet();
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Polled, since a stream for each picture would use up the browser's six connections.
async function keepFresh(element) {
  while (element.isConnected) {
    let wait = 1000;
    try {
      const response = document.hidden ? null : await fetch(element.dataset.live, { signal: timeLimit(8) });
      if (response?.ok) {
        await (element.nodeName === "IMG" ? showImage : showText)(element, response);
        wait = Number(response.headers.get("Next-Poll-Ms") ?? 300);
      }
    } catch {
      // The page's banner tells of a lost connection.
    }
    await pause(wait);
  }
}

async function showImage(image, response) {
  const old = image.src;
  image.src = URL.createObjectURL(await response.blob());
  await image.decode().finally(() => URL.revokeObjectURL(old));
}

async function showText(element, response) {
  const { text } = await response.json();
  if (element.textContent !== text) element.textContent = text;
}

async function playFilm(image) {
  const { frames } = await (await fetch(image.dataset.film)).json();
  while (image.isConnected && frames.length) {
    for (const [index, { t, jpeg }] of frames.entries()) {
      image.src = `data:image/jpeg;base64,${jpeg}`;
      await pause(2000 * ((frames[index + 1]?.t ?? t + 0.5) - t));
    }
  }
}

function startAll() {
  for (const element of page.querySelectorAll("[data-live], [data-film]")) {
    if (started.has(element)) continue;
    started.add(element);
    (element.dataset.film ? playFilm : keepFresh)(element).catch(() => started.delete(element));
  }
}

function tapped(surface, x, y) {
  const spot = { x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 };
  const path = surface.dataset.tap;
  inTurn(async () => (path ? follow(await post(path, spot)) : show(`?${new URLSearchParams(spot)}`)));
}

page.addEventListener("click", (event) => {
  const surface = event.target.closest("[data-tap]");
  if (!surface || event.target.closest("a") || event.detail > 1) return;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM().inverse());
  tapped(surface, point.x, point.y);
});

document.addEventListener("refreshed", startAll);
startAll();
