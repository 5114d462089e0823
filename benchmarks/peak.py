"""The peak memory of a measured process."""

import re
import resource
import sys
from pathlib import Path

FOLDER = Path(__file__).parent  # Where `python -c` must run to import this.


def megabytes():
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    # On Linux, `resource` would give the parent's peak if that is higher.
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
