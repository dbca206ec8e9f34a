// Says what just happened: to screen readers, aloud, and with a sound.
import { page } from "./page.js";
import { isOn } from "./preferences.js";

const TUNES = { landing: [[520, 190]], win: [[392, 392], [494, 494], [587, 587], [740, 740]] };
const newsOn = ({ dataset }) => dataset.newsRevision ?? dataset.revision;
let revision = newsOn(page);
let audio = null;
let maySpeak = false;

// iOS starts audio suspended, and interrupts it on locking. It drops speech too, until a tap has spoken once.
document.addEventListener("click", ({ isTrusted }) => {
  if (!isTrusted || !page.dataset.game) return;
  if (!maySpeak) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  maySpeak = true;
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
});

function sound(tune) {
  tune.forEach(([from, to], index) => {
    const start = audio.currentTime + index * 0.16;
    const tone = new OscillatorNode(audio, { frequency: from });
    const volume = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + 0.12);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  });
}

function speak(text) {
  const words = new SpeechSynthesisUtterance(text);
  words.lang = document.documentElement.lang;
  if (speechSynthesis.speaking) speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

document.addEventListener("refreshed", () => {
  const now = page.dataset;
  if (newsOn(page) === revision) return;
  revision = newsOn(page);
  document.getElementById("spoken").textContent = now.said ?? "";
  if (TUNES[now.sound] && isOn("sounds") && audio?.state === "running") sound(TUNES[now.sound]);
  if (now.call && isOn("calls") && window.speechSynthesis) speak(now.call);
});
