"""`play`: a person against perfect play."""
import random
import re

import pytest

HINT = re.compile(r"^  (.+?) +(wins|draws|loses|unknown)(?: \(.*\))?$", re.MULTILINE)
ENDINGS = {"wins": "You win.", "draws": "It is a draw.", "loses": "I win."}

POSITIONS = [
    "zigzag rows=5 cols=5",
    "zigzag rows=4 cols=3 goals=same-row start=3,1",
    "zigzag rows=4 cols=4 grid=king stuck=loses start=2,2",
    "zigzag rows=4 cols=4 grid=hex stuck=keep-reachable start=1,2",
    "zigzag rows=4 cols=4 grid=hex-acute stuck=wins start=1,2",
    "zigzag rows=4 cols=5 grid=honeycomb start=2,2",
    "zigzag shape=3x3x3",
    "zigzag board=A..#/.S../#..B",
    "subtraction moves=1,3,4 heap=20",
    "piece piece=knight row=6 col=7",
    "wythoff row=5 col=3",
    "one-way graph=paths.txt start=a",
    "pruning garden=(()())(())()",
    "loop-the-loop loops=14",
    "octal code=0.77 heap=9",
    "octal code=0.3F heap=12 misere=true",
    "nim heaps=3,4,5 misere=true",
    "wythoff row=5 col=4 misere=true",
    "sum parts=[{game: loop-the-loop, loops: 9}, {game: piece, piece: king, row: 1, col: 2}] misere=true",
    "sum parts=[{game: octal, code: 0.77, heap: 8}, {game: piece, piece: rook, row: 1, col: 2}]",
]


class Opponent:
    """One running game."""

    def __init__(self, gamesweep, words):
        self.process = gamesweep.start("play", *words, "--memory", "256M", stdin=-1)
        self.screen = self.until_prompt()

    def until_prompt(self):
        text = ""
        while not text.endswith(("Your move> ", "undo or quit> ")):
            letter = self.process.stdout.read(1)
            assert letter, text + self.process.stderr.read()
            text += letter
        return text

    def say(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        self.screen = self.until_prompt()
        return self.screen

    def hints(self):
        return dict(HINT.findall(self.say("hint")))

    def finish(self, choose):
        """Plays to the end, and returns the last screen."""
        while self.screen.endswith("Your move> "):
            assert "Illegal" not in self.say(choose(self.hints()))
        self.process.communicate("")
        assert self.process.returncode == 0
        return self.screen


def best(hints):
    return min(hints, key=lambda move: list(ENDINGS).index(hints[move]))


@pytest.mark.parametrize("position", POSITIONS)
def test_hints_and_the_program_both_play_perfectly(gamesweep, position):
    gamesweep.write("paths.txt", "a b\na c\nb c\nb d\nc d\nd e\n")
    words = re.split(r" (?=\w+=)", position)
    outcome = gamesweep.rows("solve", *words)[0]["outcome"]
    value = {"first": "wins", "draw": "draws", "second": "loses"}[outcome]
    assert ENDINGS[value] in Opponent(gamesweep, words).finish(best)

    # From the side that does not lose, the program loses to no way of playing.
    choice = random.Random(position).choice
    side = [] if outcome == "second" else ["--second"]
    last = Opponent(gamesweep, words + side).finish(lambda hints: choice(sorted(hints)))
    assert "I win." in last or (outcome == "draw" and "It is a draw." in last)


def test_illegal_moves_are_explained(gamesweep):
    typed = {"banana": "is not a cell", "9,9": "off the 4x4 board", "0,3": "is a hole",
             "3,2": "not next to the token", "(1, 2)": "on 1,2 already", "1 1": "has been visited",
             "\x1b[2J": r"`\x1b[2J` is not a cell"}
    position = ["zigzag", "board=A..#/.S../..../...B", "path=[[1,2]]"]
    text = gamesweep("play", *position, input="\n".join(typed)).stdout
    complaints = [line for line in text.splitlines() if line.startswith("Illegal move")]
    assert len(complaints) == len(typed)
    assert all(reason in complaint for reason, complaint in zip(typed.values(), complaints))
    assert "I play" not in text


def test_an_impartial_game_lists_legal_moves_after_an_illegal_one(gamesweep):
    text = gamesweep("play", "subtraction", "moves=1,3,4", "heap=3", input="4\n").stdout
    assert re.search(r"Illegal move: .*4.*1.*3", text)
    assert "The numbers to take.\n" in text


def test_undo_goes_back_a_move_of_each_even_after_the_end(gamesweep):
    game = Opponent(gamesweep, ["zigzag", "rows=3", "cols=3"])
    start = game.screen[game.screen.index("\n\n"):]
    assert "nothing to undo" in game.say("undo")
    game.say("RIGHT")
    assert "I win." in game.screen
    assert "The game is over" in game.say("hint")
    assert game.say("undo").endswith(start)
    assert game.process.communicate("quit\n")[0].endswith("Goodbye.\n")


def test_the_end_of_input_leaves_cleanly(gamesweep):
    done = gamesweep("play", "zigzag", "rows=5", "cols=5", input="")
    assert done.stdout.endswith("Your move> \nGoodbye.\n")
    assert done.stderr == ""


def test_a_move_out_of_time_is_not_called_best(gamesweep):
    done = gamesweep("play", "zigzag", "rows=15", "cols=15", "--second", "--time-per-move", "10ms", input="")
    assert "may not be best" in done.stdout


def test_huge_positions_can_be_played(gamesweep):
    far = 10**18
    text = gamesweep("play", "wythoff", f"row={far}", f"col={far - 5}", input=f"hint\n7,{far - 5}\n").stdout
    assert ("13,8", "wins") in HINT.findall(text)
    assert "I play 7,4." in text


@pytest.mark.parametrize("words", [
    "zigzag rows=3..4 cols=3", "subtraction moves=1,2 heap=3..9", "subtraction moves=1,2",
    "subtraction-census largest_move=5", "zigzag rows=3 colls=3", "chess"])
def test_what_is_not_one_position_is_refused(gamesweep, words):
    done = gamesweep("play", *words.split(), input="", code=2)
    assert done.stdout == ""
    assert done.stderr
