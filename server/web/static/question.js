// On a phone, a tap far down the page often brings a new question at the top. This keeps it in sight, and the
// winner too.
import { question } from "./taps.js";

let atTap = null;
let wasOver = Boolean(document.querySelector(".finale"));

// Plus and minus are tapped in a run, so the page must hold still for them.
document.addEventListener("click", ({ target }) => (atTap = target.closest("[data-repeat], [data-tap]") ? null : question()), true);

document.addEventListener("refreshed", () => {
  const isOver = Boolean(document.querySelector(".finale"));
  const isNew = (isOver && !wasOver) || (atTap && question() !== atTap);
  wasOver = isOver;
  if (!isNew) return;
  atTap = null;
  if (document.querySelector(".finale, .ask")?.getBoundingClientRect().top < 0) scrollTo(0, 0);
});
