from playwright.sync_api import expect

from tests.browser.screen import PHONE


def test_the_switch_changes_one_device_only(site, open_screen):
    spanish, other = open_screen(site, size=PHONE, locale="es-ES"), open_screen(site, locale="es-ES")
    expect(spanish.page.locator("html")).to_have_attribute("lang", "es")
    spanish.page.locator("[data-language]").first.select_option("fr", force=True)
    expect(spanish.page.locator("html")).to_have_attribute("lang", "fr")
    other.open("/")
    expect(other.page.locator("html")).to_have_attribute("lang", "es")
