import random

import pytest

from gadget import Gadget
from gadget.firmware import BUNDLED
from gadget.game.player import BRISK, Player, run
from gadget.recording.tolerances import corners_of
from gadget.sim.settings import BoardSettings
from tests.bundled.corners import fault, miscounted, typical
from tests.sim.released_runs import first_build


@pytest.mark.parametrize("corner", [-32, -26, -7, -1])  # between them, both ends of each limit
@pytest.mark.parametrize("name", BUNDLED)
def test_a_whole_game_with_everything_at_a_limit(name, corner):
    assert fault((name, corners_of(typical(name))[corner], corner)) is None


@pytest.mark.parametrize("name", BUNDLED)
def test_chatter_that_counted_twice_in_the_first_build_counts_once(name):
    assert miscounted(first_build(name), 8000) > 0
    assert miscounted(name, 8000) == 0


@pytest.mark.parametrize("name", BUNDLED)
def test_the_briefest_press_counts_unless_it_is_on_the_heels_of_another(name):
    gadget = Gadget(name, board=BoardSettings(bounce_ms=0))
    run(gadget, Player(gadget, BRISK, random.Random(0)).start_its_turn())
    gadget.click("left")
    for gaps_s, shown in ([0.05], "1"), ([0.05, 0.05], "3"), ([0.013, 0.05], "4"):
        for gap_s in gaps_s:
            gadget.press("left")
            gadget.run(0.001)
            gadget.release("left")
            gadget.run(gap_s)
        assert gadget.display.text.strip() == shown
