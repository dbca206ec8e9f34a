// What has been typed or ticked and not yet saved. It outlasts refreshes, and is dropped only after a question.
import { isChanged, isTick, reset } from "./forms.js";

const page = document.getElementById("page");
const putAside = new Map();
const sent = new WeakMap();
const waiting = new WeakMap();
const halfTyped = new WeakSet();

const stateOf = (control) => (isTick(control) ? control.checked : control.value);
const isDraft = (control) => isChanged(control) && sent.get(control) !== stateOf(control);

// The fields whose changes only a Save would keep.
export function unsaved(except) {
  const saves = (form) => form !== except && form.matches("[data-command], [data-post]");
  return [...fieldsOf(page).values()].filter((control) => saves(control.form) && isDraft(control));
}

export function missingFrom(fresh, controls) {
  const staying = fieldsOf(fresh);
  return [...fieldsOf(page)].filter(([key, control]) => controls.includes(control) && !staying.has(key)).map(([, control]) => control);
}

// Whether a field is ahead of the server, so that a refresh must leave its value alone.
export function isAhead(control) {
  return halfTyped.has(control) || waiting.get(control.form) > 0;
}

// Returns what to call once the form's turn has come.
export function awaitTurn(form) {
  let counted = true;
  waiting.set(form, (waiting.get(form) ?? 0) + 1);
  return () => {
    if (counted) waiting.set(form, waiting.get(form) - 1);
    counted = false;
  };
}

// Returns what to call with the outcome. Fields that were saved, and not changed since, then show what the server has.
export function sending(form) {
  const states = [...form.querySelectorAll("input, select, textarea")].map((control) => [control, stateOf(control)]);
  return async (saved, showing) => {
    for (const [control, state] of saved ? states : []) sent.set(control, state);
    await showing();
    for (const [control, state] of saved ? states : []) {
      sent.delete(control);
      if (stateOf(control) === state && !(waiting.get(form) > 0)) reset(control);
    }
  };
}

// A field that `update` takes off the page gets its value back if it returns.
export function keepingDrafts(update) {
  const before = fieldsOf(page);
  const worthKeeping = ([, control]) => ("view" in control.form.dataset ? stateOf(control) : isDraft(control));
  const drafts = [...before].filter(worthKeeping).map(([key, control]) => [key, stateOf(control)]);
  update();
  const after = fieldsOf(page);
  for (const [key, state] of drafts) if (after.get(key) !== before.get(key)) putAside.set(key, state);
  for (const [key, state] of putAside) {
    if (!after.has(key)) continue;
    putAside.delete(key);
    restore(after.get(key), state);
  }
}

function restore(control, state) {
  const isView = "view" in control.form.dataset;
  if (stateOf(control) === state || (isView && new URLSearchParams(location.search).has(control.name))) return;
  control[isTick(control) ? "checked" : "value"] = state;
  if (isView) control.dispatchEvent(new Event("change", { bubbles: true }));
}

// By a key that is the same for the same field in the next drawing of the page.
function fieldsOf(root) {
  const fields = new Map();
  for (const form of root.querySelectorAll("form")) {
    const owner = form.getAttribute("id") ?? form.dataset.command ?? form.dataset.post ?? form.dataset.start;
    for (const control of form.querySelectorAll("input[name]:not([type=hidden], [type=file]), select[name], textarea[name]")) {
      let key = `${owner} ${control.name} ${isTick(control) ? control.value : ""}`;
      while (fields.has(key)) key += "+";
      if (control.form) fields.set(key, control);
    }
  }
  return fields;
}

page.addEventListener("input", ({ target }) => target.matches("input:focus, textarea:focus") && halfTyped.add(target));
for (const ending of ["change", "focusout"]) page.addEventListener(ending, ({ target }) => halfTyped.delete(target), true);
