// Forms as JSON, and the small controls inside them.

// "a.b" nests, "a.0" makes a list, and "a[]" adds to one. Blank fields are left out.
export function formJson(form, submitter) {
  const result = {};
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
  return Object.fromEntries(given.map((control) => [control.name, control.value.trim() || blank(control)]));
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
  return ["number", "range"].includes(control.type) ? Number(control.value) : control.value;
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

function fill(button) {
  const field = button.closest(".field");
  const pill = [...field.querySelectorAll("[type=radio]")].find((each) => each.value === button.dataset.fill);
  if (pill) pill.checked = true;
  else field.querySelector("input").value = button.dataset.fill;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button);
  else if (button?.dataset.chip !== undefined) addChip(button);
  else if (button?.dataset.fill) fill(button);
});
