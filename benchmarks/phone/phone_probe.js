// Runs in the phone before the page does. It notes when each frog's rest comes out of the camera, and can turn the picture.
const [BITS, SIDE] = [6, 16];
window.probe = { rests: [], isUpright: false };

if (navigator.mediaDevices) {
  const realCamera = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  const stamp = new OffscreenCanvas(BITS * SIDE, SIDE).getContext("2d");

  const readStamp = (frame) => {
    stamp.drawImage(frame, 0, 0);
    const row = stamp.getImageData(0, SIDE / 2, BITS * SIDE, 1).data;
    let number = 0;
    for (let bit = 0; bit < BITS; bit++) number |= (row[4 * (bit + 0.5) * SIDE] > 127) << bit;
    return number;
  };

  // A phone that is turned swaps the width and the height of its frames.
  const turned = (frame) => {
    const canvas = new OffscreenCanvas(frame.displayHeight, frame.displayWidth);
    const context = canvas.getContext("2d");
    context.setTransform(0, 1, -1, 0, canvas.width, 0);
    context.drawImage(frame, 0, 0);
    const upright = new VideoFrame(canvas, { timestamp: frame.timestamp });
    frame.close();
    return upright;
  };

  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const [track] = (await realCamera(wanted)).getVideoTracks();
    const generator = new MediaStreamTrackGenerator({ kind: "video" });
    const transform = (frame, next) => {
      probe.rests[readStamp(frame)] ??= Date.now();
      next.enqueue(probe.isUpright ? turned(frame) : frame);
    };
    new MediaStreamTrackProcessor({ track }).readable.pipeThrough(new TransformStream({ transform })).pipeTo(generator.writable).catch(() => track.stop());
    return new MediaStream([generator]);
  };
}
