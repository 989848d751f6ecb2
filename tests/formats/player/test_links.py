"""What pointing, touching and tabbing light, in Chromium."""

from dataclasses import replace

from pages import network, page, reel

CALM = {"reduced_motion": "reduce"}
# The marks of pages.network: two tiles, two curves, two edges, the input, and the data.
NOTHING, FIRST, SECOND = "........", "L-L-L-..", "-L-L-L.."


def lights(opened):
    """For each moving mark: L if it is lit, and - if a reader sees it dimmed."""
    return opened.locator("#picture > svg:last-child > *").evaluate_all(
        """marks => marks.map(mark => getComputedStyle(mark).opacity < 0.3 ? "-"
            : mark.matches(".lit") ? "L" : ".").join("")"""
    )


def test_pointing_at_a_tile_a_curve_or_an_edge(visit):
    opened = visit(page(reel(network, 2)), **CALM)
    for place, lit in [((60, 60), FIRST), ((300, 165), SECOND), ((300, 262), "L-L-L-L.")]:
        opened.mouse.move(*place)
        assert lights(opened) == lit
    opened.mouse.move(60, 400)
    assert lights(opened) == NOTHING


def test_a_touch_keeps_a_unit_lit_while_the_clip_plays(visit):
    opened = visit(page(reel(network, 9)), has_touch=True)
    opened.touchscreen.tap(300, 170)
    opened.clock.run_for(350)
    assert (lights(opened), opened.input_value("#slider")) == (SECOND, "3")
    opened.touchscreen.tap(600, 300)
    assert lights(opened) == NOTHING


def test_tabbing_reaches_each_unit_by_name(visit):
    opened = visit(page(reel(network, 2)), **CALM)
    opened.focus("#speed")
    for name, lit in [
        ("Input 1", "....LLL."),
        ("Layer 1, unit 1", FIRST),
        ("Layer 1, unit 2", SECOND),
    ]:
        opened.keyboard.press("Tab")
        assert (opened.locator("button:focus").text_content(), lights(opened)) == (name, lit)
    opened.keyboard.press("Escape")
    assert lights(opened) == NOTHING


def test_a_unit_belongs_to_its_run_and_a_run_lights_as_a_whole(visit):
    def runs(frame):
        first, second, *_, data = network(frame)
        twin = replace(second, key=first.key, run="b")
        return [replace(first, run="a"), twin, replace(data, run="a")]

    opened = visit(page(reel(runs)), **CALM)
    opened.mouse.move(60, 60)
    assert lights(opened) == "L-."
    opened.mouse.move(60, 400)
    assert lights(opened) == "L-L"
