import subprocess
import sys

import pytest

STOPPED_BY_A_SIGNAL = """
import os, signal
from designlab.tables import thinking

thinking._thinkers().submit(int).result()
thinking.stop_thinking()
os.kill(os.getpid(), signal.SIGTERM)
"""


@pytest.mark.slow
def test_stopping_after_bots_have_thought_warns_of_no_leak():
    done = subprocess.run([sys.executable, "-c", STOPPED_BY_A_SIGNAL], capture_output=True)
    assert done.stderr == b""
