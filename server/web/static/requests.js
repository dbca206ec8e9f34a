// Sends what the player asked for, and deals with the answer.
import { printedValues } from "./forms.js";
import { ask, confirmed, tellReply, text } from "./messages.js";
import { page, refresh, showOffline, timeLimit } from "./page.js";

const ownSteps = new Map();

export const revision = () => Number(page.dataset.revision);

// A tap that waited behind this screen's own steps has seen those, and no other screen's.
export function revisionAfterOwnSteps(seen) {
  while (ownSteps.get(seen) > seen) seen = ownSteps.get(seen);
  return seen;
}

// crypto.randomUUID exists only on HTTPS.
export function newId() {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Only a body with an id is tried again, since the server applies that once.
export async function send(path, body) {
  const isFile = body instanceof Blob;
  const request = { method: "POST", headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" } };
  request.body = isFile ? body : JSON.stringify(body);
  for (let tries = body.id ? 3 : 1; tries > 0; tries--) {
    try {
      const response = await fetch(path, { ...request, signal: timeLimit(body.id ? 5 : 600) });
      if (response.status === 401) location.assign("/join");
      return { ok: response.ok, ...(await response.json()) };
    } catch {
      showOffline(true);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
  return { ok: false, message: text("no-answer") };
}

export async function post(path, body) {
  const reply = await send(path, body);
  if (reply.can_overrule && !body.overrule) {
    return (await confirmed(reply.message, text("overrule"))) ? post(path, { ...body, overrule: true }) : reply;
  }
  tellReply(reply);
  return reply;
}

export async function play(command, seen = revision()) {
  const path = `/api/games/${page.dataset.game}/commands`;
  const step = async (each) => {
    const reply = await send(path, { id: newId(), seen, command: each });
    if (reply.ok) ownSteps.set(seen, (seen = reply.revision));
    return reply;
  };
  const reply = await step(command);
  if (reply.code === "ask") {
    const answered = await askForValues(reply.form, step);
    return answered ? play(command, seen) : reply;
  }
  if (reply.code === "misfit") return { ...reply, go: `/games/${page.dataset.game}/amend/${draftToken(reply.amend)}` };
  if (reply.can_overrule) {
    return (await confirmed(reply.message, text("overrule"))) ? play({ ...command, overrule: true }, seen) : reply;
  }
  tellReply(reply);
  if (reply.code === "stale") await refresh();
  return reply;
}

// On a page that takes a past step, a command joins the draft of a mend. See server/web/routes/amend.py.
export async function propose(command) {
  const step = async (each) => {
    const reply = await send(`/api${page.dataset.entry || location.pathname}`, { command: each });
    if (!reply.same_page) return reply;
    if (page.dataset.entry) page.dataset.entry = reply.go;
    else history.replaceState(null, "", reply.go + location.search);
    return { ok: true };
  };
  const reply = await step(command);
  if (reply.code === "ask") return (await askForValues(reply.form, step)) ? propose(command) : reply;
  if (reply.can_overrule) return (await confirmed(reply.message, text("overrule"))) ? propose({ ...command, overrule: true }) : reply;
  tellReply(reply);
  return reply;
}

function askForValues(html, step) {
  return ask(html, async (form, submitter) => {
    const values = printedValues(form, submitter, { changedOnly: false });
    const isLeftOut = (field) => (values[field.dataset.field] ?? "") === "";
    if ([...form.querySelectorAll("[data-field]")].some(isLeftOut)) return text("answer-each");
    const learnt = await step({ type: "learn", values });
    return learnt.ok || learnt.code === "stale" ? null : learnt.message;
  });
}

// As server/play/amend_draft.py reads it.
function draftToken(amend) {
  const bytes = new TextEncoder().encode(JSON.stringify(amend));
  return btoa(String.fromCharCode(...bytes)).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}
