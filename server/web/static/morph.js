// Brings the page up to date in place with Idiomorph, so that focus, scrolling and half-typed text survive.
import { isAhead } from "./drafts.js";
import { reset, served } from "./forms.js";

const FIELDS = "input, select, textarea";
const STATE_ATTRIBUTES = ["value", "checked", "selected"];

export function morph(page, fresh) {
  const before = new Map([...page.querySelectorAll(FIELDS)].map((field) => [field, [identity(field), served(field)]]));
  Idiomorph.morph(page, fresh, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
  // What the player has typed stays, unless the server now gives another value, or the element is another field.
  for (const [field, [was, value]] of before) {
    if (field.isConnected && (identity(field) !== was || (served(field) !== value && !isAhead(field)))) reset(field);
  }
}

function identity(field) {
  const form = field.form;
  return [field.name, field.type, form?.getAttribute("id"), form?.dataset.command, form?.dataset.post].join();
}

function beforeNodeMorphed(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return true;
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return false;
  // Idiomorph would overwrite a field's present state. Only what the server drew it with is copied.
  for (const name of old.matches("input, option") ? STATE_ATTRIBUTES : []) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  return true;
}

function beforeAttributeUpdated(name, element, change) {
  if (STATE_ATTRIBUTES.includes(name) && element.matches("input, option, textarea")) return false;
  const isThisScreens = name === "aria-busy" || (name === "open" && element.nodeName === "DETAILS");
  return !(change === "remove" && isThisScreens);
}
