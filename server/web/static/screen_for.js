// Remembers whose screen this is in each game: the query's `me`.
import { page, show } from "./page.js";
import { store, stored } from "./preferences.js";
import { inTurn } from "./taps.js";

const KEY = `screen-for ${page.dataset.game}`;
const isPlayPage = location.pathname === `/games/${page.dataset.game}`;
const seatIn = (query) => new URLSearchParams(query).get("me");

export function chooseScreenFor(query) {
  if (isPlayPage && seatIn(query) !== seatIn(location.search)) store(KEY, seatIn(query));
}

if (isPlayPage && seatIn(location.search) !== null) {
  store(KEY, seatIn(location.search));
} else if (isPlayPage && stored(KEY) !== null) {
  const query = new URLSearchParams(location.search);
  query.set("me", stored(KEY));
  inTurn(() => show(`?${query}`, { remember: false }));
}
