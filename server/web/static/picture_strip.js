// Shows a list of options that has been tapped in as a row of their pictures, to be checked against the board.
class PictureStrip extends HTMLElement {
  connectedCallback() {
    this.draw();
  }

  draw() {
    const group = this.closest(".chips");
    const pictureOf = (word) => [...group.querySelectorAll("[data-word]")].find((each) => each.dataset.chip.toLowerCase() === word)?.querySelector("svg");
    const words = group.querySelector("input").value.split(",").map((word) => word.trim().toLowerCase());
    this.replaceChildren(...words.flatMap((word) => pictureOf(word)?.cloneNode(true) ?? []));
  }
}

customElements.define("picture-strip", PictureStrip);
for (const event of ["input", "change"]) {
  document.addEventListener(event, ({ target }) => target.closest(".chips")?.querySelector("picture-strip")?.draw());
}
