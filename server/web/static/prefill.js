// Fills a form with the step that is being changed, or a set-up form with the last game's set-up.
import { isTick } from "./forms.js";

const { json, whole } = document.getElementById("prefill").dataset;
const given = JSON.parse(json);
const isItsForm = ({ dataset }) => (given.type ? JSON.parse(dataset.command ?? "{}").type === given.type : "start" in dataset);
const valueOf = (name) => name.replace(/\[\]$/, "").split(".").reduce((within, key) => within?.[key], given);

// A control marked `data-fresh`, such as who starts, is not taken from the last game.
for (const form of [...document.forms].filter(isItsForm)) {
  const controls = [...form.querySelectorAll("input[name], select[name]")];
  for (const control of controls.filter((each) => each.type !== "hidden" && (whole !== undefined || !("fresh" in each.dataset)))) {
    const value = valueOf(control.name);
    if (value === undefined || value === null || "json" in (control.options?.[0]?.dataset ?? {})) continue; // Such a list is drawn filled in.
    if (!isTick(control)) control.value = Array.isArray(value) ? (value.shift() ?? "") : value;
    else control.checked = control.hasAttribute("value") ? [value].flat().map(String).includes(control.value) : value;
  }
  // A set-up that is being changed keeps the fields that its form does not show.
  const shown = new Set(controls.map((control) => control.name.split(/[.[]/)[0]));
  if (whole !== undefined && !given.type) form.kept = Object.fromEntries(Object.entries(given).filter(([key]) => !shown.has(key)));
}
