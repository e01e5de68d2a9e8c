#include "jobs/games/impartial/subtraction_sets.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/games/impartial/settings.hpp"
#include "jobs/positions/columns.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::SubtractionSet;

constexpr std::int64_t largest_subtraction = 100'000'000;

// Before anything is expanded. Doubles, since the counts may not fit in an integer.
void check_size(const Setting& setting, const std::string& noun, double count, double moves) {
  constexpr double most_entries = 20'000'000;
  if (count > max_listed || moves > most_entries) {
    setting.fail("a sweep has at most 1,000,000 " + noun +
                 " with 20,000,000 moves in all; subtraction-census takes more");
  }
}

template <typename Item>
void keep_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

SubtractionSet multiplied(SubtractionSet set, std::int64_t multiple) {
  for (std::uint32_t& move : set.moves) move = static_cast<std::uint32_t>(move * multiple);
  return set;
}

Integers read_multiples(const Parameters& parameters) {
  return parameters["multiple"].integers(1, largest_subtraction);
}

// Reads sets that are fit for the multiples, and leaves it to the caller to multiply them.
class SetReader {
 public:
  explicit SetReader(Integers multiples) : multiples_(std::move(multiples)) {}

  SubtractionSets read(const Setting& moves) {
    add_any(moves);
    keep_distinct(found_.sets);
    return std::move(found_);
  }

 private:
  void add_any(const Setting& moves) {
    if (const auto named =
            moves.is_scalar() ? find_name(moves.text(), {"squares", "primes", "fibonacci"}) : std::nullopt) {
      if (multiples_.back() != 1) moves.fail("`multiple` needs finite sets");
      found_.sets.push_back({static_cast<SubtractionSet::Kind>(*named + 1)});
    } else if (moves.is_map() && !moves.is_range()) {
      moves.allow_only({"all", "allbut", "subsets", "size"});
      moves.find("all") || moves.find("allbut") ? add_whole(moves) : add_subsets(moves);
    } else {
      const std::vector<Setting> entries = number_entries(moves);
      if (!entries.empty() && std::ranges::all_of(entries, is_numbers)) return add_family(moves, entries);
      if (entries.size() <= 1 && moves.is_scalar())
        moves.fail("expected numbers such as [1, 3, 4], `squares`, `primes` or `fibonacci`");
      if (std::ranges::any_of(entries, is_numbers))
        moves.fail("expected a set such as [1, 3, 4], or a list of sets");
      for (const Setting& entry : entries) add_any(entry);
    }
  }

  void allow(const Setting& moves, double sets, std::size_t size) {
    if (size > SubtractionSet::most_moves) moves.fail("a set has at most 65535 moves");
    sets *= static_cast<double>(multiples_.size());
    sets_ += sets;
    entries_ += sets * static_cast<double>(size);
    check_size(moves, "sets", sets_, entries_);
  }

  // `numbers` ascend.
  void add_set(const Setting& moves, const std::vector<std::int64_t>& numbers) {
    if (numbers.back() * multiples_.back() > largest_subtraction) moves.fail("a move is at most 100,000,000");
    SubtractionSet& set = found_.sets.emplace_back();
    for (const std::int64_t number : numbers) set.moves.push_back(static_cast<std::uint32_t>(number));
  }

  void add_whole(const Setting& moves) {
    if (moves.entries().size() > 1) moves.fail("`all` and `allbut` stand alone");
    const Integers numbers = moves.entries().front().integers(1, largest_subtraction);
    allow(moves, 1, numbers.size());
    add_set(moves, numbers.expand());
    if (moves.find("all")) return;
    if (multiples_.back() != 1) moves.fail("`multiple` needs finite sets");
    found_.sets.back().kind = SubtractionSet::Kind::all_but;
  }

  // One set for each choice of one number from each entry.
  void add_family(const Setting& moves, const std::vector<Setting>& entries) {
    std::vector<Integers> choices;
    double sets = 1;
    for (const Setting& entry : entries) {
      choices.push_back(entry.integers(1, largest_subtraction));
      sets *= static_cast<double>(choices.back().size());
    }
    allow(moves, sets, entries.size());
    for (std::size_t member = 0; member < static_cast<std::size_t>(sets); ++member) {
      std::vector<std::int64_t> numbers;
      std::size_t rest = member;
      for (const Integers& choice : choices) {
        numbers.push_back(choice[rest % choice.size()]);
        rest /= choice.size();
      }
      keep_distinct(numbers);
      if (numbers.size() < entries.size() && sets > 1) {
        ++found_.skipped;
      } else {
        add_set(moves, numbers);
      }
    }
  }

  void add_subsets(const Setting& moves) {
    const Integers pool = moves.at("subsets").integers(1, largest_subtraction);
    const auto count = static_cast<std::int64_t>(pool.size());
    const auto given = moves.find("size");
    const Integers sizes = given ? given->integers(1, count) : Integers({{1, 1, pool.size()}});
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      double subsets = 1;
      for (std::int64_t chosen = 0; chosen < std::min(sizes[index], count - sizes[index]) && subsets < 1e9;
           ++chosen) {
        subsets = subsets * static_cast<double>(count - chosen) / static_cast<double>(chosen + 1);
      }
      allow(moves, subsets, static_cast<std::size_t>(sizes[index]));
    }
    for (const std::int64_t size : sizes.expand())
      add_choices(moves, pool.expand(), static_cast<std::size_t>(size));
  }

  void add_choices(const Setting& moves, const std::vector<std::int64_t>& pool, std::size_t size) {
    std::vector<std::size_t> places(size);
    std::iota(places.begin(), places.end(), 0);
    std::vector<std::int64_t> numbers(size);
    while (true) {
      std::ranges::transform(places, numbers.begin(), [&](std::size_t place) { return pool[place]; });
      add_set(moves, numbers);
      std::size_t movable = size;  // The last place that has room to its right.
      while (movable > 0 && places[movable - 1] == pool.size() - size + movable - 1) --movable;
      if (movable == 0) return;
      std::iota(places.begin() + static_cast<std::ptrdiff_t>(movable) - 1, places.end(),
                places[movable - 1] + 1);
    }
  }

  Integers multiples_;
  SubtractionSets found_;
  double sets_ = 0;
  double entries_ = 0;
};

}  // namespace

SubtractionSets read_subtraction_sets(const Parameters& parameters) {
  const Integers multiples = read_multiples(parameters);
  const SubtractionSets plain = SetReader(multiples).read(parameters["moves"]);
  SubtractionSets found{.skipped = plain.skipped * multiples.size()};
  for (const SubtractionSet& set : plain.sets) {
    for (std::size_t index = 0; index < multiples.size(); ++index)
      found.sets.push_back(multiplied(set, multiples[index]));
  }
  keep_distinct(found.sets);
  return found;
}

SubtractionPairs read_subtraction_pairs(const Parameters& parameters) {
  parameters.exclude("left", "moves");
  parameters.exclude("right", "moves");
  const Integers multiples = read_multiples(parameters);
  const SubtractionSets left = SetReader(multiples).read(parameters["left"]);
  const SubtractionSets right = SetReader(multiples).read(parameters["right"]);
  const auto moves_beside = [&](const SubtractionSets& own, const SubtractionSets& others) {
    double moves = 0;
    for (const SubtractionSet& set : own.sets) moves += static_cast<double>(set.moves.size());
    return moves * static_cast<double>(others.sets.size() * multiples.size());
  };
  const std::size_t count = left.sets.size() * right.sets.size() * multiples.size();
  check_size(parameters["right"], "pairs of sets", static_cast<double>(count),
             moves_beside(left, right) + moves_beside(right, left));

  const std::size_t named = (left.sets.size() + left.skipped) * (right.sets.size() + right.skipped);
  SubtractionPairs found{.skipped = named * multiples.size() - count,
                         .last_kinds = {left.last_kind(), right.last_kind()}};
  for (const SubtractionSet& lefts : left.sets) {
    for (const SubtractionSet& rights : right.sets) {
      for (std::size_t index = 0; index < multiples.size(); ++index)
        found.pairs.push_back({multiplied(lefts, multiples[index]), multiplied(rights, multiples[index])});
    }
  }
  keep_distinct(found.pairs);
  return found;
}

Column heap_column() { return key_column("heap", ColumnType::integer, "The number of objects"); }

Integers read_heaps(const Parameters& parameters, SetKind last_kind) {
  constexpr std::int64_t largest_heap_of_infinite_set = 1'000'000'000;
  const Setting setting = parameters["heap"];
  Integers heaps = setting.integers(
      0, last_kind == SetKind::finite ? impartial::largest_heap : largest_heap_of_infinite_set);
  // Nearly every smaller heap is an option, so only the heap itself bounds the Grundy value.
  if (last_kind == SetKind::all_but && heaps.back() > std::int64_t{SubtractionSet::most_moves})
    setting.fail("with `allbut`, a heap has at most 65535 objects");
  return heaps;
}

void require_period(const Parameters& parameters, std::string_view key, SetKind last_kind, Detail detail) {
  if (last_kind != SetKind::finite)
    parameters[key].fail("no period can be proved for an infinite set: add `heap`, such as 0..100");
  if (detail == Detail::canonical)
    parameters.fail("these keys name no position of subtraction, and so no value: add `heap`, such as 0..20");
}

double moves_below(const SubtractionSet& set, double heap) {
  if (set.kind == SetKind::squares) return std::sqrt(heap);
  if (set.kind == SetKind::primes) return heap / std::log(heap + 3);
  if (set.kind == SetKind::fibonacci) return 2 * std::log(heap + 3);
  return set.kind == SetKind::all_but ? heap / 2 : static_cast<double>(set.moves.size());
}

}  // namespace gamesweep::jobs
