// Answers each picture with its JPEG, or with null if this browser cannot make one here.
let canvas = null;

onmessage = async ({ data: { bitmap, quality }, ports: [reply] }) => {
  try {
    if (canvas?.width !== bitmap.width || canvas.height !== bitmap.height) canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    reply.postMessage(await canvas.convertToBlob({ type: "image/jpeg", quality }));
  } catch {
    reply.postMessage(null);
  } finally {
    bitmap.close();
  }
};
