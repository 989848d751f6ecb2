import base64
import io

import numpy as np
import pytest
from helpers import AWKWARD, optional, program, psnr
from PIL import Image

import animate


@pytest.fixture(scope="module")
def browser():
    with optional("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def visit(browser):
    def open_page(clip, **context):
        page = browser.new_context(offline=True, **context).new_page()
        if context.get("java_script_enabled", True):
            page.clock.install(time=0)
            page.clock.pause_at(1)
        page.goto(clip.save("a.html").resolve().as_uri())
        return page

    return open_page


def shows(page, clip, frame):
    data = base64.b64decode(page.get_attribute("img", "src").partition(",")[2])
    return psnr(np.asarray(Image.open(io.BytesIO(data)).convert("RGB")), clip.frame(frame)) >= 40


def test_it_plays_holds_loops_and_pauses(visit, short):
    page = visit(animate.render(short))
    for wait, frame in ((250, "2"), (2400, "6"), (100, "0")):
        page.clock.run_for(wait)
        assert page.input_value("input") == frame
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(500)
    assert (page.input_value("input"), page.inner_text("button")) == ("0", "Play")


def test_the_scrubber_and_the_keys(visit, short):
    page = visit(clip := animate.render(short))
    page.keyboard.press("ArrowRight")
    assert shows(page, clip, 1)
    page.fill("input", "4")
    page.keyboard.press("ArrowLeft")
    assert (
        shows(page, clip, 3)
        and page.inner_text("span") == f"iteration 30 · loss {short.loss[30]:#.4g}"
    )


def test_reduced_motion_starts_still_on_the_result_and_fits_a_phone(visit, short):
    page = visit(
        clip := animate.render(short, lang="ja"),
        reduced_motion="reduce",
        viewport={"width": 320, "height": 640},
    )
    page.clock.run_for(3000)
    assert shows(page, clip, -1) and page.inner_text("button") == "再生"
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_without_scripts_it_is_the_poster(visit, short):
    page = visit(clip := animate.render(short), java_script_enabled=False)
    assert shows(page, clip, -1) and page.locator("button").count() == 0


def test_text_stays_text(visit, short):
    title = AWKWARD + '"></title></script>'
    page = visit(animate.render(short, title=title))
    assert page.title() == title and page.get_attribute("img", "alt").startswith(title)
    assert page.locator("b").count() == 0 and page.locator("button").count() == 1
