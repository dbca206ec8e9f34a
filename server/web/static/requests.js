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

export function post(path, body) {
  return exchange((each) => send(path, each), body);
}

export async function play(command, seen = revision()) {
  const reply = await exchange(async (each) => {
    const answer = await send(`/api/games/${page.dataset.game}/commands`, { id: newId(), seen, command: each });
    if (answer.ok) ownSteps.set(seen, answer.revision);
    return answer;
  }, command);
  if (reply.code === "stale") await refresh();
  return reply;
}

// On a page that takes a past step, a command joins the draft of a mend. See server/web/routes/amend.py.
export async function propose(command) {
  const reply = await exchange((each) => send(`/api${page.dataset.entry || location.pathname}`, { command: each }), command);
  // A printed value only interrupts the step that is being put together in the query.
  return reply.ok && command.type === "learn" ? { ...reply, go: reply.go + location.search } : reply;
}

// Sends the request, and sends it again with whatever its refusal asks of the player.
async function exchange(deliver, request) {
  let reply = await deliver(request);
  for (let refused = null; reply !== refused; ) {
    refused = reply;
    if (reply.code === "ask") {
      await askForValues(reply.form, async (values) => {
        const answered = { ...request, learn: { ...request.learn, ...values } };
        const answer = await deliver(answered);
        if (answer.code === "malformed") return answer.message;
        [request, reply] = [answered, answer];
        return null;
      });
    } else if (reply.can_overrule && !request.overrule) {
      if (await confirmed(reply.message, text("overrule"))) reply = await deliver((request = { ...request, overrule: true }));
    } else if (reply.code === "misfit" && reply.amend) {
      return { ...reply, go: `/games/${page.dataset.game}/amend/${draftToken(reply.amend)}` };
    } else {
      tellReply(reply);
    }
  }
  return reply;
}

// `take` is given the values, and returns what is wrong with them, or null.
function askForValues(html, take) {
  return ask(html, (form, submitter) => {
    const values = printedValues(form, submitter, { changedOnly: false });
    const isLeftOut = (field) => (values[field.dataset.field] ?? "") === "";
    return [...form.querySelectorAll("[data-field]")].some(isLeftOut) ? text("answer-each") : take(values);
  });
}

// As server/play/amend_draft.py reads it.
function draftToken(amend) {
  const bytes = new TextEncoder().encode(JSON.stringify(amend));
  return btoa(String.fromCharCode(...bytes)).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}
