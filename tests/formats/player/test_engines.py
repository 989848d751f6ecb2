"""The same page in Firefox and in WebKit."""

import io
import os
import subprocess
from pathlib import Path

import pytest
from helpers import optional, program
from pages import both_layouts, mismatch, network, page, sampler
from PIL import Image

FRAMED = """<!doctype html><body style="margin:0">
<iframe src="a.html" style="border:0;width:{}px;height:{}px"></iframe>"""


@pytest.fixture(scope="module")
def display():
    """WebKit has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "2000x1300x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request):
    drivers = optional("selenium.webdriver")
    if request.param == "firefox":
        options = drivers.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        options.add_argument("-headless")
        driver = drivers.Firefox(options, drivers.FirefoxService(program("geckodriver")))
    else:
        environment = {**os.environ, "DISPLAY": request.getfixturevalue("display")}
        service = drivers.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        driver = drivers.WebKitGTK(drivers.WebKitGTKOptions(), service)
    with driver:
        yield driver


def wait(browser, script):
    waiting = optional("selenium.webdriver.support.wait").WebDriverWait(browser, 20, 0.05)
    root = "const root = document.querySelector('.animate-player')?.shadowRoot;"
    return waiting.until(lambda _: browser.execute_script(f"{root} return root && ({script})"))


def show(browser, reel, width, height):
    """In a frame, since a window cannot be made as narrow as a phone."""
    address = page(reel).replace("a.html", "outer.html")
    Path("outer.html").write_text(FRAMED.format(width, height))
    browser.set_window_size(1990, 1290)
    browser.get(address)
    browser.switch_to.frame(0)
    return wait(browser, "root.querySelector('#picture svg')")


def actions(browser):
    return optional("selenium.webdriver").ActionChains(browser, duration=0)


def test_it_plays_and_paints_the_frames_of_the_gif(browser):
    made = both_layouts(sampler, 4)
    browser.set_window_size(800, 800)
    browser.get(page(made))
    wait(browser, "root.querySelector('#slider').value == 2")
    actions(browser).send_keys("\ue011\ue014").perform()  # Home, and right
    wait(browser, "root.querySelector('#slider').value == 1 && document.fonts.status == 'loaded'")
    picture = Image.open(io.BytesIO(browser.get_screenshot_as_png()))
    assert mismatch(picture, made.pixels(1), rows=270) < 60
    # The text is below. WebKitGTK rounds each letter's width to a pixel, so it drifts a little.
    assert mismatch(picture, made.pixels(1)) < (100 if browser.name == "firefox" else 3000)


@pytest.mark.parametrize(("width", "height", "units"), [(390, 800, 390), (1920, 1080, 800)])
def test_it_fits_its_width_and_lights_a_unit(browser, width, height, units):
    picture = show(browser, both_layouts(network, 4), width, height)
    assert picture.get_dom_attribute("viewBox").split()[2] == str(units)
    box = wait(browser, "root.querySelector('#picture').getBoundingClientRect().toJSON()")
    assert 0.9 * width < box["width"] <= width
    tile = wait(browser, "root.querySelector('[data-link]')")
    actions(browser).move_to_element(tile).perform()
    assert wait(browser, "root.querySelectorAll('.lit').length") == 3
