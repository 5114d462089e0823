"""A quicker way to load compiled code from disk.

Before it looks in its cache, Numba imports every function that it could compile, SciPy's among them. That is
a quarter of a warm start, and loading needs none of it. Like `linking.py`, this rests on private methods.
"""

from typing import Any

from numba.core.caching import FunctionCache


class QuickCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, target_context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target_context)
