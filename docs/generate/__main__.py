"""Rewrites the generated parts of every page: `make docs`."""

from pathlib import Path

from docs.generate import refreshed

for page in Path(__file__).parent.parent.glob("*.md"):
    page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
