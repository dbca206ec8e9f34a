// The set-up page: asks the server what it suggests for the typed names, and fills in a suggestion that is tapped.
import { inTurn } from "/static/actions.js";
import { page, show } from "/static/page.js";

const form = () => page.querySelector("form[data-start]");

function askForSuggestions() {
  const query = new URLSearchParams(location.search);
  for (const field of form().querySelectorAll("[data-in-query]:not([type=radio]), [data-in-query]:checked")) {
    if (field.value) query.set(field.dataset.inQuery, field.value);
    else query.delete(field.dataset.inQuery);
  }
  if (`${query}` !== location.search.slice(1)) inTurn(() => show(`?${query}`, { remember: false }));
}

page.addEventListener("change", ({ target }) => target.dataset.inQuery && askForSuggestions());

page.addEventListener("click", ({ target }) => {
  const suggestion = target.closest("[data-suggested]");
  if (!suggestion) return;
  const { seat, head_start, second_throw } = JSON.parse(suggestion.dataset.suggested);
  form().elements[`players.${seat}.head_start`].value = head_start;
  form().elements[`players.${seat}.second_throw`].checked = second_throw;
});

// The player who was to start may no longer be at the table.
document.addEventListener("refreshed", () => {
  if (!form().querySelector("[name=first]:checked")) form().querySelector("[name=first]").checked = true;
});
