import "./actions.js";
import "./announcer.js";
import "./awake.js";
import "./stream.js";

document.documentElement.dataset.ready = "";
