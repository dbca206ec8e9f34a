// The marks on a calibration picture: a tap adds or names one, and a drag moves one under a loupe.
import { follow, inTurn } from "./actions.js";
import { page } from "./page.js";
import { post } from "./requests.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_AFTER_PX = 6;
const LOUPE_ZOOM = 3;
let drag = null;
let endedDrag = false;

function pointOf(event, surface) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM().inverse());
}

function positionOf(element) {
  const { e: x, f: y } = element.transform.baseVal.consolidate().matrix;
  return { x, y };
}

function place(element, { x, y }) {
  element.setAttribute("transform", `translate(${x} ${y})`);
}

function send(surface, action, { x, y }, fields = {}) {
  const path = `${surface.dataset.marks}/${action}`;
  inTurn(async () => follow(await post(path, { x, y, ...fields })));
}

// The finger hides the mark, so the loupe shows it on the other side of the picture.
function magnify(surface, spot) {
  const [loupe, shown] = [document.getElementById("loupe"), surface.viewBox.baseVal];
  loupe.classList.add("shown");
  loupe.classList.toggle("right", spot.x < shown.x + shown.width / 2);
  const side = loupe.getBoundingClientRect().width / surface.getScreenCTM().a / LOUPE_ZOOM;
  loupe.setAttribute("viewBox", `${spot.x - side / 2} ${spot.y - side / 2} ${side} ${side}`);
  place(loupe.querySelector(".mark"), spot);
}

function endDrag(event) {
  const ended = drag;
  drag = null;
  if (!ended?.to) return;
  document.getElementById("loupe")?.classList.remove("shown");
  if (event.type === "pointercancel") return place(ended.mark, ended.from);
  endedDrag = true;
  send(ended.surface, "move", ended.to, { mark: Number(ended.mark.dataset.mark) });
}

page.addEventListener("pointerdown", (event) => {
  const mark = event.target.closest("[data-marks] [data-mark]");
  endedDrag = false;
  if (!mark || !event.isPrimary) return;
  const surface = mark.closest("[data-marks]");
  drag = { surface, mark, from: positionOf(mark), grabbed: pointOf(event, surface) };
  mark.setPointerCapture(event.pointerId);
});

page.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const point = pointOf(event, drag.surface);
  const [across, down] = [point.x - drag.grabbed.x, point.y - drag.grabbed.y];
  if (!drag.to && Math.hypot(across, down) * drag.surface.getScreenCTM().a < DRAG_AFTER_PX) return;
  drag.to = { x: drag.from.x + across, y: drag.from.y + down };
  place(drag.mark, drag.to);
  magnify(drag.surface, drag.to);
});

page.addEventListener("pointerup", endDrag);
page.addEventListener("pointercancel", endDrag);
// Browsers ignore touch-action on the parts of an SVG. This way the page still scrolls from anywhere but a mark.
page.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

page.addEventListener("click", (event) => {
  const surface = event.target.closest("[data-marks]");
  if (surface && !endedDrag && event.detail <= 1) send(surface, "tap", pointOf(event, surface));
});

// By keyboard: the arrows move a sight, finely with Shift, and Enter taps.
page.addEventListener("keydown", (event) => {
  const surface = event.target.closest("[data-marks]");
  if (!surface || !(event.key in ARROWS || event.key === "Enter")) return;
  event.preventDefault();
  const sight = surface.querySelector(".sight");
  const [{ x, y }, [across, down], stride] = [positionOf(sight), ARROWS[event.key] ?? [0, 0], event.shiftKey ? 3 : 15];
  place(sight, { x: x + across * stride, y: y + down * stride });
  if (event.key === "Enter") send(surface, "tap", { x, y });
});
