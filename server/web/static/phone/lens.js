// The phone's camera in a <video>, and whether it still gives pictures.
const REMEMBERED = "swampside-lens";
const FROZEN_MS = 4000;

export const noticesFreezing = "requestVideoFrameCallback" in HTMLVideoElement.prototype;

export class Lens {
  #stream = null;
  #seenAt = 0;
  #isFresh = false;
  #callback = 0;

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
    return isFresh;
  }

  async open() {
    this.close(); // Android opens a lens only once the other is closed.
    const deviceId = localStorage.getItem(REMEMBERED);
    const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: { ideal: "environment" } };
    const video = { ...which, width: { ideal: 1280 }, height: { ideal: 720 } };
    try {
      this.#stream = await navigator.mediaDevices.getUserMedia({ video, audio: false });
    } catch (fault) {
      // A browser may give its lenses new ids at each visit.
      if (!deviceId || !["OverconstrainedError", "NotFoundError"].includes(fault.name)) throw fault;
      localStorage.removeItem(REMEMBERED);
      return this.open();
    }
    this.video.srcObject = this.#stream;
    this.#seenAt = performance.now();
    if (noticesFreezing) this.#watch();
    this.video.play().catch(() => {}); // If it does not play, it counts as frozen, and is opened again.
  }

  close() {
    if (noticesFreezing) this.video.cancelVideoFrameCallback(this.#callback);
    this.track?.stop();
    this.#stream = this.video.srcObject = null;
    this.#isFresh = false;
  }

  choose(deviceId) {
    localStorage.setItem(REMEMBERED, deviceId);
    this.close();
  }

  async choices() {
    return (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
  }

  #watch() {
    this.#callback = this.video.requestVideoFrameCallback(() => {
      this.#seenAt = performance.now();
      this.#isFresh = true;
      this.#watch();
    });
  }
}
