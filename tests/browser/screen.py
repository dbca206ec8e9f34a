"""One device at the table."""

import os
from pathlib import Path

from playwright.sync_api import expect

TABLET = {"width": 1180, "height": 820}
PHONE = {"width": 390, "height": 844}
LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text()
SLOW_NETWORK = """ms => {
  const direct = window.fetch;
  window.fetch = (...request) => new Promise((resolve) => setTimeout(resolve, ms)).then(() => direct(...request));
}"""
# Timed inside the page, by the same clock as the delay, so that a busy machine cannot change their order.
TOUCHES = """async ([controls, apart]) => {
  const spots = controls.map((control) => control.getBoundingClientRect());
  for (const [index, control] of controls.entries()) {
    if (index) await new Promise((resolve) => setTimeout(resolve, apart));
    const where = { bubbles: true, cancelable: true, detail: 1, clientX: spots[index].x, clientY: spots[index].y };
    control.dispatchEvent(new PointerEvent("pointerdown", { ...where, pointerType: "touch" }));
    control.dispatchEvent(new MouseEvent("click", where));
  }
}"""


class Screen:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.taps = 0
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("response", lambda response: response.status == 500 and self.faults.append(response.url))

    def open(self, path):
        self.page.goto(self.url + path)
        self.settle()

    def settle(self):
        """Waits until the page shows the result of the last tap, or a dialog waits for an answer."""
        self.page.locator("html[data-ready]:not([data-busy]), html[data-waiting]").wait_for(state="attached")
        assert self.faults == []

    def control(self, name, exact=True):
        """A button, link or tick box, by its accessible name. An open dialog hides the rest."""
        scope = self.page.locator("#dialog") if self.asking else self.page
        found = scope.get_by_role("button", name=name, exact=exact)
        for role in ("link", "radio", "checkbox"):
            found = found.or_(scope.get_by_role(role, name=name, exact=exact))
        return found.or_(scope.locator("summary").get_by_text(name, exact=exact)).first

    def tap(self, target, exact=True, **how):
        """`target` is an accessible name, a pattern, or a locator."""
        (target if hasattr(target, "click") else self.control(target, exact)).click(**how)
        self.taps += 1
        self.settle()

    def slow_down(self, ms=500):
        """Adds a delay to each request that the page's scripts make from now on."""
        self.page.evaluate(SLOW_NETWORK, ms)

    def touch(self, targets, apart_ms):
        """Touches the controls one after another, and waits for no answer until the last."""
        controls = [each if hasattr(each, "click") else self.control(each) for each in targets]
        self.page.evaluate(TOUCHES, [[each.element_handle() for each in controls], apart_ms])
        self.taps += len(controls)
        self.settle()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(str(text))

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    @property
    def asking(self):
        return self.page.locator("#dialog[open]").count() > 0

    @property
    def asked_keys(self):
        return self.page.locator("#dialog [data-field]").evaluate_all("all => all.map(each => each.dataset.field)")

    def answer(self, values):
        """Answers the dialog that asks for printed values, from a mapping of keys to stored values."""
        for key in self.asked_keys:
            value, field = values[key], self.page.locator(f'#dialog [data-field="{key}"]')
            word = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
            word = ", ".join(map(str, word)) if isinstance(word, list) else str(word)
            if field.locator("button[name]").count():
                return self.tap(field.locator(f'button[value="{word}"]'))
            if field.locator("[type=radio]").count():
                field.locator(f'[value="{word}"]').check()
            else:
                field.locator("input").fill(word)
        return self.tap("Save")

    @property
    def game(self):
        return self.page.locator("#page").get_attribute("data-game")

    def check_layout(self, name=None):
        """No sideways scrolling, small target, nameless control, broken word or faint text.

        SCREENSHOTS=DIR saves the page.
        """
        if name and (folder := os.environ.get("SCREENSHOTS")):
            self.page.screenshot(path=f"{folder}/{name}-{self.page.viewport_size['width']}.png", full_page=True)
        assert self.page.evaluate(LAYOUT_FAULTS) == []
