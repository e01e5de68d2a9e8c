#include "jobs/games/impartial/subtraction_sets.hpp"

#include <algorithm>
#include <numeric>

#include "jobs/games/impartial/settings.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::SubtractionSet;

constexpr std::int64_t largest_subtraction = 100'000'000;

class SetReader {
 public:
  explicit SetReader(const Parameters& parameters)
      : multiples_(parameters["multiple"].integers(1, largest_subtraction)) {}

  SubtractionSets read(const Setting& moves) {
    add_any(moves);
    std::ranges::sort(found_.sets);
    found_.sets.erase(std::unique(found_.sets.begin(), found_.sets.end()), found_.sets.end());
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

  // Before anything is expanded. Doubles, since the counts may not fit in an integer.
  void allow(const Setting& moves, double sets, std::size_t size) {
    constexpr double most_entries = 20'000'000;
    if (size > SubtractionSet::most_moves) moves.fail("a set has at most 65535 moves");
    sets *= static_cast<double>(multiples_.size());
    sets_ += sets;
    entries_ += sets * static_cast<double>(size);
    if (sets_ > max_listed || entries_ > most_entries) {
      moves.fail(
          "a sweep has at most 1,000,000 sets with 20,000,000 moves in all; subtraction-census takes more");
    }
  }

  // `numbers` ascend.
  void add_set(const Setting& moves, const std::vector<std::int64_t>& numbers) {
    if (numbers.back() * multiples_.back() > largest_subtraction) moves.fail("a move is at most 100,000,000");
    for (std::size_t index = 0; index < multiples_.size(); ++index) {
      SubtractionSet& set = found_.sets.emplace_back();
      for (const std::int64_t number : numbers)
        set.moves.push_back(static_cast<std::uint32_t>(number * multiples_[index]));
    }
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
      std::ranges::sort(numbers);
      numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
      if (numbers.size() < entries.size() && sets > 1) {
        found_.skipped += multiples_.size();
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
  return SetReader(parameters).read(parameters["moves"]);
}

}  // namespace gamesweep::jobs
