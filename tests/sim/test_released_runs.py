import json
import random
from pathlib import Path

import pytest

from gadget import Gadget
from gadget.firmware import BUNDLED, load_firmware
from gadget.sim.settings import BoardSettings
from tests.sim.released_runs import first_build, moment, stories

SAMPLE = json.loads((Path(__file__).parent / "samples" / "runs-1.json").read_text())


def test_the_same_seed_gives_the_run_that_the_first_release_gave():
    assert dict(stories(SAMPLE["programs"], first_build)) == SAMPLE["runs"]


def test_the_bundled_firmware_differs_only_where_chatter_misled_the_first_build():
    runs = stories([], load_firmware)
    # That board bounces for 20 ms.
    assert [name for name, run in runs if run != SAMPLE["runs"][name]] == ["solver 15"]


@pytest.mark.parametrize("bounce_ms", [0, 2, 5])
@pytest.mark.parametrize("name", BUNDLED)
def test_ordinary_presses_give_what_they_gave_in_the_first_build(name, bounce_ms):
    board, rng = BoardSettings(bounce_ms=bounce_ms), random.Random(bounce_ms)
    then, now = (Gadget(each, board=board) for each in (first_build(name), name))
    for _ in range(200):
        button = rng.choice(("left", "right"))
        for act, shortest_s in (Gadget.press, 0.012), (Gadget.release, 0.015):
            seconds = rng.uniform(shortest_s, 0.1)
            for gadget in then, now:
                act(gadget, button)
                gadget.run(seconds)
            assert moment(now) == moment(then)


def test_the_machine_still_answers_as_in_the_first_release():
    board = BoardSettings(left_pin="RB6", supply_v=4.5)
    gadget = Gadget("solver", board=BoardSettings(supply_v=4.5))
    machine = gadget.machine
    gadget.run(0.2)
    gadget.click("left")
    machine.hold(button=1, held=True)
    assert machine.held(button=1) and gadget.held("right")
    machine.restore(saved=bytes(machine.save()))
    assert Gadget("solver", board=board).machine.board == board
    assert machine.lit_now == gadget.display.lit_now and 0 <= machine.short_pc < 1024
    assert len(machine.segment_means_ua()) == 32 and max(machine.segment_means_ua()) > 500
