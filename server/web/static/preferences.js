// This device's switches. One that is off sets data-no-<name> on the root, for the style sheets.
const OFF_AT_FIRST = ["calls"];
const chosen = new Map();

export function isOn(name) {
  return chosen.get(name) ?? stored(name) ?? !OFF_AT_FIRST.includes(name);
}

export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Private browsing: the choice lasts as long as the page.
  }
}

function showAll() {
  for (const box of document.querySelectorAll("[data-preference]")) {
    box.checked = isOn(box.dataset.preference);
    document.documentElement.toggleAttribute(`data-no-${box.dataset.preference}`, !box.checked);
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.preference) return;
  chosen.set(target.dataset.preference, target.checked);
  showAll();
  store(target.dataset.preference, target.checked);
});
document.addEventListener("refreshed", showAll);
showAll();
