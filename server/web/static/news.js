// What every screen must learn of another's tap: the words of an Undo, and the way to a rematch.
import { tell } from "./messages.js";
import { leave, page } from "./page.js";

const onward = () => page.dataset.go;
let [revision, offered] = [page.dataset.revision, onward()];

document.addEventListener("refreshed", () => {
  if (page.dataset.revision !== revision && page.dataset.news) tell(page.dataset.news);
  if (onward() && !offered) {
    const me = new URLSearchParams(location.search).get("me");
    leave(me === null ? onward() : `${onward()}?${new URLSearchParams({ me })}`);
  }
  [revision, offered] = [page.dataset.revision, onward()];
});
