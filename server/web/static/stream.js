// One stream for the page, closed while it is hidden: a browser allows only six connections to a server.
import { page, refresh, showOffline } from "./page.js";

const SILENT_MS = 8000;
let source = null;
let heard = 0;

function connect() {
  source?.close();
  source = null;
  if (document.hidden || "outside" in page.dataset) return;
  heard = Date.now();
  source = new EventSource("/api/stream");
  source.onmessage = (message) => {
    heard = Date.now();
    const followed = ["all", ...page.dataset.topics.split(" ")];
    if (JSON.parse(message.data).some((topic) => followed.includes(topic))) refresh();
  };
  source.onerror = () => {
    source.close();
    heard = Date.now() - SILENT_MS + 1000;
    refresh();
  };
}

// After a sleep the stream can look open and be dead, so silence counts as a loss.
setInterval(() => {
  if (!source || Date.now() - heard < SILENT_MS) return;
  if (source.readyState !== EventSource.CLOSED) showOffline(true);
  connect();
}, 500);

document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", () => source?.close());
addEventListener("online", connect);
addEventListener("offline", refresh);
connect();
