// "Save a picture": paints the ending that is on screen as a PNG. Its words and colours are read from the page.
const [WIDTH, MARGIN, PLACE_HEIGHT, AWARD_HEIGHT, BAND_TOP, BAND_HEIGHT] = [1200, 60, 108, 132, 140, 190];
const [PRIZE_SIZE, PHOTO_HEIGHT] = [96, 620];
const INNER = WIDTH - 2 * MARGIN;
const [SERIF, SANS] = ['Georgia, "Times New Roman", serif', "system-ui, sans-serif"];

const colour = (element, name) => getComputedStyle(element).getPropertyValue(name).trim();
const words = (element, selector) => element.querySelector(selector)?.textContent.trim() ?? "";

// Text that is too long for `room` is set smaller.
function write(pen, text, x, y, { size, fill, room, weight = 600, family = SANS, align = "left" }) {
  pen.font = `${weight} ${size}px ${family}`;
  pen.font = `${weight} ${size * Math.min(1, room / pen.measureText(text).width)}px ${family}`;
  Object.assign(pen, { fillStyle: fill, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
}

function block(pen, fill, ...rectangle) {
  pen.fillStyle = fill;
  pen.fillRect(...rectangle);
}

function paintPlace(pen, place, top) {
  const [middle, honour] = [top + 48, words(place, "small")];
  block(pen, colour(place, "--panel"), MARGIN, top, INNER, 96);
  block(pen, colour(place, "--team"), MARGIN, top, 120, 96);
  write(pen, words(place, ".placing"), MARGIN + 60, middle, { size: 40, fill: colour(place, "--on-team"), room: 104, align: "center" });
  write(pen, words(place, ".name"), MARGIN + 150, middle - (honour ? 16 : 0), { size: 44, fill: colour(place, "--ink"), room: 620 });
  write(pen, honour, MARGIN + 150, middle + 26, { size: 26, weight: 400, fill: colour(place, "--good"), room: 620 });
  write(pen, words(place, ".result"), WIDTH - MARGIN - 30, middle, { size: 58, fill: colour(place, "--ink"), room: 250, align: "right" });
}

function paintAward(pen, award, left, top) {
  const room = INNER / 2 - 50;
  block(pen, colour(award, "--team"), left, top, 8, 108);
  write(pen, words(award, ".award"), left + 28, top + 16, { size: 28, fill: colour(award, "--gold"), room });
  write(pen, words(award, "strong"), left + 28, top + 54, { size: 36, fill: colour(award, "--ink"), room });
  write(pen, words(award, "small"), left + 28, top + 92, { size: 26, weight: 400, fill: colour(award, "--muted"), room });
}

async function picture(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

// A canvas cannot draw a <use>, so its symbol becomes a picture of its own, in the colours that it has on the page.
async function drawingOf(use) {
  const [file, id] = use.getAttribute("href").split("#");
  const symbol = new DOMParser().parseFromString(await (await fetch(file)).text(), "image/svg+xml").getElementById(id);
  const style = getComputedStyle(use);
  const inherited = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "color"].map((name) => `${name}="${style.getPropertyValue(name)}"`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${PRIZE_SIZE}" height="${PRIZE_SIZE}" viewBox="-2 -2 36 36" ${inherited.join(" ")}>${symbol.innerHTML}</svg>`;
  return picture(`data:image/svg+xml,${encodeURIComponent(svg)}`);
}

function paintRow(pen, drawings, top) {
  const size = Math.min(PRIZE_SIZE, INNER / drawings.length);
  drawings.forEach((drawing, index) => pen.drawImage(drawing, (WIDTH - drawings.length * size) / 2 + index * size, top, size, size));
}

function paintPhoto(pen, photo, top) {
  const scale = Math.min(INNER / photo.width, PHOTO_HEIGHT / photo.height);
  pen.drawImage(photo, (WIDTH - photo.width * scale) / 2, top + (PHOTO_HEIGHT - photo.height * scale) / 2, photo.width * scale, photo.height * scale);
}

async function paint(finale, { title, date, photo }) {
  const drawings = await Promise.all([...finale.querySelectorAll(".prizes use")].map(drawingOf));
  // Old pictures make room for new ones, so this one may be gone by now.
  const bestPhoto = photo && (await picture(photo).catch(() => null));
  const [band, places, awards] = [finale.firstElementChild, finale.querySelectorAll(".podium li"), finale.querySelectorAll(".awards li")];
  const prizesTop = BAND_TOP + BAND_HEIGHT + 30;
  const photoTop = prizesTop + (drawings.length ? PRIZE_SIZE + 30 : 0);
  const placesTop = photoTop + (bestPhoto ? PHOTO_HEIGHT + 30 : 0);
  const awardsTop = placesTop + places.length * PLACE_HEIGHT + 30;
  const height = awardsTop + Math.ceil(awards.length / 2) * AWARD_HEIGHT + 90;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const [gold, muted] = [colour(finale, "--gold"), colour(finale, "--muted")];
  block(pen, colour(finale, "--bg"), 0, 0, WIDTH, height);
  write(pen, title, MARGIN, 76, { size: 56, family: SERIF, fill: gold, room: 660 });
  write(pen, date, WIDTH - MARGIN, 80, { size: 30, weight: 400, fill: muted, room: 380, align: "right" });
  block(pen, colour(band, "--team"), 0, BAND_TOP, WIDTH, BAND_HEIGHT);
  write(pen, words(band, "h2"), WIDTH / 2, BAND_TOP + BAND_HEIGHT / 2, { size: 76, family: SERIF, fill: colour(band, "--on-team"), room: INNER, align: "center" });
  paintRow(pen, drawings, prizesTop);
  if (bestPhoto) paintPhoto(pen, bestPhoto, photoTop);
  places.forEach((place, index) => paintPlace(pen, place, placesTop + index * PLACE_HEIGHT));
  awards.forEach((award, index) => paintAward(pen, award, MARGIN + (index % 2) * (INNER / 2), awardsTop + Math.floor(index / 2) * AWARD_HEIGHT));
  write(pen, "Swampside", WIDTH / 2, height - 50, { size: 30, family: SERIF, fill: muted, room: INNER, align: "center" });
  return canvas;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-souvenir]");
  if (!button) return;
  const canvas = await paint(button.closest(".finale"), button.dataset);
  canvas.toBlob((png) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(png), download: button.dataset.souvenir });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
});
