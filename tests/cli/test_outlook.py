"""What the progress line and `status` say of a job that is under way."""
import re

import pytest

HARD = "sweeps: [{name: hard, game: zigzag, rows: 17, cols: 17}]"
OUTLOOK = r"not first, (about|under) [\d.]+% done, .+ left, table \d+% full"


@pytest.mark.large
def test_the_log_and_status_tell_what_is_proved_and_what_is_left(gamesweep):
    config = gamesweep.write("hard.yaml", HARD)
    with gamesweep.start("run", config, "--threads", 1, "--memory", "256M", "--time-limit", "4m") as process:
        line = next((line for line in process.stderr if "% done" in line), "")
        process.terminate()
        process.communicate()
    assert re.search(OUTLOOK, line)
    status = gamesweep("status", config).stdout
    assert re.search(r"shape=17x17 .*: .+ so far, " + OUTLOOK, status)

    note, = gamesweep.folder.glob("results/hard.h5.progress/*.outlook")
    heading, _, rest = note.read_text().split("\n", 2)
    note.write_text(f"{heading}\n7200\n{rest}")
    with gamesweep.start("run", config, "--threads", 1, "--memory", "256M", "--time-limit", "4m") as process:
        next(line for line in process.stderr if "% done" in line)
        process.terminate()
        process.communicate()
    assert ": 2h0" in gamesweep("status", config).stdout
