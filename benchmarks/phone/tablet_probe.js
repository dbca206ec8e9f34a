// Runs in the tablet. It notes the time of each refresh, and what the page then showed.
window.refreshes = [];

document.addEventListener("refreshed", async () => {
  const { game, revision } = document.getElementById("page").dataset;
  const refresh = { time: Date.now(), frogs: 0, paused: document.body.textContent.includes("camera has paused") };
  refreshes.push(refresh);
  if (!game) return;
  const now = await (await fetch(`/api/games/${game}`)).json();
  if (now.revision === Number(revision)) refresh.frogs = now.state.frogs.length;
});
