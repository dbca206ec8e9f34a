// The language switch. The page is loaded afresh, as some of its text lies outside the part that is patched.
import { post } from "./requests.js";

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-language]")) return;
  const reply = await post("/api/language", { language: target.value });
  if (reply.ok) location.reload();
});
