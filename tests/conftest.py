import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Windows has no pseudo-terminals, and no sh.
collect_ignore_glob = ["*test_pty_*.py", "*test_posix_*.py"] if os.name == "nt" else []
