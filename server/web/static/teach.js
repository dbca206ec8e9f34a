import "./forms.js"; // First, so that a chip is in its list by the time that the page is saved.
import { inTurn, isBusy, isSecondTap } from "./taps.js";

// Lights up the place in the sketch that the field in hand is about.
for (const event of ["focusin", "click"]) {
  document.addEventListener(event, ({ target }) => {
    const key = target.closest("form [data-field]")?.dataset.field ?? target.name;
    for (const place of document.querySelectorAll(".sketch [data-field]")) place.toggleAttribute("data-now", place.dataset.field === key);
  });
}

const savesPage = (chip) => JSON.parse(chip.form.dataset.savedBy).includes(chip.dataset.word);

// Runs before the chip is added to its list.
function guardChip(event) {
  const chip = event.target.closest("[data-saved-by] [data-chip]");
  if (!chip) return;
  if (savesPage(chip) && (isSecondTap(event, chip) || isBusy())) return event.stopImmediatePropagation();
  if (event.isTrusted && isBusy()) {
    // The page before is still being saved, so this tap is for the one that follows it.
    event.stopImmediatePropagation();
    const find = () => [...document.querySelectorAll("[data-saved-by] [data-chip]")].find((each) => each.dataset.chip === chip.dataset.chip);
    return inTurn(() => find()?.click());
  }
  // A card or a column is always tapped in whole, so the first tap replaces what was stored.
  const input = chip.closest(".chips").querySelector("input");
  const isUntouched = input.value === input.defaultValue && input.tapped !== chip.form.id;
  if (chip.dataset.chip && chip.form.dataset.savedBy !== "[]" && isUntouched) input.value = "";
  input.tapped = chip.form.id;
}
document.addEventListener("click", guardChip, { capture: true });

// An option that can only come last, such as a column's top, saves the page too.
document.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-saved-by] [data-word]");
  const isInList = () => chip.closest(".chips").querySelector("input").value.endsWith(chip.dataset.chip);
  if (chip && savesPage(chip) && isInList()) chip.form.querySelector(".primary").click();
});
