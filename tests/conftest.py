"""Settings shared by every test."""

from hypothesis import HealthCheck, settings

# The same examples on every run and machine: a failure in CI must reproduce at a desk.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
