"""What only Flet's real client can show of how the app is drawn."""

import re

import pytest

from benchmarks.phone.games import round_five, saved_folder
from companion.site.build import build_site

# Keeps back all that Python says, its greeting included, until the test lets it through.
HOLD_PYTHON = """window.Worker = class extends Worker {
    constructor(...options) {
        super(...options);
        const held = [];
        let listener, deliver = event => held.push(event);
        Object.defineProperty(this, 'onmessage', { set: given => listener = given, get: () => listener });
        this.addEventListener('message', event => deliver(event));
        window.release = () => held.forEach(deliver = event => listener(event));
    }
}"""


def top_of(phone, name):
    return phone.control(name).first.bounding_box()["y"]


def test_flutter_draws_its_sample_before_python_is_heard_and_then_takes_pythons_screens(new_phone):
    phone = new_phone()
    phone.launch()
    phone.page.add_init_script(HOLD_PYTHON)
    phone.page.goto(phone.url)
    phone.page.locator("flt-semantics-placeholder").dispatch_event("click")
    phone.page.get_by_text("Setting the table").and_(phone.page.locator("flt-semantics *")).first.wait_for()
    assert phone.page.locator("#loading").count()

    phone.page.evaluate("release()")
    phone.wait_until_started().tap("New game")
    phone.see("Start game")
    phone.see_no("The quick brown fox")


@pytest.mark.thorough
def test_the_app_starts_without_the_greeting_that_was_written_ahead(new_phone, host):
    assert (build_site() / "python/greeting.msgpack").stat().st_size
    host.drops = lambda path: path.endswith("greeting.msgpack")
    phone = new_phone(installed=False).open()
    phone.tap("New game")
    phone.see("Start game")


def test_a_new_phase_is_shown_from_its_top(new_phone, tmp_path):
    phone = new_phone().load(saved_folder(tmp_path / "data", round_five(), on_screen=True))
    phone.tap("Hero phase")
    first = re.compile("^Use: |^Cast |^Chant ")
    phone.wait_until(lambda: phone.control(re.compile("^Chant ")).count())
    top = top_of(phone, first)
    phone.scroll(600)
    phone.wait_until(lambda: not phone.control(first).count() or top_of(phone, first) != top)
    phone.tap("Movement phase")
    phone.tap("Undo")
    phone.wait_until(lambda: phone.control(first).count() and top_of(phone, first) == top)
