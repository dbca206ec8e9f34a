// Forms as JSON, and the small controls inside them.
import "./picture_strip.js";

// "a.b" nests, "a.0" makes a list, and "a[]" adds to one. Blank fields are left out.
export function formJson(form, submitter) {
  const result = { ...form.kept };
  for (const control of controls(form, submitter)) {
    const isFlag = control.type === "checkbox" && !control.hasAttribute("value");
    if (isFlag) put(result, control.name, control.checked);
    else if (isChosen(control) && control.value.trim() !== "") put(result, control.name, typed(control));
  }
  return withoutGaps(result);
}

// Printed values, by their whole keys.
export function printedValues(form, submitter, { changedOnly }) {
  const given = controls(form, submitter).filter((control) => isChosen(control) && (!changedOnly || isChanged(control)));
  const blank = (control) => (control.dataset.blank && !changedOnly ? [] : "");
  return Object.fromEntries(given.map((control) => [control.name, inStoredWords(control) || blank(control)]));
}

// Options are tapped or typed in the page's language, and the server knows them by their data-word.
function inStoredWords(control) {
  const labels = [...(control.closest(".field, .chips")?.querySelectorAll("[data-word]") ?? [])];
  if (control.type !== "text" || !labels.length) return control.value.trim();
  const wordFor = (part) => labels.find((label) => label.textContent.toLowerCase() === part.trim().toLowerCase())?.dataset.word ?? part;
  return control.value.split(/([,;])/).map(wordFor).join("").trim();
}

export function formQuery(form, submitter) {
  const query = new URLSearchParams();
  for (const control of controls(form, submitter)) {
    if (isChosen(control) && control.value !== "") query.append(control.name, control.value);
  }
  return query;
}

export function isTick(control) {
  return ["checkbox", "radio"].includes(control.type);
}

// What the server drew the field with.
export function served(control) {
  if (control.nodeName !== "SELECT") return isTick(control) ? control.defaultChecked : control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
}

export function isChanged(control) {
  return (isTick(control) ? control.checked : control.value) !== served(control);
}

export function reset(control) {
  if (control.type !== "file") control[isTick(control) ? "checked" : "value"] = served(control);
}

function controls(form, submitter) {
  return [...form.elements].filter((each) => each.name && !each.disabled && (each.nodeName !== "BUTTON" || each === submitter));
}

function isChosen(control) {
  return !isTick(control) || control.checked;
}

function typed(control) {
  const json = (control.selectedOptions?.[0] ?? control).dataset.json ?? control.dataset.json;
  if (json !== undefined) return JSON.parse(json || control.value);
  if (["number", "range"].includes(control.type)) return Number(control.value);
  // What is no number goes as it was typed, for the server to refuse by name.
  const number = control.inputMode === "decimal" ? Number(control.value.replace(",", ".")) : NaN;
  return Number.isFinite(number) ? number : control.value;
}

function put(target, name, value) {
  const keys = name.replace(/\[\]$/, "").split(".");
  const last = keys.pop();
  keys.forEach((key, index) => (target = target[key] ??= /^\d+$/.test(keys[index + 1] ?? last) ? [] : {}));
  if (name.endsWith("[]")) (target[last] ??= []).push(value);
  else target[last] = value;
}

function withoutGaps(value) {
  if (Array.isArray(value)) return value.filter(() => true).map(withoutGaps);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutGaps(inner)]));
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const next = Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Number(input.max || Infinity), Math.max(Number(input.min || -Infinity), next));
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function addChip(button) {
  const group = button.closest("[data-chips]");
  const input = group.querySelector("input");
  const chips = input.value.split(",").map((chip) => chip.trim()).filter(Boolean);
  const chip = button.dataset.chip;
  if (!chip) chips.pop();
  else if (group.dataset.chips === "once" && chips.includes(chip)) chips.splice(chips.indexOf(chip), 1);
  else chips.push(chip);
  input.value = chips.join(", ");
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function fill(field, value) {
  const pill = [...field.querySelectorAll("[type=radio]")].find((each) => each.value === value);
  if (pill) pill.checked = true;
  else field.querySelector("input, select").value = value;
}

// What the player has already answered stays.
function fillSuggestions(form) {
  for (const field of form.querySelectorAll("[data-suggestion]")) {
    const isAnswered = [...field.querySelectorAll("input, select")].some((each) => isChosen(each) && each.value.trim());
    if (!isAnswered) fill(field, field.dataset.suggestion);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button);
  else if (button?.dataset.chip !== undefined) addChip(button);
  else if (button?.dataset.fill) fill(button.closest(".field"), button.dataset.fill);
  else if (button?.matches("[data-fill-suggestions]")) fillSuggestions(button.form);
});

// In an English browser, a number field drops a typed comma, and 2,5 becomes 25. In a large number it groups thousands.
document.addEventListener("beforeinput", (event) => {
  const { type, max } = event.target;
  if (type !== "number" || !event.data?.includes(",") || Number(max) >= 1000) return;
  event.preventDefault();
  document.execCommand("insertText", false, event.data.replace(/,/g, "."));
});
