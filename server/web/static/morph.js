// Brings an element up to date in place, so that focus, scrolling and half-typed text survive.
import { isAhead } from "./drafts.js";
import { reset, served } from "./forms.js";

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  const isField = old.matches("input, select, textarea");
  const before = isField && served(old);
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  // What the player has typed stays, unless the server now gives another value.
  if (isField && served(old) !== before && !isAhead(old)) reset(old);
}

function morphChildren(old, fresh) {
  let at = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = at;
    while (match && !same(match, child)) match = match.nextSibling;
    // An unnamed newcomer must not sweep away named elements that are still to come.
    if (match && !child.id && passesNamed(at, match)) match = null;
    if (!match) {
      old.insertBefore(child, at);
      continue;
    }
    while (at !== match) at = removed(at);
    at = match.nextSibling;
    morph(match, child);
  }
  while (at) at = removed(at);
}

function passesNamed(from, to) {
  for (let node = from; node !== to; node = node.nextSibling) if (node.id) return true;
  return false;
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function same(a, b) {
  if (a.nodeName !== b.nodeName) return false;
  if (a.nodeType !== Node.ELEMENT_NODE) return true;
  const identity = a.nodeName === "FORM" ? ["id", "data-command", "data-post"] : ["id", "name", "type", "data-preference"];
  return identity.every((name) => a.getAttribute(name) === b.getAttribute(name));
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    const isThisScreens = name === "aria-busy" || (name === "open" && old.nodeName === "DETAILS");
    if (!fresh.hasAttribute(name) && !isThisScreens) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}
