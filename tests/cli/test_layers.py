"""The check that includes point downwards."""
import subprocess

import pytest


@pytest.mark.parametrize("file, header, fault", [
    ("jobs/run/a.cpp", "jobs/store/hdf5/b.hpp", None),
    ("jobs/store/a.cpp", "jobs/run/b.hpp", "a.cpp:1: jobs/run/b.hpp is not below jobs/store/"),
    ("jobs/games/zigzag/a.cpp", "jobs/games/impartial/b.hpp", "is not below"),
    ("solver/verify/a.hpp", "solver/core/b.hpp", "is not below"),
    ("solver/zigzag/certificate/a.hpp", "solver/zigzag/bipartite/b.hpp", "is not below"),
    ("jobs/run/a.cpp", "../cli/b.hpp", "is not below"),
    ("jobs/new/a.cpp", "jobs/text/b.hpp", "has no place"),
])
def test_an_include_must_point_downwards(gamesweep, root, file, header, fault):
    gamesweep.write(file, f'#include "{header}"\n')
    done = subprocess.run([root / "scripts/check-layers", gamesweep.folder], capture_output=True, text=True)
    assert done.returncode == (1 if fault else 0)
    assert fault in done.stderr if fault else done.stderr == ""
