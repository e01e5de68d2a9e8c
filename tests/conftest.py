"""What all the Python tests share."""
import pytest

SKIPPED = 77


def pytest_sessionfinish(session, exitstatus):
    """To CTest a whole file is one test, which must not count as passed if any of it was skipped."""
    outcomes = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == pytest.ExitCode.OK and "skipped" in outcomes:
        session.exitstatus = SKIPPED
