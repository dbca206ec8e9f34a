// Sends a lens's pictures to the server, one at a time, and mends whatever stops them.
import { encode } from "./encoder.js";
import { hasMoved } from "./motion.js";

const TICK_MS = 100;
// The table calls 0.22 s without motion a rest, and four of these ticks are only just longer.
const QUICK_TICK_MS = 58;
const QUICK_AFTER_MOTION_MS = 1000;
const RETRY_MS = 700;
const REQUEST_LIMIT_MS = 4000;
// These are the table's decision. Trying again would make two phones fight over it.
const FINAL_CODES = ["replaced", "not_the_camera", "join", "refused"];
const ALLOW_AFTER_MS = 1500;
const FINAL_CAMERA_FAULTS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `word` names one of the page's sentences. `text` is the server's own.
class Trouble extends Error {
  constructor({ word, text, isFinal = false }) {
    super(text ?? word);
    Object.assign(this, { word, text, isFinal });
  }
}

export class Sender {
  #id = crypto.randomUUID();
  #isClaimed = false;
  #isStopped = false;
  #reply = { box: [], interval_ms: 0 };
  #sentAt = -Infinity;
  #movedAt = -Infinity;

  // `listener` has opened(), sent(reply, timings) and troubled(trouble).
  constructor(lens, listener) {
    Object.assign(this, { lens, listener });
  }

  stop() {
    this.#isStopped = true;
  }

  // Ends when it is stopped, or with the trouble that trying again cannot mend.
  async run() {
    while (!this.#isStopped) {
      const began = performance.now();
      try {
        if (!document.hidden) await this.#step();
        await pause((this.#isQuick(began) ? QUICK_TICK_MS : TICK_MS) - (performance.now() - began));
      } catch (fault) {
        if (fault?.isFinal) return fault;
        this.listener.troubled(fault instanceof Trouble ? fault : new Trouble({ word: "interrupted" }));
        await pause(RETRY_MS);
      }
    }
    return new Trouble({ word: "stopped" });
  }

  #isQuick(now) {
    return now - this.#movedAt <= QUICK_AFTER_MOTION_MS;
  }

  async #step() {
    if (this.lens.isDead) await this.#openLens();
    if (!this.#isClaimed) await post("/api/camera/phone", JSON.stringify({ sender: this.#id }));
    this.#isClaimed = true;
    if (!this.lens.takeFresh()) return;
    const taken = performance.now();
    if (hasMoved(this.lens.video, this.#reply.box)) this.#movedAt = taken;
    const isDue = taken - this.#sentAt > this.#reply.interval_ms - TICK_MS / 2;
    if (!isDue && !this.#isQuick(taken)) return;
    const jpeg = await encode(this.lens.video);
    const encoded = performance.now();
    this.#reply = await post(`/api/camera/frames?sender=${this.#id}&taken=${Math.round(taken)}`, jpeg);
    this.#sentAt = taken;
    this.listener.sent(this.#reply, { encoding: encoded - taken, sending: performance.now() - encoded });
  }

  async #openLens() {
    // The browser may ask for permission, and an iPhone may ask again after a pause.
    const asking = setTimeout(() => this.listener.troubled(new Trouble({ word: "allow" })), ALLOW_AFTER_MS);
    try {
      await this.lens.open();
    } catch (fault) {
      // A camera that has worked may be refused for a moment, during a call.
      const word = !this.#isClaimed && FINAL_CAMERA_FAULTS[fault.name];
      throw new Trouble({ word: word || "interrupted", isFinal: Boolean(word) });
    } finally {
      clearTimeout(asking);
    }
    await this.listener.opened();
  }
}

async function post(path, body) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), REQUEST_LIMIT_MS);
  let response, reply;
  try {
    response = await fetch(path, { method: "POST", body, signal: limit.signal });
    reply = await response.json();
  } catch {
    throw new Trouble({ word: "unreachable" });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Trouble({ text: reply.message, isFinal: FINAL_CODES.includes(reply.code) });
  return reply;
}
