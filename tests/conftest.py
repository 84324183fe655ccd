import os
import signal

import pytest
from hypothesis import settings

collect_ignore = ["engines"]  # These need Firefox or WebKit, so they run only when named.

# A shell's background job ignores Ctrl+C, and so would all that it starts. Some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI a skipped test is a failure: CI must install whatever the tests need."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped under CI: {report.longrepr}"
    return report


SLOW = ("cli", "handouts", "launch", "lite", "marking", "own_course", "site", "trust")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        path = item.path
        in_jupyter = path.suffix == ".ipynb" or path.parent.name == "browser"
        if in_jupyter or path.stem.removeprefix("test_") in SLOW:
            item.add_marker("slow")
