// A video's present picture as a JPEG. Android's toBlob waits up to 4 s for idle time, so a worker does it where it can.
const QUALITY = 0.85;
const WORKER_PATIENCE_MS = 5000;

let worker = "OffscreenCanvas" in window ? new Worker(new URL("encoder-worker.js", import.meta.url)) : null;
worker?.addEventListener("error", () => (worker = null));

export const hasWorker = () => worker !== null;

export async function encode(video) {
  if (!worker) return encodeHere(video);
  const bitmap = await createImageBitmap(video);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ bitmap, quality: QUALITY }, [bitmap, port2]);
  const jpeg = await new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(reject, WORKER_PATIENCE_MS);
  }).finally(() => port1.close());
  if (jpeg) return jpeg;
  worker = null;
  return encodeHere(video);
}

const canvas = document.createElement("canvas");

function encodeHere(video) {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight }).getContext("2d").drawImage(video, 0, 0);
  const bytes = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], { type: "image/jpeg" });
}
