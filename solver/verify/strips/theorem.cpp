#include "solver/verify/strips/theorem.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <utility>

#include "solver/verify/strips/middle.hpp"

namespace gamesweep::verify::strips {
namespace {

constexpr std::uint64_t strips_version = 1;
constexpr std::size_t most_rows = 12;
constexpr std::int64_t most_classes = 256;
constexpr std::array<Aim, 4> aims{{{0, false}, {1, false}, {0, true}, {1, true}}};

std::string_view checked_body(std::string_view bytes) {
  require(bytes.starts_with(magic) && bytes.size() >= magic.size() + 4, "it is no certificate of a strip");
  std::uint32_t stated = 0;
  for (std::size_t back = 1; back <= 4; ++back)
    stated = stated * 256 + static_cast<std::uint8_t>(bytes[bytes.size() - back]);
  bytes.remove_suffix(4);
  require(crc32(bytes) == stated, "its checksum is wrong");
  return bytes.substr(magic.size());
}

Classes read_classes(Reader& reader) {
  Classes classes;
  classes.from = reader.below(most_classes);
  classes.period = reader.below(most_classes);
  require(classes.from > 0 && classes.period > 0, "a number is out of range");
  return classes;
}

Theorem read_theorem(Reader& reader) {
  require(reader.number() == strips_version, "it has a later format: update gamesweep");
  Theorem theorem;
  theorem.rows = reader.below(most_rows + 1);
  const auto rows = static_cast<std::size_t>(theorem.rows);
  theorem.grid = static_cast<Grid>(reader.below(static_cast<std::size_t>(Grid::honeycomb) + 1));
  theorem.upright = reader.below(2) == 1;
  theorem.stuck = static_cast<Stuck>(reader.below(static_cast<std::size_t>(Stuck::wins) + 1));
  for (Point& goal : theorem.goals) goal = {reader.below(rows), reader.below(2)};
  theorem.example_cols = static_cast<std::int64_t>(reader.number());
  theorem.example_start = {reader.below(rows), static_cast<std::int64_t>(reader.number())};
  require(theorem.example_cols == 0 || theorem.is_game(theorem.example_cols, theorem.example_start),
          "its example is no game");
  theorem.before = read_classes(reader);
  theorem.after = read_classes(reader);
  for (std::int64_t left = theorem.before.count() * theorem.after.count() * theorem.rows; left > 0; --left) {
    const std::uint32_t code = reader.below(4);
    theorem.outcomes.push_back(code == 0 ? std::nullopt : std::optional(static_cast<Outcome>(code - 1)));
  }
  return theorem;
}

// Of the end before the start (0) or after it (1), on boards of this parity, from starts of this colour.
Setting setting_of(const Theorem& theorem, Aim aim, std::int64_t parity, std::int64_t colour,
                   std::size_t end) {
  const std::int64_t rows = theorem.rows;
  const std::int64_t cols = 6 + parity;
  const auto point = [&](std::int64_t cell) {
    if (end == 1) cell = rows * cols - 1 - cell;
    return Point{cell % rows, cell / rows};
  };
  Setting setting{.rows = rows, .attacker_wins_if_stuck = aim.wins_if_stuck(theorem.stuck)};
  const bool has_colours = theorem.grid == Grid::square || theorem.grid == Grid::honeycomb;
  for (std::int64_t cell = 0; cell < 2 * rows; ++cell) {
    SlotSet later = 0;
    for (std::int64_t next = cell + 1; next < cell + 2 * rows; ++next)
      later |= theorem.are_neighbours(point(cell), point(next)) ? 1U << next % (2 * rows) : 0;
    setting.later_neighbours.push_back(later);
    for (const std::size_t player : {0U, 1U}) {
      const std::size_t role = player == aim.player ? 1 : 0;
      // A moves from the start, and so from every cell of its colour.
      const bool is_turn = ((point(cell).row + point(cell).col) % 2 == colour) == (player == 0);
      if (is_turn || !has_colours) setting.may_move.at(role) |= 1U << cell;
      if (point(cell) == theorem.goal(player, cols)) setting.goals.at(role) = 1U << cell;
    }
  }
  return setting;
}

class TheoremCheck {
 public:
  TheoremCheck(std::string_view bytes, const Means& means, std::uint64_t& tests_passed)
      : reader_(checked_body(bytes)),
        theorem_(read_theorem(reader_)),
        memory_(means.memory),
        tests_(means, tests_passed) {
    for (Number& end : chosen_) end = reader_.below(chosen_.size() + 1);
    while (outlines_.size() < std::ranges::max(chosen_))
      outlines_.push_back(read_outline(reader_, theorem_.rows, memory_));
    require(reader_.at_end(), "something follows the proof");
  }

  Theorem check() && {
    // Beyond these, the table, the ends, the colours and the grid all repeat.
    Classes all{std::max(theorem_.before.from, theorem_.after.from),
                std::lcm(2, std::lcm(theorem_.before.period, theorem_.after.period))};
    for (const Outline& outline : outlines_) {
      require(all.count() <= most_classes, "it repeats too late");
      all = {std::max(all.from, outline.columns.from + 1), std::lcm(all.period, outline.columns.period)};
    }
    require(all.count() <= most_classes, "it repeats too late");
    for (std::int64_t before = 0; before < all.count(); ++before) {
      for (std::int64_t after = 0; after < all.count(); ++after) {
        for (std::int64_t row = 0; row < theorem_.rows; ++row) check_start(before + 1 + after, {row, before});
      }
    }
    return std::move(theorem_);
  }

 private:
  void check_start(std::int64_t cols, Point start) {
    const std::optional<Outcome> outcome = theorem_.outcome(cols, start);
    require(outcome.has_value() == theorem_.is_game(cols, start),
            "the table mistakes which starts are games");
    if (outcome == Outcome::first || outcome == Outcome::second)
      check_aim(cols, start, outcome == Outcome::first ? 0 : 1);
    if (outcome != Outcome::draw) return;
    check_aim(cols, start, 2);
    check_aim(cols, start, 3);
  }

  void check_aim(std::int64_t cols, Point start, std::size_t aim) {
    const std::int64_t colour = (start.row + start.col) % 2;
    std::array<const Outline*, 2> ends{};
    for (const std::size_t end : {0U, 1U}) {
      const Number chosen = chosen_.at(8 * aim + static_cast<std::size_t>(4 * (cols % 2) + 2 * colour) + end);
      require(chosen > 0, "an end is missing");
      ends[end] = &outlines_[chosen - 1];
      const Setting setting = setting_of(theorem_, aims.at(aim), cols % 2, colour, end);
      if (checked_.emplace(chosen, setting).second) check_layers(*ends[end], setting, memory_, tests_);
    }
    tests_.next([&] {
      require(meets_aim(theorem_, cols, start, aims.at(aim), ends, memory_),
              "the ends do not give a start its value");
    });
  }

  Reader reader_;
  Theorem theorem_;
  Allowance memory_;
  Checklist tests_;
  // By aim, parity of the length, colour of the start, and last the side: an outline from 1, or 0.
  std::array<Number, 32> chosen_{};
  std::vector<Outline> outlines_;
  std::set<std::pair<Number, Setting>> checked_;
};

}  // namespace

bool Theorem::are_neighbours(Point one, Point another) const {
  if (upright) {
    one = {one.col, one.row};
    another = {another.col, another.row};
  }
  const std::int64_t down = another.row - one.row;
  const std::int64_t right = another.col - one.col;
  if (std::max(std::abs(down), std::abs(right)) != 1) return false;
  if (down == 0) return true;
  if (right == 0) return grid != Grid::honeycomb || (std::min(one.row, another.row) + one.col) % 2 == 0;
  return grid == Grid::king || (grid == Grid::hex && down == right) ||
         (grid == Grid::hex_acute && down == -right);
}

Theorem check_theorem(std::string_view bytes, std::size_t memory) {
  std::uint64_t tests_passed = 0;
  return check_theorem(bytes, {memory}, tests_passed);
}

Theorem check_theorem(std::string_view bytes, const Means& means, std::uint64_t& tests_passed) {
  return TheoremCheck(bytes, means, tests_passed).check();
}

std::string without_example(std::string_view bytes) {
  const std::string_view body = checked_body(bytes);
  Reader reader(body);
  const auto place_after = [&](int numbers) {
    for (; numbers > 0; --numbers) reader.number();
    return body.size() - reader.bytes_left();
  };
  std::string rest(body.substr(0, place_after(9)));  // The version, the rules and the goals.
  return rest.append(body.substr(place_after(3)));
}

}  // namespace gamesweep::verify::strips
