// The page on screen, and keeping it the same as the server's.
import { keepingDrafts } from "./drafts.js";
import { morph } from "./morph.js";

export const page = document.getElementById("page");
const offline = document.getElementById("offline");
let running = null;
let waiting = null;
let retry;
let behind = false;
let leaving = false;

// Whether the last attempt to fetch the page failed.
export const isBehind = () => behind;
export const isLeaving = () => leaving;

export function showOffline(isOffline) {
  offline.hidden = !isOffline;
}

// Resolves once the page shows the state at the time of the call, or later.
export function refresh() {
  if (!running) return (running = load().finally(() => (running = null)));
  waiting ??= running.then(() => {
    waiting = null;
    return refresh();
  });
  return waiting;
}

export function show(query, { remember = true } = {}) {
  const address = location.pathname + (query === "?" ? "" : query);
  if (address !== location.pathname + location.search) history[remember ? "pushState" : "replaceState"](null, "", address);
  return refresh();
}

// The old page stays on screen until the new one arrives, and takes no more taps.
export function leave(address, { remember = true } = {}) {
  if (leaving) return;
  leaving = true;
  document.documentElement.dataset.busy = "";
  setTimeout(() => (leaving = false), 10_000); // The browser's Stop button gives no event.
  location[remember ? "assign" : "replace"](address);
}

// The page as it would be with another query, or null.
export function preview(query) {
  return fetch(location.pathname + query, { signal: timeLimit(8) }).then((response) => response.text()).then(parsed, () => null);
}

export function timeLimit(seconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), seconds * 1000);
  return controller.signal;
}

async function load() {
  const address = location.href;
  let response, text;
  try {
    response = await fetch(address, { signal: timeLimit(8) });
    text = await response.text();
  } catch {
    showOffline((behind = true));
    clearTimeout(retry);
    retry = setTimeout(refresh, 2000);
    return;
  }
  showOffline((behind = false));
  if (response.redirected) {
    // This screen's own request may be about to name a better place to go.
    if ("busy" in document.documentElement.dataset) setTimeout(refresh, 3000);
    else leave(response.url);
    return;
  }
  const fresh = parsed(text);
  if (!fresh || address !== location.href) return;
  const hadFocus = page.contains(document.activeElement);
  keepingDrafts(() => morph(page, fresh));
  if (hadFocus && !page.contains(document.activeElement)) document.getElementById("main").focus({ preventScroll: true });
  document.dispatchEvent(new Event("refreshed"));
}

function parsed(html) {
  return new DOMParser().parseFromString(html, "text/html").getElementById("page");
}

addEventListener("popstate", refresh);
addEventListener("pagehide", () => (leaving = false));
