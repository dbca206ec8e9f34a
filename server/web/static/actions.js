// Turns taps, forms and keys into requests, by the data attributes that docs/adding-a-game.md lists.
import { awaitTurn, missingFrom, sending, unsaved } from "./drafts.js";
import { formJson, formQuery, printedValues, reset } from "./forms.js";
import { confirmed, isAsking, tell, text } from "./messages.js";
import { isLeaving, leave, page, preview, refresh, show } from "./page.js";
import { shrunk } from "./photos.js";
import { newId, play, post, propose, revision, revisionAfterOwnSteps } from "./requests.js";
import { chooseScreenFor } from "./screen_for.js";
import { inTurn, isBusy, isSecondTap, repeats, requestOf, tap } from "./taps.js";

export { inTurn };

const KEPT_IN_QUERY = ["me", "tab"];
const MOST_TRIES = 6;

export async function follow(reply, query = location.search) {
  if (reply.go) leave(reply.go);
  else await show(query || "?", { remember: false });
}

function act(element, fields = {}, button = element) {
  const isForm = element.nodeName === "FORM";
  const [label, seen] = [button.textContent.trim(), revision()];
  const begin = isForm ? awaitTurn(element) : () => {};
  const finish = isForm ? sending(element) : (saved, showing) => showing();
  const run = async (control, findAgain) => {
    begin();
    const asked = { ...control.dataset };
    if (!(await mayShow(queryAfter(asked), control))) return;
    if (asked.confirm && !(await confirmed(asked.confirm, label))) return;
    const reply = await send(control, findAgain, fields, seen);
    // Going back must not offer the same change again.
    if (reply.ok && asked.go) return leave(asked.go, { remember: false });
    if (reply.ok && !reply.message && isForm && ("stay" in asked || "values" in asked)) tell(text("saved"));
    await finish(reply.ok && !reply.go, () => follow(reply, reply.ok ? queryAfter(asked) : location.search));
  };
  tap(element, run, button).then(begin);
}

function send(control, findAgain, fields, seen) {
  const asked = control.dataset;
  if ("entry" in page.dataset && !asked.post) return propose({ ...JSON.parse(asked.command ?? "{}"), ...fields });
  return asked.command ? command(control, findAgain, fields, seen) : request(asked, fields);
}

// A tap answers the game as it was on screen. One of a run counts even if another screen got in first.
async function command(control, findAgain, fields, seen) {
  const wanted = () => ({ ...JSON.parse(control.dataset.command), ...fields });
  // What Undo takes back depends on who moved last.
  if (!repeats(control) || ["undo", "redo"].includes(wanted().type)) return play(wanted(), revisionAfterOwnSteps(seen));
  const [request, whole] = [requestOf(control), wanted()];
  for (let tries = 1; ; tries++) {
    const reply = await play(whole, revision());
    const now = reply.code === "stale" && tries < MOST_TRIES && findAgain();
    if (!now || requestOf(now) !== request) return reply;
    tell("");
  }
}

function request(asked, fields) {
  if (asked.start) return post("/api/games", { id: newId(), kind: asked.start, setup: fields });
  return post(asked.post, { ...("once" in asked && { id: newId() }), ...JSON.parse(asked.body ?? "{}"), ...fields });
}

function queryAfter(asked) {
  if (asked.then !== undefined) return asked.then;
  if ("stay" in asked || !asked.command) return location.search;
  return `?${new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => KEPT_IN_QUERY.includes(key)))}`;
}

async function mayShow(query, formBeingSaved) {
  const drafts = unsaved(formBeingSaved);
  if (!drafts.length || (query || "?") === (location.search || "?")) return true;
  const fresh = await preview(query || "?");
  return mayDrop(fresh ? missingFrom(fresh, drafts) : drafts);
}

async function mayDrop(drafts) {
  if (drafts.length && !(await confirmed(text("unsaved"), text("discard")))) return false;
  drafts.forEach(reset);
  return true;
}

// The fields are read at the form's turn, so one request carries every change that was made while it waited.
function showForm(form, submitter) {
  const begin = awaitTurn(form);
  inTurn(async () => {
    begin();
    const query = formQuery(form, submitter);
    for (const [key, value] of new URLSearchParams(location.search)) {
      if (KEPT_IN_QUERY.includes(key) && !form.elements[key]) query.set(key, value);
    }
    if (`?${query}` !== location.search && (await mayShow(`?${query}`))) await show(`?${query}`, { remember: false });
  });
}

async function openView(link) {
  const query = link.getAttribute("href");
  if (!(await mayShow(query))) return;
  chooseScreenFor(query);
  await show(query, { remember: !repeats(link) || !location.search });
}

function submit(form, submitter) {
  if ("view" in form.dataset) return showForm(form, submitter);
  if (!("values" in form.dataset)) return act(form, formJson(form, submitter), submitter ?? form);
  const values = printedValues(form, submitter, { changedOnly: form.dataset.values !== "all" });
  if (Object.keys(values).length) act(form, { values }, submitter ?? form);
  else tell(text("unchanged"));
}

// Leaving would lose the taps that still wait, and the drafts.
function leavesWork(link, event) {
  const opensHere = link.matches("a[href]:not([download], [target], [href^='#'])") && !(event.ctrlKey || event.metaKey || event.shiftKey);
  return opensHere && !isLeaving() && (isBusy() || unsaved().length > 0);
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, a, [role=button]");
  for (const menu of page.querySelectorAll(".menu[open]")) if (target || !menu.contains(event.target)) menu.open = false;
  if (!target || !page.contains(target)) return;
  const [isView, isRequest] = ["view" in target.dataset, Boolean(requestOf(target))];
  const submitted = target.type === "submit" && target.form;
  if (isView || isRequest || submitted) {
    if (isSecondTap(event, isView || isRequest ? target : submitted)) return event.preventDefault();
    if (isView) tap(target, openView);
    else if (isRequest) act(target);
    else return;
  } else if (leavesWork(target, event)) {
    const address = target.getAttribute("href");
    inTurn(async () => (await mayDrop(unsaved())) && leave(address));
  } else return;
  event.preventDefault();
});

page.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target, event.submitter);
});

page.addEventListener("change", ({ target }) => {
  const form = target.form;
  if (form && "view" in form.dataset) showForm(form);
  if (form && "onChange" in form.dataset && form.reportValidity()) submit(form);
  if (!target.dataset.upload || !target.files.length) return;
  const [file, path] = [target.files[0], target.dataset.upload];
  tell(text("reading-file"), { passing: true });
  inTurn(async () => {
    const reply = await post(path, target.accept.startsWith("image/") ? await shrunk(file) : file);
    target.value = "";
    return follow(reply);
  });
});

document.addEventListener("keydown", (event) => {
  if (isAsking() || event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea") || event.altKey) return;
  if (event.key === "Escape") page.querySelector(".menu[open]")?.removeAttribute("open");
  const shortcut = [...page.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  const pressed = ["Enter", " "].includes(event.key) && event.target.matches("[role=button]") ? event.target : shortcut;
  if (!pressed || pressed.disabled) return;
  event.preventDefault();
  if (!event.repeat || !isBusy() && repeats(pressed)) pressed.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
});

addEventListener("beforeunload", (event) => {
  if (!isLeaving() && unsaved().length) event.preventDefault();
});
addEventListener("pageshow", (event) => event.persisted && inTurn(refresh));
