#include "solver/impartial/pruning.hpp"

#include <set>

#include "jobs/budget/memory_account.hpp"
#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/settings.hpp"
#include "jobs/input/text_file.hpp"
#include "jobs/positions/sweeps.hpp"

namespace gamesweep::jobs {
namespace {

PositionColumns garden_columns() {
  return {{key_column("garden", ColumnType::text, "Each pair of brackets is a twig"),
           key_column("twigs", ColumnType::integer, "Their number, which is that of the moves")},
          Answers::grundy_and_genus,
          "The twigs to cut, counted from 1 in the order of their opening brackets"};
}

class Gardens final : public PositionSweep {
 public:
  explicit Gardens(const Parameters& parameters)
      : PositionSweep(garden_columns(), read_convention(parameters)) {
    parameters.exclude("twigs", "garden");
    parameters.has("twigs") ? list_all(parameters) : read_written(parameters["garden"]);
  }

  [[nodiscard]] std::size_t size() const override { return written_.size() + listed_.size(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    std::string text = garden(job);
    const std::size_t twigs = text.size() / 2;
    return {std::move(text), integer(twigs)};
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return {"", 1e-6 + (written_.empty() ? 0 : 1e-8 * static_cast<double>(written_[job].size()))};
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& /*context*/) const override {
    constexpr std::size_t bytes_per_bracket = 28;
    if (!written_.empty()) expect_allocations(written_[job].size() * bytes_per_bracket);
    return impartial::garden_position(garden(job));
  }

 private:
  [[nodiscard]] std::string garden(std::size_t job) const {
    return written_.empty() ? impartial::unpack_garden(listed_[job]) : written_[job];
  }

  void read_written(const Setting& gardens) {
    std::set<std::string> seen;
    for (const Setting& item : gardens.items()) {
      if (item.is_map()) item.allow_only({"file"});
      const std::string text =
          item.is_map() ? read_text_file(item.at("file").file(), std::size_t{1} << 25) : item.text();
      std::string garden = read_setting(item, [&] { return impartial::read_garden(text); });
      if (seen.insert(garden).second) written_.push_back(std::move(garden));
    }
  }

  void list_all(const Parameters& parameters) {
    const std::vector<std::int64_t> sizes = parameters["twigs"].integers(1, 32).expand();
    std::size_t count = 0;
    for (const std::int64_t twigs : sizes) count += impartial::count_gardens(static_cast<std::size_t>(twigs));
    listed_.reserve(parameters.count_jobs({count}));
    for (const std::int64_t twigs : sizes) {
      const auto gardens = impartial::all_gardens(static_cast<std::size_t>(twigs));
      listed_.insert(listed_.end(), gardens.begin(), gardens.end());
    }
  }

  std::vector<std::string> written_;
  std::vector<impartial::PackedGarden> listed_;
};

}  // namespace

Game pruning_game() {
  return with_misere_play(
      {.name = "pruning",
       .summary = "Cut twigs from the trees of a garden (Green Hackenbush)",
       .rules =
           "A move cuts one twig, and with it all that grows from it. Whoever cannot move loses. Each pair "
           "of "
           "brackets is a twig, and what it encloses grows from its upper knot: (()())() is a Y beside a "
           "single twig.",
       .keys = {{"garden", "", "A garden in brackets, {file: NAME} for one in a file, or a list"},
                {"twigs", "", "Every garden with so many twigs, once each up to order"}},
       .columns = garden_columns().list(),
       .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
         return std::make_unique<Gardens>(parameters);
       }});
}

}  // namespace gamesweep::jobs
