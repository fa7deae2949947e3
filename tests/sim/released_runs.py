"""Runs that use only what the first release had. samples/runs-1.json is what that release gave."""

import hashlib
import random
from functools import cache
from pathlib import Path

from gadget import Gadget
from gadget.firmware import load_firmware
from gadget.sim.settings import BoardSettings
from tests.assembly import from_words

BOARDS = [
    {},
    {"bare": True},
    {"ra4_grounded": False, "zero_ram": True},
    {"supply_v": 3.0, "watchdog": True},
    {"supply_v": 4.4, "bounce_ms": 0.0},
    {"supply_v": 6.0, "bounce_ms": 20.0, "watchdog": False},
    {"left_pin": "RB7", "right_pin": "RB0"},
    {"clock_hz": 20_000_000},
    {"clock_hz": 32_768},
]


@cache
def first_build(name):
    """The first release's hex file, which lacks chatter.inc."""
    return load_firmware(Path(__file__).parent / "samples" / "firmware-1" / f"{name}.hex")


def moment(gadget):
    """Time, display and current as they are, and a digest of those and all the rest."""
    plain = [gadget.cycles, gadget.display.text, gadget.current_ma]
    whole = [
        *plain,
        [gadget.peek(address) for address in range(0x100)],
        (gadget.pc, gadget.w, gadget.asleep, gadget.eeprom, gadget.charge_mas),
        (gadget.held("left"), gadget.held("right"), tuple(gadget.machine.pins)),
        [round(level, 9) for digit in gadget.display.brightness for level in digit],
    ]
    return " | ".join(map(str, [*plain, hashlib.sha256(repr(whole).encode()).hexdigest()[:12]]))


def act(gadget, rng, presses_only):
    button, pin = rng.choice(("left", "right")), rng.choice(("RA0", "RA4", "RB0", "RB4", "RB7"))
    choice = 0 if presses_only else rng.randrange(12)
    if choice < 7:
        (gadget.release if gadget.held(button) else gadget.press)(button)
    elif choice < 9:
        gadget.drive(pin, rng.choice((0, 1, None)))
    elif choice == 9:
        gadget.poke(rng.choice((5, 6, 0x81, 0x85, 0x86, 0x20)), rng.randrange(256))
    else:
        (gadget.reset if choice == 10 else gadget.power_cycle)()


def story(firmware, seed, board, longest_s, presses_only):
    gadget, rng = Gadget(firmware, seed=seed, board=BoardSettings(**board)), random.Random(seed)
    moments = []
    for number in range(40):
        gadget.run(rng.uniform(0, longest_s))
        if number % 8 == 7:
            moments.append(moment(gadget))
        act(gadget, rng, presses_only)
    return moments


def stories(programs, build):
    """`programs` are words in hex, each followed by its config word."""
    for number, board in enumerate(BOARDS):
        for seed, name in enumerate(("solver", "optimal", "competition"), 3 * number):
            yield f"{name} {seed}", story(build(name), seed, board, 0.3, presses_only=seed % 2)
    for seed, program in enumerate(programs):
        *words, config = (int(program[at : at + 4], 16) for at in range(0, len(program), 4))
        board = BOARDS[seed % len(BOARDS)] | {"clock_hz": 100_000}
        yield f"program {seed}", story(from_words(words, config), seed, board, 0.05, False)
