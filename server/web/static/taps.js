// Makes a tap count once. Taps wait their turn, and each then acts on its control as the page now draws it,
// so a link or a command that carries a draft is never out of date.
import { tell, text } from "./messages.js";
import { isBehind, isLeaving, page, refresh } from "./page.js";

const CONTROLS = "button, a, form, [role=button]";
const DOUBLE_TAP = { ms: 300, px: 24 };
const root = document.documentElement;
const unanswered = new Set();
let queue = Promise.resolve();
let pending = 0;
let answers = 0;
let lastTap = { time: -Infinity, x: 0, y: 0, repeats: false };
let touching = false;

export const isBusy = () => pending > 0;
export const repeats = (control) => control.matches("[data-repeat], [data-on-change]");
export const question = () => page.querySelector(".ask")?.textContent;

// Runs tasks in order. The root's data-busy says that the screen has yet to show their result.
export function inTurn(task) {
  pending++;
  root.dataset.busy = "";
  queue = queue.then(() => isLeaving() || task()).catch(report).then(() => {
    if (--pending === 0 && !isLeaving()) delete root.dataset.busy;
  });
  return queue;
}

// `act` is given the control, and a function that finds it again after a refresh. `button` is what was pressed.
export function tap(control, act, button = control) {
  const [name, once] = [nameOf(control), !repeats(control)];
  const key = `${name} ${requestOf(control)} ${button.name} ${button.value}`;
  if (once && unanswered.has(key)) return Promise.resolve();
  const atTap = { answers, question: question(), request: requestOf(control) };
  const find = () => findAgain(control, name, atTap.request);
  unanswered.add(key);
  button.setAttribute("aria-busy", "true");
  return inTurn(async () => {
    try {
      if (isBehind()) await refresh();
      if (isBehind()) return tell(text("not-sent"), { problem: true });
      const now = find();
      const answersOnce = once && Boolean(atTap.request);
      // An answer that waited behind another was meant for the question that was then on screen.
      const overtaken = answersOnce && answers !== atTap.answers;
      if (!now || (overtaken && (question() !== atTap.question || requestOf(now) !== atTap.request))) return tell(text("moved-on"));
      await act(now, find);
      if (answersOnce) answers++;
    } finally {
      unanswered.delete(key);
      button.removeAttribute("aria-busy");
    }
  });
}

// The second half of a double tap would land on whatever the first brought up.
export function isSecondTap(event, control) {
  if (event.detail === 0) return false;
  const before = lastTap;
  lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY, repeats: repeats(control) };
  const close = lastTap.time - before.time < DOUBLE_TAP.ms && Math.hypot(lastTap.x - before.x, lastTap.y - before.y) < DOUBLE_TAP.px;
  if (lastTap.repeats) return close && !before.repeats && (touching || event.detail > 1);
  return event.detail > 1 || (touching && close);
}

export function requestOf({ dataset }) {
  return dataset.command ?? dataset.start ?? (dataset.post ? dataset.post + dataset.body : "");
}

// A refresh may reuse an element for another control, so the element itself proves nothing.
function findAgain(control, name, request) {
  const named = [...page.querySelectorAll(CONTROLS)].filter((each) => !each.matches(":disabled") && nameOf(each) === name);
  const alike = named.filter((each) => requestOf(each) === request);
  if (alike.length) return alike.includes(control) ? control : alike[0];
  return named.length === 1 ? named[0] : undefined;
}

// The template's helpers give each control a name that outlasts a change of its draft: see server/web/pages.py.
// The id is read as an attribute, since a form's field called "id" hides that property.
function nameOf(control) {
  return control.getAttribute("id") ?? control.dataset.control ?? requestOf(control);
}

// Thrown again outside the queue, which must go on.
function report(error) {
  setTimeout(() => {
    throw error;
  });
}

document.addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"));
