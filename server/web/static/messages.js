// Toasts and dialogs. Their words come from the server, in the page's language.
const toast = document.getElementById("toast");
const dialog = document.getElementById("dialog");
let timer;
let outdatedByNextReply = false;

export const isAsking = () => dialog.hasAttribute("open");

// One of the sentences in base.html.
export function text(name) {
  return document.getElementById("texts").getAttribute(`data-${name}`);
}

export function tell(words, { problem = false, passing = problem } = {}) {
  toast.textContent = words;
  toast.classList.toggle("problem", problem && Boolean(words));
  outdatedByNextReply = passing;
  clearTimeout(timer);
  if (words) timer = setTimeout(() => tell(""), 2500 + 70 * words.length);
}

export function tellReply({ ok, code, message }) {
  if (message) tell(message, { problem: !ok && code !== "stale", passing: !ok });
  else if (outdatedByNextReply) tell("");
}

// Shows the server's form. `attempt` returns a problem to show in it, or nothing when it is done.
export function ask(html, attempt) {
  dialog.innerHTML = html;
  return opened(attempt);
}

export function confirmed(question, yes) {
  dialog.innerHTML = `<form class="stack"><h2 id="dialog-title"></h2><div class="row">
    <button class="primary"></button><button type="button" data-close autofocus></button></div></form>`;
  dialog.querySelector("h2").textContent = question;
  dialog.querySelector(".primary").textContent = yes;
  dialog.querySelector("[data-close]").textContent = text("cancel");
  return opened(() => null);
}

function opened(attempt) {
  const form = dialog.querySelector("form");
  const root = document.documentElement;
  dialog.showModal();
  root.dataset.waiting = "";
  return new Promise((resolve) => {
    const finish = (answer) => {
      delete root.dataset.waiting;
      dialog.close();
      dialog.replaceChildren();
      resolve(answer);
    };
    dialog.oncancel = () => finish(false);
    form.querySelector("[data-close]").onclick = () => finish(false);
    form.onclick = (event) => {
      // The second half of the double tap that opened the dialog must not answer it.
      if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (!("waiting" in root.dataset)) return;
      delete root.dataset.waiting;
      const problem = await attempt(form, event.submitter);
      if (!problem) return finish(true);
      form.querySelector(".problem").textContent = problem;
      root.dataset.waiting = "";
    };
  });
}
