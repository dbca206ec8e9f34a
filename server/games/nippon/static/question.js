// On a phone, a tap far down the page often brings a new question at the top. This keeps it in sight.
const question = () => document.querySelector("#question .ask");
let atTap = null;

document.addEventListener("click", () => (atTap = question()?.textContent), true);

document.addEventListener("refreshed", () => {
  if (!atTap || question()?.textContent === atTap) return;
  atTap = null;
  if (question()?.getBoundingClientRect().top < 0) scrollTo(0, 0);
});
