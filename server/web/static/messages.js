// Toasts and dialogs.
const toast = document.getElementById("toast");
export const dialog = document.getElementById("dialog");
let timer;

export function tell(text, { problem = false } = {}) {
  toast.textContent = text;
  toast.classList.toggle("problem", problem && Boolean(text));
  clearTimeout(timer);
  if (text) timer = setTimeout(() => tell(""), 2500 + 70 * text.length);
}

// Shows the server's form. `attempt` returns a problem to show in it, or nothing when it is done.
export function ask(html, attempt) {
  dialog.innerHTML = html;
  return opened(attempt);
}

export function confirmed(text, yes) {
  dialog.innerHTML = `<form class="stack"><h2 id="dialog-title"></h2><div class="row">
    <button class="primary"></button><button type="button" data-close autofocus>Cancel</button></div></form>`;
  dialog.querySelector("h2").textContent = text;
  dialog.querySelector(".primary").textContent = yes;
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
