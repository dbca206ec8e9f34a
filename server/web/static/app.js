import "./actions.js";
import "./announcer.js";
import "./awake.js";
import "./language.js";
import "./news.js";
import "./question.js";
import "./stream.js";

document.documentElement.dataset.ready = "";
