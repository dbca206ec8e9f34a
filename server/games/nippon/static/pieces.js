// Opens a cell of a region's drawing as a grid of every player's pieces, so that one tap chooses one.
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

function choosePiece(select) {
  const { name } = select;
  const dialog = element("dialog", { className: "pieces", onclose: () => dialog.remove() }, element("h2", {}, select.getAttribute("aria-label")));
  const button = (option, text) => {
    const choose = () => {
      const cell = document.getElementsByName(name)[0]; // The page may have been drawn again meanwhile.
      if (cell) cell.value = option.value;
      cell?.dispatchEvent(new Event("change", { bubbles: true }));
      dialog.close();
    };
    const made = element("button", { className: option.className, onclick: choose }, text);
    if (option.className) made.setAttribute("aria-label", option.text);
    return made;
  };
  for (const player of select.querySelectorAll("optgroup")) {
    const pieces = [...player.children].map((option) => button(option, option.text.split(" · ")[0]));
    dialog.append(element("h3", {}, player.label), element("div", {}, ...pieces));
  }
  dialog.append(button(select.options[0], select.closest("[data-empty]").dataset.empty));
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  if (!event.target.matches(".spot")) return;
  event.preventDefault();
  choosePiece(event.target.querySelector("select"));
});
