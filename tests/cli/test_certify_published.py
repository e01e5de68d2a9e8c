"""scripts/certify_published.py, on a few rows."""
import subprocess
import sys

ROWS = """\
    shape,grid,stuck,goal_a,goal_b,start,outcome,nodes
    8x8,square,draw,"0,0","7,7","3,3",%s,1200
    21x21,square,draw,"0,0","20,20","10,10",second,1000000000
"""


def test_published_outcomes_are_certified_and_a_false_one_is_found(gamesweep, root):
    gamesweep.write("a.yaml", """
        sweeps:
          - {name: map, game: zigzag, board: "B..#/..../#..A", start: all, analysis: moves}
          - {name: path, game: zigzag, rows: 4, cols: 5, grid: king, start: [1, 1], path: [[2, 2]]}
          - {name: turn, game: zigzag, rows: 4, cols: 5, start: [1, 1], to_move: b}
          - {name: heaps, game: subtraction, moves: [1, 3], heap: 0..5}
    """)
    gamesweep("run", "a.yaml", "--output", "published/a.h5")

    def certify(outcome):
        gamesweep.write("published/b.csv", ROWS % outcome)
        return subprocess.run([sys.executable, root / "scripts/certify_published.py", "--most-nodes", "1e6",
                               "--program", gamesweep.path, "--published", "published", "--output", "all.h5"],
                              cwd=gamesweep.folder, capture_output=True, text=True)

    done = certify("draw")
    assert done.stdout == "11 published outcomes are verified, 0 differ, and 1 are left out\n", done.stderr
    done = certify("first")
    assert done.returncode == 1 and "published as first, and certified as draw" in done.stderr
