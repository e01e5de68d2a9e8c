// Each pruning rule alone, against a brute force of the game without goals.
#include "solver/zigzag/bipartite/reducer.hpp"

#include <gtest/gtest.h>

#include <random>

#include "solver/zigzag/bipartite/decompositions.hpp"
#include "solver/zigzag/bipartite/plane.hpp"
#include "solver/zigzag/bipartite/terrain.hpp"
#include "tests/support/random_games.hpp"

namespace gamesweep::zigzag::bipartite {
namespace {

using Grid41 = Plane<41>;
using CellSet = Grid41::Set;
using Cells = Region<Grid41>;

struct Sample {
  const Terrain<Grid41>& terrain;
  const Grid41& grid;
  Reducer<Grid41>& reducer;
  Cells region;  // Without a matching.
  CellSet token;

  [[nodiscard]] bool wins(const CellSet& ours, const CellSet& theirs, const CellSet& finishes,
                          const CellSet& from) const {
    for (CellSet moves = grid.ours_beside(from) & ours; moves.any();) {
      const CellSet move = moves.take_lowest();
      CellSet replies = grid.theirs_beside(move) & theirs;
      bool won = replies.any() || (move & finishes).any();
      while (won && replies.any()) {
        const CellSet reply = replies.take_lowest();
        won = wins(ours - move, theirs - reply, finishes, reply);
      }
      if (won) return true;
    }
    return false;
  }
  [[nodiscard]] bool wins(const Cells& cells) const {
    return wins(cells.ours, cells.theirs, cells.finishes, token);
  }
  [[nodiscard]] bool wins_without(const CellSet& removed) const {
    return wins(region.ours - removed, region.theirs, region.finishes, token);
  }

  [[nodiscard]] Cells live() const {
    Cells cells = region;
    cells.spares = cells.ours;
    reducer.keep_live(cells, reducer.matcher().match(cells, cells.theirs));
    return cells;
  }
};

// `check` says whether the rule removed anything from a position that was won, which must happen often.
template <typename Check>
void check_rule(const Check& check) {
  int telling = 0;
  for (int seed = 0; seed < 3000 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    RandomGames games(seed);
    const Rules rules = games.with_goals(games.bipartite_lattice(36));
    const Position position = games.position(rules, games.any_cell(rules.board.size()), games.between(0, 8));
    const Layouts layouts = plane_layouts(rules.board).value();
    const std::uint8_t colour = layouts[0].places[index(position.token())].kind == Kind::theirs ? 0 : 1;
    const Terrain<Grid41> terrain(rules, Side::a, layouts[colour], colour);
    Reducer<Grid41> reducer(terrain.geometry());
    CellSet targets;
    telling += check(Sample{terrain, terrain.geometry(), reducer, terrain.compile(position, targets),
                            terrain.single(position.token())})
                   ? 1
                   : 0;
  }
  EXPECT_GT(telling, 20);
}

TEST(PruningRule, Matching) {
  check_rule([](const Sample& sample) {
    const bool wins = sample.wins(sample.region);
    EXPECT_EQ(sample.wins(sample.live()), wins);
    return wins && sample.live().ours != sample.region.ours;
  });
}

TEST(PruningRule, DeadEnds) {
  check_rule([](const Sample& sample) {
    const CellSet removed = sample.reducer.dead_ends(sample.region, sample.token);
    const bool wins = sample.wins(sample.region);
    EXPECT_EQ(sample.wins_without(removed), wins);
    return wins && removed.any();
  });
}

TEST(PruningRule, Connection) {
  check_rule([](const Sample& sample) {
    const CellSet removed = sample.reducer.cut_off(sample.region);
    const bool wins = sample.wins(sample.region);
    EXPECT_EQ(sample.wins_without(removed), wins);
    return wins && removed.any();
  });
}

TEST(PruningRule, SingleSpare) {
  check_rule([](Sample sample) {
    sample.region = sample.live();
    if (!Reducer<Grid41>::needs_every_cell(sample.region)) return false;
    for (CellSet rest = sample.region.ours; rest.any();)
      EXPECT_FALSE(sample.wins_without(rest.take_lowest()));
    return sample.wins(sample.region);
  });
}

TEST(PruningRule, Tail) {
  check_rule([](const Sample& sample) {
    Cells core = sample.live();
    if (!sample.reducer.prune(core, sample.token)) {
      EXPECT_FALSE(sample.wins(sample.region));
      return false;
    }
    Cells tail;
    const CellSet exits =
        sample.reducer.split(core, sample.reducer.core_of(core, sample.token, core.ours), tail);
    bool tail_won = true;
    for (CellSet rest = exits; rest.any();) {
      const CellSet exit = rest.take_lowest();
      tail_won = tail_won && sample.wins(tail.ours, tail.theirs - exit, tail.finishes, exit);
    }
    if (tail_won || Reducer<Grid41>::needs_every_cell(core)) {
      EXPECT_EQ(tail_won && sample.wins(core), sample.wins(sample.region));
    }
    return exits.any() && tail_won;
  });
}

TEST(PruningRule, Lean) {
  MemoryPool no_memory(0);
  const ProofTable<Grid41::key_words> table(no_memory);
  check_rule([&](const Sample& sample) {
    Expander<Grid41> expander(sample.terrain, table);
    if (!expander.open(sample.region, sample.token) ||
        Reducer<Grid41>::needs_every_cell(expander.tasks[0].region) || !Decompositions(expander, 0).lean())
      return false;
    const Cells& lean = expander.tasks[1].region;
    EXPECT_TRUE(Reducer<Grid41>::needs_every_cell(lean));
    const bool wins = sample.wins(lean);
    EXPECT_TRUE(!wins || sample.wins(sample.region));
    return wins;
  });
}

template <typename Geometry>
void expect_every_bit_in_the_key() {
  using Set = typename Geometry::Set;
  typename Geometry::Key seen{};
  const auto expect_own_bit = [&](const typename Geometry::Key& key) {
    int bits = 0;
    for (std::size_t i = 0; i < key.size(); ++i) {
      bits += std::popcount(key[i] & ~seen[i]);
      seen[i] |= key[i];
    }
    EXPECT_EQ(bits, 1);
  };
  for (std::size_t which = 0; which < 6; ++which) {
    for (std::size_t bit = 0; bit < Geometry::bits; ++bit) {
      std::array<Set, 3> sets{};
      sets[which / 2].set(Geometry::bit_of({Kind::ours, which % 2 == 1, static_cast<std::uint16_t>(bit)}));
      expect_own_bit(Geometry::pack(sets, 0));
    }
  }
  for (std::uint64_t tag = 1; tag <= 2 * Set::capacity + 1; tag *= 2) expect_own_bit(Geometry::pack({}, tag));
}

TEST(Plane, KeysLoseNothing) {
  expect_every_bit_in_the_key<Plane<41>>();
  expect_every_bit_in_the_key<Plane<51>>();
  expect_every_bit_in_the_key<Plane<64>>();
  expect_every_bit_in_the_key<Plane<83>>();
  expect_every_bit_in_the_key<Plane<128>>();
  expect_every_bit_in_the_key<Plane<189>>();
  expect_every_bit_in_the_key<Plane<512>>();
}

template <std::size_t Bits, std::size_t WiderBits>
void expect_narrowed_keys_to_be_the_same() {
  std::mt19937_64 random(Bits);
  const auto any_place = [&] {
    return Place{Kind::ours, random() % 2 == 1, static_cast<std::uint16_t>(random() % Bits)};
  };
  for (unsigned round = 0; round < 2000; ++round) {
    std::array<typename Plane<Bits>::Set, 3> narrow{};
    std::array<typename Plane<WiderBits>::Set, 3> wide{};
    for (std::size_t cell = 0; cell < 60; ++cell) {
      const Place place = any_place();
      narrow[cell % 3].set(Plane<Bits>::bit_of(place));
      wide[cell % 3].set(Plane<WiderBits>::bit_of(place));
    }
    const Place token = any_place();
    const auto tag = [&](std::size_t bit) { return (round % 7 == 0 ? 0 : 2 * (bit + 1)) + round % 2; };
    ASSERT_EQ(Plane<Bits>::template narrowed<WiderBits>(
                  Plane<WiderBits>::pack(wide, tag(Plane<WiderBits>::bit_of(token)))),
              Plane<Bits>::pack(narrow, tag(Plane<Bits>::bit_of(token))));
  }
}

TEST(Plane, NarrowedKeysAreItsOwn) {
  expect_narrowed_keys_to_be_the_same<51, 64>();
  expect_narrowed_keys_to_be_the_same<83, 189>();
  expect_narrowed_keys_to_be_the_same<128, 189>();
}

}  // namespace
}  // namespace gamesweep::zigzag::bipartite
