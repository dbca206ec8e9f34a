// The page on screen, and keeping it the same as the server's.
import { morph } from "./morph.js";

export const page = document.getElementById("page");
const offline = document.getElementById("offline");
let running = null;
let waiting = null;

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
    showOffline(true);
    setTimeout(refresh, 2000);
    return;
  }
  showOffline(false);
  if (response.redirected) {
    // This screen's own request may be about to name a better place to go.
    if ("busy" in document.documentElement.dataset) setTimeout(refresh, 3000);
    else location.assign(response.url);
    return;
  }
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("page");
  if (!fresh || address !== location.href) return;
  const hadFocus = page.contains(document.activeElement);
  morph(page, fresh);
  if (hadFocus && !page.contains(document.activeElement)) document.getElementById("main").focus({ preventScroll: true });
  document.dispatchEvent(new Event("refreshed"));
}

addEventListener("popstate", refresh);
