import pytest
from helpers import optional, program


@pytest.fixture(scope="module")
def chromium():
    with optional("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def visit(chromium):
    """Opens a file with no network, and with a clock that stands still until it is run."""
    contexts, errors = [], []

    def open_page(address, width=800, height=600, players=1, **settings):
        viewport = {"width": width, "height": height}
        contexts.append(chromium.new_context(offline=True, viewport=viewport, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("requestfailed", lambda request: errors.append(request.url))
        if players:
            page.clock.install(time=0)
            page.clock.pause_at(60)
        page.goto(address)
        if players:
            page.locator("#picture").nth(players - 1).wait_for()
            page.evaluate("document.fonts.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
