"""The parts of the docs that derive from code or data. A test fails when they are out of date."""

import re

from docs.generate import claims, command, commands, figures, formats, library, trials

_BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_WRITERS = {
    writer.__name__: writer
    for module in (claims, command, commands, figures, formats, library, trials)
    for writer in module.WRITERS
}


def refreshed(text):
    return _BLOCK.sub(lambda found: found[1] + _WRITERS[found[2]]() + found[3], text)
