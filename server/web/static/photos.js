// Shrinks a photo before it is sent. A phone's largest are slow on Wi-Fi, and more than the server takes.
const LONGEST_SIDE = 1920;

export async function shrunk(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const zoom = LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
    if (zoom >= 1) return file;
    // Drawing turns the photo upright, and converts its colours to the canvas's sRGB.
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [Math.round(zoom * image.naturalWidth), Math.round(zoom * image.naturalHeight)];
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95))) ?? file;
  } catch {
    // Only Safari decodes HEIC. The server reads it, and names the fault in any other file.
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
