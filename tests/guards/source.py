"""For the guards that read the source."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def lines_with(pattern, *globs, besides=()):
    """Each as "path:number: text"."""
    paths = sorted(path.relative_to(ROOT) for glob in globs for path in ROOT.glob(glob))
    assert paths
    return [
        f"{path}:{number}: {line.strip()}"
        for path in paths
        if not path.as_posix().startswith(besides)
        for number, line in enumerate((ROOT / path).read_text("utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]
