// Tells whether anything has moved in the box, so that frames are sent quickly only then.
const SIDE = 96;
const MARGIN = 0.04;
const CHANGED_LEVEL = 26;
const CHANGED_CELLS = 2;

const context = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext("2d", {
  willReadFrequently: false, // Otherwise the whole frame is copied from the graphics chip, and not just this thumbnail.
});
context.imageSmoothingQuality = "medium";
let before = null;

// `box` has the rim's corners, as shares of the picture. With none, the whole picture counts.
export function hasMoved(video, box) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => span(box.map((corner) => corner[axis])));
  const [width, height] = [video.videoWidth, video.videoHeight];
  context.drawImage(video, left * width, top * height, (right - left) * width, (bottom - top) * height, 0, 0, SIDE, SIDE);
  const now = context.getImageData(0, 0, SIDE, SIDE).data;
  // The comparison is with the last picture that moved, so that a slow roll adds up.
  if (before && changedCells(now, before) < CHANGED_CELLS) return false;
  before = now;
  return true;
}

function span(shares) {
  return shares.length ? [Math.max(0, Math.min(...shares) - MARGIN), Math.min(1, Math.max(...shares) + MARGIN)] : [0, 1];
}

function changedCells(one, other) {
  let cells = 0;
  for (let at = 0; at < one.length; at += 4) {
    const change = Math.max(Math.abs(one[at] - other[at]), Math.abs(one[at + 1] - other[at + 1]), Math.abs(one[at + 2] - other[at + 2]));
    if (change > CHANGED_LEVEL) cells++;
  }
  return cells;
}
