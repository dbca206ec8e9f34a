// Turns taps, forms and keys into requests, by the data attributes that docs/architecture.md lists.
import { formJson, formQuery, isChanged, printedValues } from "./forms.js";
import { confirmed, dialog, tell } from "./messages.js";
import { page, refresh, show } from "./page.js";
import { newId, play, post } from "./requests.js";

const KEPT_IN_QUERY = ["me", "tab"];
const root = document.documentElement;
let queue = Promise.resolve();
let pending = 0;
let acting = 0;
let lastTouch = { time: -Infinity, x: 0, y: 0 };
let touching = false;

// Runs tasks in order. The root's data-busy says that the screen has yet to show their result.
export function inTurn(task) {
  pending++;
  root.dataset.busy = "";
  queue = queue.then(task).catch(reportError).then((leaving) => {
    if (--pending === 0 && leaving !== "leaving") delete root.dataset.busy;
  });
}

export async function follow(reply, query = location.search) {
  if (!reply.go) return show(query || "?", { remember: false });
  location.assign(reply.go);
  return "leaving";
}

function act(element, fields = {}) {
  const asked = { ...element.dataset };
  const label = element.textContent.trim();
  if (acting && !("repeat" in asked)) return;
  // A tap answers the page that was on screen, except for plus and minus, which may be tapped in a run.
  const seen = "repeat" in asked && acting ? undefined : Number(page.dataset.revision);
  acting++;
  inTurn(async () => {
    try {
      if (asked.confirm && !(await confirmed(asked.confirm, label))) return;
      const reply = await request(asked, fields, seen);
      if (reply.ok && element.nodeName === "FORM" && !reply.go) element.reset();
      return await follow(reply, reply.ok ? queryAfter(asked) : location.search);
    } finally {
      acting--;
    }
  });
}

function request(asked, fields, seen) {
  if (asked.command) return play({ ...JSON.parse(asked.command), ...fields }, seen);
  if (asked.start) return post("/api/games", { id: newId(), kind: asked.start, setup: fields });
  return post(asked.post, { ...("once" in asked && { id: newId() }), ...JSON.parse(asked.body ?? "{}"), ...fields });
}

function queryAfter(asked) {
  if (asked.then !== undefined) return asked.then;
  if ("stay" in asked || !asked.command) return location.search;
  return `?${new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => KEPT_IN_QUERY.includes(key)))}`;
}

// The second tap of a double tap would land on whatever the first one brought up.
function isSecondTap(event) {
  if (event.detail > 1) return true;
  if (!touching || event.detail === 0) return false;
  const before = lastTouch;
  lastTouch = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  return event.timeStamp - before.time < 300 && Math.hypot(event.clientX - before.x, event.clientY - before.y) < 24;
}

function showForm(form, submitter) {
  const query = formQuery(form, submitter);
  for (const [key, value] of new URLSearchParams(location.search)) {
    if (KEPT_IN_QUERY.includes(key) && !form.elements[key]) query.set(key, value);
  }
  inTurn(() => show(`?${query}`, { remember: false }));
}

function openView(link) {
  const query = link.getAttribute("href");
  const unsaved = "guard" in link.dataset && [...page.querySelectorAll("[data-values] [name]")].some(isChanged);
  inTurn(async () => {
    if (!unsaved || (await confirmed("Your changes here are not saved.", "Leave without saving"))) await show(query);
  });
}

document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, a, [role=button]");
  for (const menu of page.querySelectorAll(".menu[open]")) if (target || !menu.contains(event.target)) menu.open = false;
  if (!target || !page.contains(target)) return;
  const { command, post: path, view, repeat } = target.dataset;
  const submits = target.type === "submit" && target.form;
  if (!command && !path && view === undefined && !submits) return;
  const repeats = repeat !== undefined || target.dataset.key;
  if (!repeats && isSecondTap(event)) return event.preventDefault();
  if (view !== undefined) openView(target);
  else if (command || path) act(target);
  else return;
  event.preventDefault();
});

page.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if ("view" in form.dataset) return showForm(form, event.submitter);
  if (!("values" in form.dataset)) return act(form, formJson(form, event.submitter));
  const values = printedValues(form, null, { changedOnly: true });
  if (Object.keys(values).length) act(form, { values });
  else tell("Nothing was changed.");
});

page.addEventListener("change", ({ target }) => {
  if (target.form && "view" in target.form.dataset) showForm(target.form);
  if (target.form && "onChange" in target.form.dataset) target.form.requestSubmit();
  if (!target.dataset.upload || !target.files.length) return;
  const [file, path] = [target.files[0], target.dataset.upload];
  tell("Reading the file…");
  inTurn(async () => {
    const reply = await post(path, file);
    target.value = "";
    return follow(reply);
  });
});

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea") || event.altKey) return;
  if (event.key === "Escape") page.querySelector(".menu[open]")?.removeAttribute("open");
  const shortcut = [...page.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  const pressed = ["Enter", " "].includes(event.key) && event.target.matches("[role=button]") ? event.target : shortcut;
  if (!pressed || pressed.disabled) return;
  event.preventDefault();
  pressed.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
});

addEventListener("pageshow", (event) => event.persisted && inTurn(refresh));
