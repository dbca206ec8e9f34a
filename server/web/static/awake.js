// Keeps the screen on during a game.
import { page } from "./page.js";

const REWIND_AT_SECONDS = 10;
let lock = null;
let film = null;

// Wake locks exist only on HTTPS and localhost. Elsewhere, browsers stay awake for a playing video.
// WebKit does so only for a file with an audio track, neither muted nor looping. awake.mp4 is 20 s of black and silence.
function makeFilm() {
  const video = Object.assign(document.createElement("video"), { id: "awake", src: "/static/awake.mp4", playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.style.cssText = "position:fixed;inset:0;width:100%;height:100%;object-fit:cover;opacity:.01;z-index:-1;pointer-events:none";
  video.ontimeupdate = () => video.currentTime > REWIND_AT_SECONDS && (video.currentTime = 0);
  document.body.append(video);
  return video;
}

// Sound may start only inside a tap. Until then the film plays muted, which is enough for Chromium.
function playFilm(inTap) {
  film ??= Object.assign(makeFilm(), { muted: true });
  if (inTap) film.muted = false;
  if (film.paused) film.play().catch(() => {});
  document.getElementById("awake-advice")?.removeAttribute("hidden");
}

async function update(event) {
  const inTap = event?.type === "click" && event.isTrusted;
  if (document.hidden || !("playing" in page.dataset)) {
    film?.pause();
    await lock?.release();
  } else if (!navigator.wakeLock || film) playFilm(inTap);
  else if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => playFilm(false));
}

for (const event of ["visibilitychange", "refreshed", "click"]) document.addEventListener(event, update);
update();
