"""What `backup` and `restore` both say."""

from pathlib import Path

from designlab.library.backup.manifest import Manifest
from designlab.management.base import Report


def report(sentence: str, path: Path, manifest: Manifest, erased: int = 0) -> Report:
    counts = {
        "accounts": manifest.rows.get("accounts.user", 0),
        "games": manifest.rows.get("designs.game", 0),
        "playtests": manifest.rows.get("playtests.playtest", 0),
        "files": len(manifest.files),
    }
    words = [f"{n:,} {name.removesuffix('s') if n == 1 else name}" for name, n in counts.items()]
    notices = [f"The data folder had lost the file {key}." for key in manifest.missing_files]
    if erased:
        who = "1 tester who was" if erased == 1 else f"{erased:,} testers who were"
        notices.append(f"Left out {who} erased after this backup was made.")
    text = sentence.format(f"{', '.join(words[:-1])} and {words[-1]}", path)
    about = {"file": str(path), "made_at": manifest.made_at.isoformat(), "rows": manifest.rows}
    return Report("\n".join([text, *notices]), about | counts | {"notices": notices})
