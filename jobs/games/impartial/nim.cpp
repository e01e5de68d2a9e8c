#include "solver/impartial/nim.hpp"

#include <algorithm>
#include <set>

#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/settings.hpp"
#include "jobs/positions/sweeps.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Heap;

constexpr std::size_t most_heap_columns = 16;

PositionColumns nim_columns(std::size_t heaps) {
  std::vector<Column> keys{key_column("heaps", ColumnType::text, "The number of objects in each heap")};
  for (std::size_t heap = 1; heap <= std::min(heaps, most_heap_columns); ++heap) {
    keys.push_back(key_column("heap_" + std::to_string(heap), ColumnType::integer,
                              "One of them. The first 16 heaps each have such a column"));
  }
  return {std::move(keys), Answers::grundy_and_genus,
          "The numbers to take; 2:5 takes five from the second heap"};
}

// One position for each choice of a size for each heap.
struct NimFamily {
  std::vector<Integers> sizes;
  std::size_t count = 1;

  // The last heap runs fastest.
  [[nodiscard]] std::vector<Heap> member(std::size_t number) const {
    std::vector<Heap> heaps(sizes.size());
    for (std::size_t heap = heaps.size(); heap-- > 0; number /= sizes[heap].size()) {
      heaps[heap] = static_cast<Heap>(sizes[heap][number % sizes[heap].size()]);
    }
    return heaps;
  }
};

NimFamily read_nim_family(const Setting& setting, const Parameters& parameters) {
  NimFamily family;
  for (const Setting& entry : number_entries(setting)) {
    family.sizes.push_back(entry.integers(0, impartial::largest_heap));
    family.count = parameters.count_jobs({family.count, family.sizes.back().size()});
  }
  return family;
}

// One family is kept as its ranges. Several may overlap, and are listed.
struct NimStarts {
  NimFamily family{.count = 0};
  std::vector<std::vector<Heap>> listed;
  std::size_t most_heaps = 0;
};

NimStarts read_nim_starts(const Parameters& parameters) {
  const Setting heaps = parameters["heaps"];
  const std::vector<Setting> entries = number_entries(heaps);
  NimStarts starts;
  if (std::ranges::all_of(entries, is_numbers) || !heaps.is_list()) {
    starts.family = read_nim_family(heaps, parameters);
    starts.most_heaps = entries.size();
    return starts;
  }
  if (std::ranges::any_of(entries, is_numbers))
    heaps.fail("expected heaps such as [3, 4, 5], or a list of such lists");
  std::set<std::vector<Heap>> seen;
  for (const Setting& entry : entries) {
    const NimFamily family = read_nim_family(entry, parameters);
    if (seen.size() + family.count > max_listed)
      entry.fail("a list has at most 1,000,000 positions; one entry takes more");
    starts.most_heaps = std::max(starts.most_heaps, family.sizes.size());
    for (std::size_t number = 0; number < family.count; ++number) {
      if (const auto [member, is_new] = seen.insert(family.member(number)); is_new)
        starts.listed.push_back(*member);
    }
  }
  return starts;
}

class NimPositions final : public PositionSweep {
 public:
  NimPositions(NimStarts starts, impartial::Convention convention)
      : PositionSweep(nim_columns(starts.most_heaps), convention), starts_(std::move(starts)) {}

  [[nodiscard]] std::size_t size() const override { return starts_.family.count + starts_.listed.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    Row key(1 + std::min(starts_.most_heaps, most_heap_columns));
    std::string text;
    for (std::size_t column = 1; const Heap heap : heaps(job)) {
      append_word(text, std::to_string(heap));
      if (column < key.size()) key[column++] = integer(heap);
    }
    key[0] = std::move(text);
    return key;
  }
  [[nodiscard]] std::size_t naming_keys(const Row& /*key*/) const override { return 1; }
  [[nodiscard]] JobEstimate own_estimate(std::size_t /*job*/) const override { return {"", 2e-6}; }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& /*context*/) const override {
    return impartial::nim_position(heaps(job));
  }

 private:
  [[nodiscard]] std::vector<Heap> heaps(std::size_t job) const {
    return starts_.listed.empty() ? starts_.family.member(job) : starts_.listed[job];
  }

  NimStarts starts_;
};

}  // namespace

Game nim_game() {
  return with_misere_play(
      {.name = "nim",
       .summary = "Take any number from one of several heaps",
       .rules =
           "A move takes one or more objects from one heap, and whoever cannot move loses. The Grundy value "
           "is the XOR of the heaps (Bouton).",
       .keys = {{"heaps", "",
                 "Such as [3, 4, 5], each up to 10^18. An entry may be a range; or a list of such lists"}},
       .columns = nim_columns(1).list(),
       .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
         return std::make_unique<NimPositions>(read_nim_starts(parameters), read_convention(parameters));
       }});
}

}  // namespace gamesweep::jobs
