// Keeps the screen on during a game.
import { page } from "./page.js";

let lock = null;
let film = null;

// Wake locks exist only on HTTPS and localhost. Elsewhere, many browsers stay awake for a playing video.
function playFilm() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  if (!film && canvas.captureStream) {
    film = Object.assign(document.createElement("video"), { id: "awake", muted: true, playsInline: true });
    film.setAttribute("aria-hidden", "true");
    film.style.cssText = "position:fixed;inset:0;width:100%;height:100%;opacity:.01;z-index:-1;pointer-events:none";
    film.srcObject = canvas.captureStream();
    document.body.append(film);
    const paint = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
    paint();
    setInterval(paint, 2000);
  }
  if (film?.paused) film.play().catch(() => {});
  document.getElementById("awake-advice")?.removeAttribute("hidden");
}

async function update() {
  if (document.hidden || !("playing" in page.dataset)) {
    film?.pause();
    await lock?.release();
  } else if (!lock || lock.released) {
    try {
      lock = await navigator.wakeLock.request("screen");
    } catch {
      playFilm();
    }
  }
}

for (const event of ["visibilitychange", "refreshed", "click"]) document.addEventListener(event, update);
update();
