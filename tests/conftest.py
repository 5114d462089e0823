from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.browsing"]

# The same examples on every run, and no deadline, since the first may wait for the compiler.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("repeatable")

# Each file goes whole to one process, so the slowest must not come last.
SLOWEST = (
    "test_repeatability.py",
    "test_killing.py",
    "test_environments.py",
    "test_replay_page.py",
    "test_commands.py",
    "test_crashes.py",
    "test_conformance.py",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in SLOWEST)
