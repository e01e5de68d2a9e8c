"""`status` and `dry_run`."""
import json
import os
from pathlib import Path

import pytest

import gamesweep


def config_to(cols):
    return {"sweeps": [{"name": "cram", "game": "cram", "rows": 2, "cols": f"1..{cols}"},
                       {"name": "nim", "game": "nim", "heaps": [1, 2]}]}


def test_status_counts_as_the_command_does(command):
    gamesweep.run(config_to(3), "results/a.h5")
    Path("a.json").write_text(json.dumps(config_to(5)))
    state = gamesweep.status("a.json")
    assert state.text == command("status", "a.json").stdout and state.time is None
    assert state.sweeps.loc["cram"].to_dict() == {"jobs": 5, "solved": 3, "over_budget": 0, "failed": 0,
                                                  "pending": 2, "skipped": 0}
    assert state.files == {"results/a.h5": "no run is under way"}


def test_a_dry_run_gives_a_time_and_writes_nothing():
    plan = gamesweep.dry_run(config_to(4), threads=2, time_limit="8h", sample="1m")
    assert 0 < plan.time.low <= plan.time.likely <= plan.time.high and plan.time.is_known
    assert (plan.threads, plan.over_budget, plan.within_time_limit) == (2, 0, None)
    assert plan.sweeps.pending.tolist() == [4, 1] and (plan.sweeps.likely > 0).all()
    assert gamesweep.dry_run(config_to(4), sample=0).time is None
    with pytest.raises(ValueError, match="not a duration"):
        gamesweep.dry_run(config_to(4), sample="soon")
    assert not os.listdir()
