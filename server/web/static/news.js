// What every screen must learn of another's tap: the words of an Undo, and the way to a rematch.
import { tell } from "./messages.js";
import { leave, page } from "./page.js";

const news = () => `${page.dataset.newsRevision} ${page.dataset.news}`;
let [told, offered] = [news(), page.dataset.rematch];

document.addEventListener("refreshed", () => {
  const { rematch } = page.dataset;
  if (page.dataset.news && news() !== told) tell(page.dataset.news);
  if (rematch && !offered) {
    const me = new URLSearchParams(location.search).get("me");
    leave(me === null ? rematch : `${rematch}?${new URLSearchParams({ me })}`);
  }
  [told, offered] = [news(), rematch];
});
