"""A cap on memory and on CPU time, which a busy machine does not use up as it would a clock's."""

import re
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

STATUS = Path("/proc/self/status")


@contextmanager
def capped(seconds=10, megabytes=400):
    """Both count from now. Past the memory, allocations raise `MemoryError`."""
    if not STATUS.exists():
        pytest.skip("Only Linux enforces a cap on memory.")
    in_use = 1024 * int(re.search(r"VmData:\s*(\d+)", STATUS.read_text())[1])
    memory = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"Over {seconds} s of CPU."))
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + megabytes * 1_000_000, memory[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_DATA, memory)
        signal.signal(signal.SIGPROF, handler)
