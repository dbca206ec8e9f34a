// The page that is the camera: its buttons, its hints, its self-check, and keeping the screen on.
import { hasWorker } from "./encoder.js";
import { Lens, noticesFreezing } from "./lens.js";
import { Sender } from "./sender.js";

const RATE_OVER_MS = 3000;
const element = (id) => document.getElementById(id);
const page = element("camera");
const words = page.dataset;
const lens = new Lens(page.querySelector("video"));
const lensList = page.querySelector("#lenses select");
const hasCamera = Boolean(navigator.mediaDevices);
let sender = null;
let wakeLock = null;
let sentTimes = [];

function showChecks(results) {
  for (const [name, result] of Object.entries(results)) {
    const text = typeof result === "boolean" ? words[result ? "yes" : "no"] : result.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
    page.querySelector(`[data-check=${name}]`).textContent = text;
  }
}

function showView(view, hint, box = []) {
  const { videoWidth: width, videoHeight: height } = lens.video;
  page.dataset.view = view;
  if (element("hint").textContent !== hint) element("hint").textContent = hint;
  page.querySelector("svg").setAttribute("viewBox", `0 0 ${width || 1} ${height || 1}`);
  page.querySelector("polygon").setAttribute("points", box.map(([x, y]) => `${x * width},${y * height}`).join(" "));
}

function showRunning(isRunning) {
  element("start").hidden = element("leave").hidden = isRunning;
  element("stop").hidden = !isRunning;
  element("uncalibrated").hidden = element("may-sleep").hidden = true;
}

// Safari grants the first lock only in a tap, and every browser drops it when the page is hidden.
async function stayAwake() {
  if (!sender || document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  element("may-sleep").hidden = Boolean(wakeLock);
  showChecks({ awake: Boolean(wakeLock) });
}

const listener = {
  async opened() {
    const [choices, { label }, { deviceId }] = [await lens.choices(), lens.track, lens.track.getSettings()];
    lensList.replaceChildren(...choices.map((each) => new Option(each.label, each.deviceId, false, each.deviceId === deviceId)));
    element("lenses").hidden = choices.length < 2;
    showChecks({ lens: label });
    stayAwake();
  },
  sent(reply, { encoding, sending }) {
    const now = performance.now();
    sentTimes = [...sentTimes.filter((time) => now - time < RATE_OVER_MS), now];
    showView(reply.view, reply.hint, reply.box);
    element("uncalibrated").hidden = reply.calibrated || reply.view !== "good";
    showChecks({
      worker: hasWorker(),
      size: `${lens.video.videoWidth} × ${lens.video.videoHeight}`,
      rate: (1000 * sentTimes.length) / RATE_OVER_MS,
      encoding: Math.round(encoding),
      sending: Math.round(sending),
    });
  },
  troubled(trouble) {
    showView("fault", trouble.text ?? words[trouble.word]);
  },
};

element("start").addEventListener("click", async () => {
  sender = new Sender(lens, listener);
  stayAwake();
  showRunning(true);
  showView("looking", words.starting);
  const ending = await sender.run();
  sender = null;
  lens.close();
  wakeLock?.release();
  showRunning(false);
  listener.troubled(ending);
});
element("stop").addEventListener("click", () => sender?.stop());
lensList.addEventListener("change", () => lens.choose(lensList.value));
for (const event of ["visibilitychange", "focus", "pageshow", "click"]) addEventListener(event, stayAwake);

showChecks({ secure: isSecureContext, camera: hasCamera, worker: hasWorker(), watchdog: noticesFreezing });
if (!hasCamera) {
  element("start").hidden = true;
  listener.troubled({ word: isSecureContext ? "missing" : "insecure" });
}
document.documentElement.dataset.ready = "";
