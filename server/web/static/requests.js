// Sends what the player asked for, and deals with the answer.
import { printedValues } from "./forms.js";
import { ask, confirmed, tell } from "./messages.js";
import { page, refresh, showOffline, timeLimit } from "./page.js";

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
  return { ok: false, message: "Swampside did not answer. When this screen is back, check whether that went through." };
}

export async function post(path, body) {
  const reply = await send(path, body);
  tell(reply.message ?? "", { problem: !reply.ok });
  return reply;
}

export async function play(command, seen = Number(page.dataset.revision)) {
  const path = `/api/games/${page.dataset.game}/commands`;
  const reply = await send(path, { id: newId(), seen, command });
  if (reply.code === "ask") {
    const answered = await ask(reply.form, async (form, submitter) => {
      const values = printedValues(form, submitter, { changedOnly: false });
      if (Object.values(values).includes("")) return "Give an answer to each question.";
      const learnt = await send(path, { id: newId(), seen, command: { type: "learn", values } });
      if (learnt.ok) seen = learnt.revision;
      return learnt.ok || learnt.code === "stale" ? null : learnt.message;
    });
    return answered ? play(command, seen) : reply;
  }
  if (reply.can_overrule) {
    return (await confirmed(reply.message, "Do it anyway")) ? play({ ...command, overrule: true }, seen) : reply;
  }
  tell(reply.message ?? "", { problem: !reply.ok && reply.code !== "stale" });
  if (reply.code === "stale") await refresh();
  return reply;
}
