"""With OBJECTIVES_NO_SKIPS=1, as in CI, a skipped test or module is a failure."""

import os

import pytest


def forbid_skip(report):
    if report.skipped and os.environ.get("OBJECTIVES_NO_SKIPS") == "1" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"OBJECTIVES_NO_SKIPS=1 allows no skip. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))
