import "./forms.js"; // First, so that a chip is in its list by the time that the page is saved.

// Lights up the place in the sketch that the field in hand is about.
for (const event of ["focusin", "click"]) {
  document.addEventListener(event, ({ target }) => {
    const key = target.closest("form [data-field]")?.dataset.field ?? target.name;
    for (const place of document.querySelectorAll(".sketch [data-field]")) place.toggleAttribute("data-now", place.dataset.field === key);
  });
}

// An option that can only come last, such as a column's top, saves the page too.
document.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-saved-by] [data-word]");
  const isInList = () => chip.closest(".chips").querySelector("input").value.endsWith(chip.dataset.chip);
  if (chip && JSON.parse(chip.form.dataset.savedBy).includes(chip.dataset.word) && isInList()) chip.form.querySelector(".primary").click();
});
