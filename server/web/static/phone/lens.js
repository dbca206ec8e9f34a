// The phone's camera in a <video>, and whether it still gives pictures.
const REMEMBERED = "swampside-lens";
const FROZEN_MS = 4000;
const REFUSALS = ["NotAllowedError", "SecurityError"];

export const noticesFreezing = "requestVideoFrameCallback" in HTMLVideoElement.prototype;

// `facingMode` alone often gives an ultra-wide lens, or one that switches by itself, and no constraint tells them apart.
// Android numbers its lenses, and the main one comes first. An iPhone names them, and the plain one has the shortest name.
export function mainBackLens(lenses) {
  const isBack = (lens) => lens.getCapabilities?.().facingMode?.includes("environment") || /\b(back|rear)\b/i.test(lens.label);
  const rank = ({ label }) => Number(/^camera2? (\d+),/i.exec(label)?.[1] ?? label.length);
  return lenses.filter(isBack).sort((one, other) => rank(one) - rank(other))[0]?.deviceId;
}

export class Lens {
  #stream = null;
  #seenAt = 0;
  #isFresh = false;
  #callback = 0;
  #wanted = localStorage.getItem(REMEMBERED);
  #failed = new Set();
  #isUnproven = false;

  constructor(video) {
    this.video = video;
  }

  get track() {
    return this.#stream?.getVideoTracks()[0];
  }

  // After a call or a lock, a track may claim to be live and give nothing.
  get isDead() {
    return this.track?.readyState !== "live" || (noticesFreezing && performance.now() - this.#seenAt > FROZEN_MS);
  }

  // True once for each new picture, so that a frozen one is never sent as if it were live.
  takeFresh() {
    const isFresh = (this.#isFresh || !noticesFreezing) && !this.track.muted && this.video.videoWidth > 0;
    this.#isFresh = false;
    if (isFresh && this.#isUnproven) localStorage.setItem(REMEMBERED, this.#wanted);
    this.#isUnproven &&= !isFresh;
    return isFresh;
  }

  async open() {
    // A lens that opened and never gave a picture is no better than one that would not open.
    if (this.#isUnproven && this.#wanted !== localStorage.getItem(REMEMBERED)) this.#giveUp();
    this.close(); // Android opens a lens only once the other is closed.
    const which = this.#wanted ? { deviceId: { exact: this.#wanted } } : { facingMode: { ideal: "environment" } };
    const video = { ...which, width: { ideal: 1280 }, height: { ideal: 720 } };
    try {
      this.#stream = await navigator.mediaDevices.getUserMedia({ video, audio: false });
    } catch (fault) {
      if (!this.#wanted || REFUSALS.includes(fault.name)) {
        // No lens opens, as during a call, so none of them was at fault.
        this.#failed.clear();
        this.#wanted = localStorage.getItem(REMEMBERED);
        throw fault;
      }
      // The lens may be busy, or broken, or the browser may have given its lenses new ids.
      this.#giveUp();
      return this.open();
    }
    // The lenses have names only once the camera has been allowed.
    const main = this.#wanted ? undefined : mainBackLens(await this.choices());
    if (main && !this.#failed.has(main) && main !== this.track.getSettings().deviceId) {
      this.#wanted = main;
      return this.open();
    }
    this.#isUnproven = Boolean(this.#wanted);
    this.video.srcObject = this.#stream;
    this.#seenAt = performance.now();
    if (noticesFreezing) this.#watch();
    this.video.play().catch(() => {}); // If it does not play, it counts as frozen, and is opened again.
  }

  close() {
    if (noticesFreezing) this.video.cancelVideoFrameCallback(this.#callback);
    this.track?.stop();
    this.#stream = this.video.srcObject = null;
    this.#isFresh = this.#isUnproven = false;
  }

  choose(deviceId) {
    this.#wanted = deviceId;
    this.close();
  }

  async choices() {
    return (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  }

  // The next to try is the lens that last worked, or else the browser's own choice.
  #giveUp() {
    this.#failed.add(this.#wanted);
    const remembered = localStorage.getItem(REMEMBERED);
    this.#wanted = this.#failed.has(remembered) ? null : remembered;
  }

  #watch() {
    this.#callback = this.video.requestVideoFrameCallback(() => {
      this.#seenAt = performance.now();
      this.#isFresh = true;
      this.#watch();
    });
  }
}
