"""A run must repeat from its seed, so even the rarest step of breeding may not change by accident."""

import pytest

from tests.match.pinned import ADVICE, pinned
from tests.search.digests import SEARCHES


@pytest.mark.parametrize("name", SEARCHES | pinned()["searches"])
def test_the_search_has_not_changed(name):
    assert SEARCHES[name]() == pinned()["searches"].get(name), ADVICE
