"""A second checker that follows docs/reference/certificates.md, to show that the page is complete.

It takes plane lattices and games that are not yet over, and fails by an assertion.
"""
import zlib
from collections import namedtuple

Fact = namedtuple("Fact", "by_hero heads zone fence wall finishes", defaults=[False] + [frozenset()] * 5)
SQUARE = [(0, 1), (0, -1), (1, 0), (-1, 0)]
HEX, ACUTE = [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]
GRID_STEPS = [SQUARE, SQUARE + HEX + ACUTE, SQUARE + HEX, SQUARE + ACUTE, SQUARE]


def numbers_of(data):
    value = shift = 0
    for byte in data:
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield value
            value = shift = 0


def checked(data):
    assert zlib.crc32(data[:-4]) == int.from_bytes(data[-4:], "little")
    return data[:-4]


def frames_of(data):
    while data:
        start = next(place for place, byte in enumerate(data) if byte < 128) + 1
        end = start + next(numbers_of(data)) + 4
        yield numbers_of(checked(data[start:end]))
        data = data[end:]


class Checker:
    def __init__(self, proof):
        assert proof.startswith(b"gamesweep proof\n") and proof[16] in (1, 2, 3, 4)
        self.frames = frames_of(proof[17:]) if proof[16] % 2 == 0 else None
        self.numbers = next(self.frames) if self.frames else numbers_of(checked(proof)[17:])
        grid = next(self.numbers)
        (rows, cols), holes = self.take(), self.take()
        cells = {divmod(cell, cols): cell for cell in range(rows * cols) if cell not in holes}
        self.size = rows * cols
        self.board = {cell: {cells[r + down, c + right] for down, right in GRID_STEPS[grid]
                             if (r + down, c + right) in cells
                             and not (grid == 4 and down and (min(r, r + down) + c) % 2)}
                      for (r, c), cell in cells.items()}
        self.stuck = ["draw", "loses", "wins", "keep-reachable"][next(self.numbers)]
        self.goals, self.path = self.take(2), self.take()
        self.outcome = ["first", "second", "draw"][next(self.numbers)]
        self.rule = "defence" if self.stuck == self.outcome == "draw" else self.stuck

    def take(self, count=None):
        return [next(self.numbers) for _ in range(next(self.numbers) if count is None else count)]

    def near(self, *cells):
        return frozenset().union(*(self.board[cell] for cell in cells))

    def check(self):
        mover = (len(self.path) - 1) % 2
        heroes = {"first": [mover], "second": [1 - mover], "draw": [mover, 1 - mover]}[self.outcome]
        if self.frames:
            assert self.check_parts() >= set(heroes)
        else:
            for hero in heroes:
                self.run(hero, [])
                self.conclude(hero)
        assert next(self.numbers, None) is None
        return self.outcome

    def check_parts(self):
        parts, concluded = [], set()
        for self.numbers in self.frames:
            kind, kept, groups = self.take(3)
            cited = []
            for _ in range(groups):
                (hero, facts), place = parts[-1 - next(self.numbers)], -1
                assert hero == kind % 2
                for skipped in self.take():
                    place += 1 + skipped
                    cited.append(facts[place])
            self.numbers = next(self.frames)
            self.run(kind % 2, list(cited))
            parts.append((kind % 2, self.kept[len(cited):]))
            assert len(parts[-1][1]) == kept
            if kind >= 2:
                self.conclude(kind % 2)
                concluded.add(kind % 2)
        return concluded

    def run(self, hero, kept):
        self.goal, self.stack, self.kept = self.goals[hero], [], kept
        while number := next(self.numbers):
            fact = self.STEPS[number % 16](self, number // 16)
            lone = fact.heads if len(fact.heads) == 1 else set()
            self.stack.append(
                fact._replace(zone=fact.zone - lone, fence=fact.fence - lone, wall=fact.wall - lone))

    def conclude(self, hero):
        (fact,), visited = self.stack, set(self.path)
        traps = (self.near(self.goal) | {self.goal}) - {self.goals[1 - hero]}
        assert fact.heads == {self.path[-1]} and fact.by_hero == (hero != (len(self.path) - 1) % 2)
        assert not fact.zone & (visited | set(self.goals))
        assert fact.fence <= visited | traps and fact.wall <= visited
        assert all(self.near(cell) & traps - visited - fact.zone for cell in fact.finishes)

    def join(self, n):
        facts = [self.stack.pop() for _ in range(n)]
        assert not any(fact.by_hero for fact in facts)
        return Fact(False, *(frozenset().union(*sets) for sets in zip(*(fact[1:] for fact in facts))))

    def move(self, n):
        by_hero, heads, zone, fence, wall, finishes = self.stack.pop()
        assert not by_hero and n not in zone | heads
        if not self.near(n) & heads and self.rule not in ("defence", "loses"):
            finishes |= {n}
        return Fact(True, frozenset([n]), zone | heads, fence | self.near(n) - heads, wall, finishes)

    def reply(self, n):
        fact = self.stack.pop()
        assert fact.by_hero and n in self.near(*fact.heads) - fact.zone
        return fact._replace(by_hero=False, heads=frozenset([n]), zone=fact.zone | fact.heads)

    def shield(self, _):
        tail, core = self.stack.pop(), self.stack.pop()
        played = core.zone | core.heads
        assert not tail.by_hero and not tail.zone & played
        return core._replace(zone=core.zone | tail.heads | tail.zone, wall=core.wall | tail.wall,
                             fence=core.fence - tail.heads | tail.fence,
                             finishes=core.finishes - self.near(*tail.heads - played) | tail.finishes)

    def keep(self, _):
        self.kept.append(self.stack[-1])
        return self.stack.pop()

    def recall(self, n):
        return self.kept[-1 - n]

    def halt(self, n):
        if n in self.near(self.goal):
            return Fact(heads=frozenset([n]))
        assert self.rule in ("defence", "wins")
        return Fact(heads=frozenset([n]), wall=self.near(n))

    def pairs(self, n):
        entries, answers = self.take(n), self.take(n)
        partners = set(zip(entries, answers)) | set(zip(answers, entries))
        assert self.rule in ("defence", "loses") and len(dict(partners)) == len(partners)
        assert all(one in self.near(another) for one, another in partners)
        return Fact(False, frozenset(entries), frozenset(entries + answers),
                    self.near(*answers) - set(entries))

    def seal(self, n):
        fact, theirs, ours = self.stack.pop(), set(self.take(n)), set(self.take())
        assert self.rule in ("defence", "keep-reachable")
        return fact._replace(zone=fact.zone | theirs | ours, wall=fact.wall | self.near(*theirs) - ours,
                             fence=(fact.fence | self.near(*ours)) - theirs)

    def dead_end(self, n):
        fact, others = self.stack.pop(), self.near(n) - set(self.take(1))
        assert self.rule in ("defence", "keep-reachable") and not (fact.by_hero and fact.heads & others)
        return fact._replace(zone=fact.zone | {n}, fence=fact.fence - {n}, wall=fact.wall | others)

    def detour(self, n):
        fact, v = self.stack.pop(), next(self.numbers)
        assert self.rule == "loses" and v in self.near(n) and not {n, v} & (fact.zone | fact.heads)
        stands = fact.zone | fact.heads if fact.by_hero else fact.zone
        fence = fact.fence.union(*(self.near(b) - self.near(p) - {p}
                                   for a, b in ((n, v), (v, n)) for p in self.near(a) & stands))
        return fact._replace(zone=fact.zone | {n, v}, fence=fence - {n, v})

    def mirror(self, _):
        fact, images = self.stack.pop(), self.take(self.size)
        assert sorted(images) == list(range(self.size)) and all(images[goal] == goal for goal in self.goals)
        assert all(images[to] in self.board[images[cell]] for cell in self.board for to in self.board[cell])
        return Fact(fact.by_hero, *(frozenset(images[cell] for cell in cells) for cells in fact[1:]))

    def wait(self, n):
        fact, paired = self.stack.pop(), self.pairs(n)
        zone, heads = fact.zone | fact.heads, fact.heads | paired.heads
        assert self.rule == "defence" and not fact.by_hero and len(fact.heads) == 1 and not zone & paired.zone
        return fact._replace(heads=heads, zone=zone | paired.zone, fence=(fact.fence | paired.fence) - heads)

    STEPS = dict(enumerate([join, move, reply, shield, keep, recall, halt, pairs, seal, dead_end, detour,
                            mirror, wait], start=1))
