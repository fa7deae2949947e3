"""Tells cffi how to build gadget._core. The declarations come from the headers themselves."""

import os
import re
from pathlib import Path

from cffi import FFI

NATIVE = Path(__file__).parent
HEADERS = (
    *("chip/state.h", "chip/probe.h", "chip/decode.h"),
    *("parts/kinds.h", "parts/state.h", "run/state.h", "run/machine.h"),
)
# Python needs the types of all those headers, but may call only the machine's functions.
UNWANTED = re.compile(r"^#.*$|^\w+ (?!machine_)\w+\([^)]*\);", re.MULTILINE)

ffi = FFI()
for header in HEADERS:
    ffi.cdef(UNWANTED.sub("", (NATIVE / header).read_text(encoding="utf-8")))
ffi.set_source(
    "gadget._core",
    '#include "run/machine.h"',
    sources=["native/joined/core.c"],
    depends=[path.relative_to(NATIVE.parent).as_posix() for path in sorted(NATIVE.glob("*/*.*"))],
    # An exported function could be replaced at load time, so it is never inlined.
    # The burst's links run faster when each begins a cache line.
    extra_compile_args=[] if os.name == "nt" else ["-fvisibility=hidden", "-falign-functions=64"],
    include_dirs=["native"],
    define_macros=[("Py_LIMITED_API", "0x030A0000")],
)
