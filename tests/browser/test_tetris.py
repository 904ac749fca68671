import re

from playwright.sync_api import expect

from tests.browser.pages import PHONE, button, evolve, picture

FALLING = re.compile(r"piece [1-9]")


def test_a_run_charts_its_genes_explains_a_move_and_gives_way_to_one_key(visit):
    page = visit("/games/tetris")
    expect(page.locator("#tally")).to_contain_text(FALLING)
    expect(page.locator("#score")).to_contain_text("of 609,500")
    evolve(page, generations=3, pieces=60)
    expect(page.locator("#run-state")).to_have_text("Finished")
    expect(page.locator("#subject")).to_contain_text("Champion of generation")
    expect(page.locator("#charts")).to_contain_text(re.compile(r"relativeHeight −?\d\.\d\d"))

    page.get_by_role("radio", name="Population").check()
    expect(page.locator("#tally")).to_contain_text("of 20 still playing")
    page.get_by_role("radio", name="Champion").check()
    page.locator("#board").press("e")
    expect(page.locator("#subject")).to_contain_text("Bundled champion")
    page.click("#load-published")
    expect(page.locator("#subject")).to_contain_text("Published")

    page.locator("#scrub").fill("12")
    expect(page.locator("#tally")).to_contain_text("piece 12 of")
    explained = re.compile(r"rowsCleared 0\.23, .* rated A \S+, B \S+, C \S+")
    expect(page.locator("#genome")).to_have_attribute("aria-label", explained)
    with_candidates = picture(page, "#board")
    page.uncheck("#senses")
    page.wait_for_function("old => board.toDataURL() !== old", arg=with_candidates)


def test_a_visitor_plays_by_keys_and_by_touch(visit):
    page = visit("/games/tetris?view=play", **PHONE)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.reload()
    expect(page.locator("#tally")).to_contain_text("Arrow keys")
    for key in ("ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#tally")).to_contain_text(re.compile(r"You: 1\d ·"))

    box = page.locator("#board").bounding_box()
    x, y, tile = box["x"] + 80, box["y"] + 80, box["width"] / 21
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(x, y)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 3.5 * tile, y, steps=6)
    page.mouse.move(x + 3.5 * tile, y + 9 * tile, steps=9)
    page.mouse.up()
    expect(page.locator("#tally")).to_contain_text(re.compile(r"You: 3\d ·"))
    assert any('"moves":"1:-2 2:3"' in frame for frame in sent)

    for _ in range(16):
        button(page, "Drop").click()
    expect(page.locator("#board-message")).to_contain_text("Topped out after")
    button(page, "Restart").click()
    expect(page.locator("#tally")).to_contain_text("Arrow keys")
