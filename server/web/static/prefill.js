// Fills the set-up form with the set-up that is being changed.
import { isTick } from "./forms.js";

const form = document.querySelector("form[data-start]");
const setup = JSON.parse(document.getElementById("old-setup").dataset.json);
const valueOf = (name) => name.replace(/\[\]$/, "").split(".").reduce((within, key) => within?.[key], setup);

for (const control of form.querySelectorAll("input[name]:not([type=hidden]), select[name]")) {
  const value = valueOf(control.name);
  if (value === undefined || value === null) continue;
  if (!isTick(control)) control.value = Array.isArray(value) ? (value.shift() ?? "") : value;
  else control.checked = control.hasAttribute("value") ? [value].flat().map(String).includes(control.value) : value;
}
