"""`run --mpi` on real ranks."""
import os
import re
import shutil
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest

import ranks
from ranks import finish
from sweeps import BRIEFLY, ENDLESS, SMALL, SMALL_JOBS, answers, wait_for

mpirun = ranks.mpirun
ONE_THREAD = ["--threads", 1, "--memory", "256M"]


def certified(side, start):
    return (f"sweeps: [{{name: hard, game: zigzag, rows: {side}, cols: {side}, start: [{start}, {start}], "
            "certificates: true}]")


def test_every_game_gives_the_table_of_one_process(gamesweep, mpirun, root):
    config = gamesweep.write("all.yaml", (root / "configs/tour.yaml").read_text() + """
  - {name: trivial, game: zigzag, stuck: loses, rows: 1, cols: 14, goals: all, start: all}
  - {name: lines, game: zigzag, rows: 9, cols: 9, analysis: all}
  - {name: king, game: zigzag, rows: 6, cols: 7, grid: king, stuck: wins}
""")
    gamesweep("run", config, "--output", "alone.h5")
    log = mpirun(3, config, "--threads", 2, "--memory", "256M")
    assert log.count(" to run on ") == 1 and "on 3 ranks, each with 2 threads within 256 MiB" in log
    gamesweep("diff", "alone.h5", "results/all.h5")
    shared, alone = (answers(gamesweep.folder / name, "trivial") for name in ("results/all.h5", "alone.h5"))
    assert shared == alone
    assert " 0 to run" in mpirun(2, config)


def check_hard_board(gamesweep, mpirun):
    """Every answer must be proved. But no rank waits for a late one, so they get several chances to meet."""
    # Some five times the nodes of one search, and far fewer than with a table that cannot grow.
    for side, most_nodes in [(12, 2_000_000)] * 2 + [(13, 7_000_000)] * 3:
        log = mpirun(3, gamesweep.write("hard.yaml", certified(side, 6)), *ONE_THREAD)
        gamesweep("verify", "results/hard.h5")
        assert not list(gamesweep.folder.glob("results/*.progress"))
        (row,) = gamesweep.rows("export", "results/hard.h5")
        proof = gamesweep("verify", "results/" + row["certificate"]).stdout
        if "3 ranks work on" in log and " parts" in proof and int(row["nodes"]) < most_nodes:
            return
        shutil.rmtree(gamesweep.folder / "results")
    pytest.fail(f"the ranks never shared the work well\n{log}{proof}")


def test_free_ranks_join_a_search_and_write_its_certificate(gamesweep, mpirun):
    check_hard_board(gamesweep, mpirun)


@pytest.mark.large  # And UCX, below MPICH, patches calls that AddressSanitizer has taken over.
def test_the_other_mpi_serves_too_but_not_under_this_launcher(gamesweep, mpirun, root):
    if not shutil.which("mpicxx.mpich"):
        pytest.skip("this needs Debian's MPICH beside Open MPI")
    subprocess.run(["mpicxx.mpich", "-std=c++20", "-shared", "-fPIC", f"-I{root}",
                    root / "jobs/mpi/module.cpp", "-o", gamesweep.folder / "mpich.so"], check=True)
    words = [gamesweep.write("small.yaml", SMALL), *ONE_THREAD]
    log = mpirun(2, *words, mpirun="mpirun.openmpi", code=2, GAMESWEEP_MPI_MODULE="mpich.so")
    assert "MPI has not joined them" in log and not (gamesweep.folder / "results").exists()
    check_hard_board(gamesweep, partial(mpirun, mpirun="mpirun.mpich", GAMESWEEP_MPI_MODULE="mpich.so"))


@pytest.mark.parametrize("count", [0, 2])
def test_portions_that_were_begun_are_finished_by_any_number_of_ranks(gamesweep, mpirun, count):
    config = gamesweep.write("draw.yaml", certified(8, 3))
    gamesweep("run", config, "--output", "plain/draw.h5")
    (whole,) = gamesweep.folder.glob("plain/certificates/*.proof")
    assert " parts" not in gamesweep("verify", whole).stdout
    gamesweep.write(f"results/draw.h5.progress/{whole.stem}.parts.of-3-portion-1", "")
    mpirun(count, config, *ONE_THREAD) if count else gamesweep("run", config)
    assert " parts" in gamesweep("verify", f"results/certificates/{whole.name}").stdout
    assert not list(gamesweep.folder.glob("results/*.progress"))


def start_endless(gamesweep, mpirun, config=ENDLESS):
    gamesweep.write("endless.yaml", config)
    run = mpirun.start(3, "endless.yaml", *ONE_THREAD, "--save-every", "50ms", "--time-limit", "4m")
    wait_for(lambda: run.poll() is not None or (
        any(b"21x21" in path.read_bytes()[:100] for path in gamesweep.folder.glob("results/*/*.progress"))
        and f"{SMALL_JOBS} solved" in gamesweep("status", "endless.yaml").stdout), "the search")
    assert run.poll() is None, finish(run, None)
    return run


def processor_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def test_split_caps_a_party_the_rest_sleep_and_any_ranks_signal_stops_all(gamesweep, undisturbed, mpirun):
    run = start_endless(gamesweep, mpirun, ENDLESS.replace("cols: 21", "cols: 21, split: 2"))
    assert "a run is under way" in gamesweep("status", "endless.yaml").stdout
    processes = [mpirun.process_of(rank) for rank in range(3)]
    before = [processor_seconds(process) for process in processes]

    def one_sleeps():
        idle, busy, _ = sorted(processor_seconds(each) - start for each, start in zip(processes, before))
        return busy > 0.6 and idle < busy / 3

    wait_for(one_sleeps, "two busy ranks beside an idle one")
    log = ""
    while "% full" not in log:  # From then on the search has an outlook to leave.
        log += next(run.stdout)
    os.kill(processes[1], signal.SIGUSR1)
    log += run.stdout.read()
    assert run.wait() == 75, log
    assert "stopped by SIGUSR1 with 1 job left" in log
    assert "2 ranks work on" in log and "3 ranks work" not in log
    assert answers(gamesweep.folder / "results/endless.h5") == undisturbed
    assert re.search(r"21x21.* so far, .*table", gamesweep("status", "endless.yaml").stdout)
    gamesweep.write("endless.yaml", BRIEFLY + ENDLESS)
    assert "resuming from saved" in gamesweep("run", "endless.yaml", code=75).stderr


@pytest.mark.parametrize("rank", [0, 2])
def test_a_killed_rank_loses_no_finished_job(gamesweep, undisturbed, mpirun, rank):
    run = start_endless(gamesweep, mpirun)
    os.kill(mpirun.process_of(rank), signal.SIGKILL)
    finish(run, None)
    assert run.returncode not in (0, 75)
    gamesweep.write("endless.yaml", BRIEFLY + ENDLESS)
    log = mpirun(2, "endless.yaml", *ONE_THREAD, code=75)
    assert f"{SMALL_JOBS} done before" in log and "resuming from saved" in log and "1 job over budget" in log
    assert answers(gamesweep.folder / "results/endless.h5") == undisturbed


def test_a_refusal_is_said_once_and_ranks_must_agree(gamesweep, mpirun):
    gamesweep.write("small.yaml", SMALL)
    gamesweep.write("other.yaml", SMALL.replace("2..5", "2..4"))
    gamesweep.write("bad.yaml", SMALL.replace("rows", "rouws"))
    assert mpirun(3, "bad.yaml", code=2).count("gamesweep: ") == 1
    assert "on rank 1: " in mpirun(1, "small.yaml", ":", *mpirun.words(1, "bad.yaml"), code=2)
    assert "rank 1 has another config" in mpirun(1, "small.yaml", ":", *mpirun.words(1, "other.yaml"), code=2)
    assert not (gamesweep.folder / "results").exists()


def test_a_rank_with_a_folder_of_its_own_fails_the_run(gamesweep, mpirun):
    gamesweep.write("small.yaml", SMALL)
    (gamesweep.folder / "results").mkdir()
    apart = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none results && exec "$@"', "-"]
    log = mpirun(1, "small.yaml", ":", "-n", 1, *apart, gamesweep.path, "run", "--mpi", "small.yaml", code=1)
    assert "on rank 1: " in log and "not the folder that rank 0 writes to" in log


@pytest.mark.parametrize("words", [["run", "--mpi"], ["submit", "--nodes", "2"]])
def test_without_mpi_the_program_says_what_is_missing(gamesweep, words):
    alone = shutil.copy(gamesweep.path, gamesweep.write("bin/gamesweep", ""))
    done = subprocess.run([alone, *words, gamesweep.write("small.yaml", SMALL)], cwd=gamesweep.folder,
                          text=True, capture_output=True)
    assert done.returncode == 2 and "built without MPI" in done.stderr and "libopenmpi-dev" in done.stderr
