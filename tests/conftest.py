from hypothesis import HealthCheck, settings

# The same examples on every run, and no deadline, since the first may wait for the compiler.
settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("repeatable")
