"""Real MPI ranks, in network and process namespaces of their own that have only loopback."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ISOLATE = ["unshare", *([] if os.geteuid() == 0 else ["--map-root-user"]), "--net", "--pid", "--kill-child",
           "--mount-proc", "sh", "-c", 'ip link set lo up && "$@"', "-"]
# MPI never frees some of its memory, which a sanitizer would hold against the program.
VARIABLES = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
             "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_MCA_hwloc_base_binding_policy": "none",
             "OMPI_MCA_odls_base_sigkill_timeout": "0", "ASAN_OPTIONS": "detect_leaks=0"}


def require_module(program):
    if not program.with_name("gamesweep-mpi.so").exists():
        cache = program.with_name("CMakeCache.txt")
        assert not (shutil.which("mpicc") and cache.exists() and "GAMESWEEP_MPI:BOOL=ON" in cache.read_text())
        pytest.skip("this build has no MPI")


class Launcher:
    """Starts `gamesweep run ... --mpi`."""

    def __init__(self, gamesweep):
        self.gamesweep = gamesweep
        self.started = []

    def words(self, ranks, *words):
        return ["-n", str(ranks), str(self.gamesweep.path), "run", "--mpi", *map(str, words)]

    def start(self, ranks, *words, mpirun="mpirun", **variables):
        self.started.append(subprocess.Popen(
            [*ISOLATE, mpirun, *self.words(ranks, *words)], env=os.environ | VARIABLES | variables, text=True,
            cwd=self.gamesweep.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT))
        return self.started[-1]

    def __call__(self, *words, code=0, **options):
        """Runs to the end, and gives all that was printed."""
        return finish(self.start(*words, **options), code)

    def process_of(self, rank):
        """Its number outside the namespace."""
        def is_it(process):
            try:
                return ((process / "cwd").resolve() == self.gamesweep.folder.resolve()
                        and re.search(rf"\0(PMI|PMIX)_RANK={rank}\0", (process / "environ").read_text()))
            except (OSError, ValueError):
                return False

        (process,) = filter(is_it, Path("/proc").glob("[0-9]*"))
        return int(process.name)


def finish(run, code):
    printed = run.communicate(timeout=240)[0]
    assert code in (None, run.returncode), printed
    return printed


@pytest.fixture
def mpirun(gamesweep):
    require_module(gamesweep.path)
    if not all(map(shutil.which, ["mpirun", "ip"])) or subprocess.run([*ISOLATE, "true"]).returncode != 0:
        pytest.skip("the MPI tests need mpirun, ip, and namespaces of their own")
    launcher = Launcher(gamesweep)
    yield launcher
    for run in launcher.started:
        run.kill()
        run.communicate()
