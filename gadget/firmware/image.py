"""Fitting the words of a file to the PIC16F84's memory map."""

import re
from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path

from gadget.firmware.model import (
    CONFIG_ADDRESS,
    EEPROM_ADDRESSES,
    ERASED,
    ID_ADDRESSES,
    PROGRAM_WORDS,
    Firmware,
    FirmwareError,
    Hints,
)

_PADDING = 0xFFFF
# A dump from a programmer has the reserved words and the device ID as well.
_CONFIGURATION = range(ID_ADDRESSES.start, CONFIG_ADDRESS + 1)
_THIS_FAMILY = re.compile(r"PIC16L?(F|C|CR)8[34]A?")


@dataclass
class Image:
    """The 16-bit words that a file gives, by word address, not yet checked against the chip."""

    path: Path
    words: dict[int, int] = field(default_factory=dict)
    lines: dict[int, int] = field(default_factory=dict)  # where each word was found
    chip: str | None = None  # the chip that the file says it is for
    cut_short: bool = False
    notes: list[str] = field(default_factory=list)

    def error(self, address: int, cause: str) -> FirmwareError:
        line = f", line {self.lines[address]}" if address in self.lines else ""
        return FirmwareError(f"{self.path}{line}: {cause}")


def burn(image: Image) -> Firmware:
    """The chip's contents after programming it with an image."""
    _check_fit(image)
    given = {at: word & ERASED for at, word in image.words.items() if at < PROGRAM_WORDS}
    words = tuple(map(given.get, range(PROGRAM_WORDS), repeat(ERASED)))
    programmed = frozenset(address for address, word in given.items() if word != ERASED)
    if not programmed:
        raise FirmwareError(f"{image.path}: there is no program in it.{_psect_hint(image)}")
    config = image.words[CONFIG_ADDRESS] & ERASED if CONFIG_ADDRESS in image.words else None
    return Firmware(
        name=image.path.name,
        path=image.path,
        words=words,
        programmed=programmed,
        config=config,
        eeprom=bytes(image.words.get(address, 0xFF) & 0xFF for address in EEPROM_ADDRESSES),
        notes=(*image.notes, *_doubts(image, words, config)),
        cut_short=image.cut_short,
        ids=tuple(image.words.get(address, ERASED) & ERASED for address in ID_ADDRESSES),
        hints=Hints(image.chip),
    )


def _check_fit(image: Image) -> None:
    verdict = f"The file is for {f'a {image.chip}' if chip_notes(image.chip) else 'another chip'}."
    for address, word in image.words.items():
        if word == _PADDING or address in _CONFIGURATION or address in EEPROM_ADDRESSES:
            continue
        if address >= PROGRAM_WORDS:
            raise image.error(
                address,
                f"address 0x{address:04X} is outside the PIC16F84's memory "
                f"(program 0x0000-0x03FF, EEPROM 0x2100-0x213F). {verdict}",
            )
        if word > ERASED:
            raise image.error(
                address,
                f"the word 0x{word:04X} at address 0x{address:04X} is wider than "
                f"the PIC16F84's 14 bits. {verdict}",
            )


def _psect_hint(image: Image) -> str:
    if any(image.words.get(address, 0) >> 8 not in (0, 0x3F, 0xFF) for address in EEPROM_ADDRESSES):
        return (
            " The code seems to have landed in EEPROM, at 0x2100. With pic-as, give its psect "
            "class=CODE,delta=2 and link it at address 0."
        )
    return ""


def chip_notes(chip: str | None) -> list[str]:
    if chip is None or _THIS_FAMILY.fullmatch(chip):
        return []
    return [f"The file says that it is for a {chip}, not a PIC16F84."]


def _doubts(image: Image, words: tuple[int, ...], config: int | None) -> list[str]:
    notes = chip_notes(image.chip)
    if config is None:
        notes.append(
            "There is no config word, so the watchdog is off unless a board setting turns it on."
        )
    elif config >> 4 not in (0, 0x3FF):
        notes.append(
            f"The file is probably for another chip: in its config word, 0x{config:04X}, "
            "bits 13-4 are not all equal as they are for a PIC16F84."
        )
    if not any(words):
        notes.append("Every word is zero, as in a dump of a code-protected chip.")
    return notes
