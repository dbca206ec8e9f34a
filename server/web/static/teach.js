// Lights up the place in the sketch that the field in hand is about.
for (const event of ["focusin", "click"]) {
  document.addEventListener(event, ({ target }) => {
    const key = target.closest("form [data-field]")?.dataset.field ?? target.name;
    for (const place of document.querySelectorAll(".sketch [data-field]")) place.toggleAttribute("data-now", place.dataset.field === key);
  });
}
