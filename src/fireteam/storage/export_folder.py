"""An export's folder. Exporting again replaces only what the last export wrote and nobody has changed."""

import hashlib
import json
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import read_text, write_atomically

_MANIFEST = "export.json"
_FORMAT_VERSION = 1
_MOST_BYTES = 2**30  # Vectors can be larger than any input.


def write_export(folder: Path, files: dict[str, str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: it is a file. Name a folder.")
    written = _written(folder)
    for name, text in files.items():
        path = folder / name
        if path.exists() and _hash(read_text(path, _MOST_BYTES)) not in (written.get(name), _hash(text)):
            raise InputError(
                f"{path}: it was changed, or is not an export's. Move or delete it, or choose another folder."
            )
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, text)
    hashes = written | {name: _hash(text) for name, text in files.items()}
    write_atomically(
        folder / _MANIFEST, json.dumps({"format": _FORMAT_VERSION, "sha256": hashes}, indent=2) + "\n"
    )


def _written(folder: Path) -> dict[str, str]:
    path = folder / _MANIFEST
    if not path.exists():
        return {}
    try:
        manifest = json.loads(read_text(path))
        if manifest["format"] == _FORMAT_VERSION:
            return dict(manifest["sha256"])
    except (ValueError, LookupError, TypeError):
        pass
    raise InputError(f"{path}: not written by this Fireteam or an earlier one. Choose another folder.")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
