// On a phone, a tap far down the page often brings a new question at the top. This keeps it in sight.
const question = () => document.querySelector(".ask");
let atTap = null;

// Plus and minus are tapped in a run, so the page must hold still for them.
document.addEventListener("click", ({ target }) => (atTap = target.closest("[data-repeat], [data-tap]") ? null : question()?.textContent), true);

document.addEventListener("refreshed", () => {
  if (!atTap || question()?.textContent === atTap) return;
  atTap = null;
  if (question()?.getBoundingClientRect().top < 0) scrollTo(0, 0);
});
