"""For the guards that read the source."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]

# These still join `binned_at` by hand. Take each off when it stops, and add none.
EXEMPT = {
    "designlab/library/search.py",
    "designlab/library/texts/declarations.py",
    "designlab/tables/bots.py",
    "designlab/web/access.py",
    "designlab/web/templatetags/tables.py",
}


def lines_with(pattern, *globs, besides=()):
    """Each as "path:number: text"."""
    paths = sorted(path.relative_to(ROOT) for glob in globs for path in ROOT.glob(glob))
    assert paths
    return [
        f"{path}:{number}: {line.strip()}"
        for path in paths
        if path.as_posix() not in besides
        for number, line in enumerate((ROOT / path).read_text("utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]
