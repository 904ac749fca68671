"""Things that a person does on the pages."""

import re

from tests.helpers import SMALL

MOVING = re.compile(r"move [1-9]")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def evolve(page, **settings):
    button(page, "Settings").click()
    for name, value in {**SMALL, **settings}.items():
        page.fill("#generations" if name == "generations" else f"#setting-{name}", str(value))
    page.fill("#seed", "7")
    page.click("#evolve")
    page.wait_for_url("**/runs/*")
    return page.url.split("?")[0].rpartition("/")[2]


def picture(page, canvas):
    return page.locator(canvas).evaluate("canvas => canvas.toDataURL()")


def shared_link(page, title):
    button(page, "Share").click()
    address = page.get_by_label(title, exact=True).input_value()
    button(page, "Close").click()
    return address
