#include "solver/impartial/census.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <sstream>

#include "jobs/games/impartial/games.hpp"
#include "jobs/positions/sweeps.hpp"
#include "jobs/table/status.hpp"
#include "solver/core/pace.hpp"

// A census is cut into pieces, each a job, and the pieces' rows are folded into the table that users see.
namespace gamesweep::jobs {
namespace {

using impartial::Census;
using impartial::ValueKind;

const std::vector<std::string>& value_kinds() {
  static const std::vector<std::string> names{"outcome", "grundy"};
  return names;
}

struct CensusRow {
  unsigned largest_move = 1;
  ValueKind kind = ValueKind::outcome;
  bool is_partisan = false;  // Then each of its sets is a pair.

  [[nodiscard]] std::uint64_t sets() const {
    return is_partisan ? impartial::census_pairs(largest_move) : std::uint64_t{1} << (largest_move - 1);
  }
  // A fraction of a second each. Stored pieces depend on this: a change needs a new rules version.
  [[nodiscard]] std::uint64_t piece_sets() const {
    return std::min(sets(), std::uint64_t{1} << (kind == ValueKind::outcome ? 24 : 20));
  }
  [[nodiscard]] std::uint64_t pieces() const { return (sets() + piece_sets() - 1) / piece_sets(); }
  [[nodiscard]] const std::string& kind_name() const { return value_kinds()[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] Row key() const {
    Row entries{integer(largest_move), kind_name()};
    if (is_partisan) entries.emplace_back("true");
    return entries;
  }
  auto operator<=>(const CensusRow&) const = default;
};

std::vector<Column> census_keys(bool is_partisan) {
  std::vector<Column> keys{
      key_column("largest_move", ColumnType::integer, "The largest move of every set"),
      key_column("values", ColumnType::category,
                 "Whose period: that of win and loss, or of the Grundy values", value_kinds())};
  if (is_partisan) {
    keys.push_back(key_column("partisan", ColumnType::category,
                              "Each player has a set. A census of impartial games lacks this column",
                              {"false", "true"}));
  }
  return keys;
}

std::vector<Column> census_piece_columns(bool is_partisan) {
  return joined_columns(
      {census_keys(is_partisan),
       {key_column("piece", ColumnType::integer, "The number of a stretch of sets"),
        answer_column("record_set", ColumnType::integer, "The first set with the longest period"),
        answer_column("histogram", ColumnType::text, "Each period, and how many sets have it")}});
}

std::vector<Column> record_columns(bool is_partisan) {
  if (!is_partisan)
    return {{"moves", ColumnType::text, ColumnRole::witness, "A set with the longest period found"}};
  return {
      {"left", ColumnType::text, ColumnRole::witness, "Left's set in a pair with the longest period found"},
      {"right", ColumnType::text, ColumnRole::witness, "Right's set in that pair"}};
}

std::vector<Column> census_columns(bool is_partisan) {
  const std::string sets = is_partisan ? "pairs" : "sets";
  return joined_columns(
      {census_keys(is_partisan),
       {answer_column(sets, ColumnType::integer, "The number of " + sets + " with that largest move"),
        answer_column("longest_period", ColumnType::integer, "The longest of their least periods")},
       record_columns(is_partisan),
       {answer_column("record_" + sets, ColumnType::integer, "How many " + sets + " have the longest period"),
        answer_column("distinct_periods", ColumnType::integer, "How many different periods occur"),
        {"period_at_least", ColumnType::integer, ColumnRole::witness,
         "The longest period so far, while unfinished"}}});
}

std::string histogram_text(const Census& census) {
  std::string text;
  for (const auto& [period, sets] : census.sets_by_period)
    append_word(text, std::to_string(period) + ":" + std::to_string(sets));
  return text;
}

Census read_piece(const Table& jobs, std::size_t row) {
  Census census{{}, static_cast<std::uint64_t>(jobs.integers(jobs.index("record_set"))[row])};
  std::istringstream entries(std::string(jobs.text(row, jobs.index("histogram"))));
  std::uint64_t period = 0;
  std::uint64_t sets = 0;
  for (char colon = 0; entries >> period >> colon >> sets;) census.sets_by_period[period] = sets;
  return census;
}

// The sets of a piece that have been counted, which are its first.
struct CountedSets {
  static constexpr std::uint32_t layout = 0x4345'0001;  // "CE", version 1.

  void save(ProgressWriter& writer) const {
    writer.put(layout);
    writer.put(std::array<std::uint64_t, 3>{sets, census.record_set, census.sets_by_period.size()});
    for (const auto& [period, count] : census.sets_by_period) writer.put(std::array{period, count});
  }
  void restore(ProgressReader& reader) {
    if (!reader.take_layout(layout)) return;
    sets = reader.take<std::uint64_t>();
    census.record_set = reader.take<std::uint64_t>();
    for (auto periods = reader.take<std::uint64_t>(); periods > 0; --periods) {
      const auto [period, count] = reader.take<std::array<std::uint64_t, 2>>();
      census.sets_by_period[period] = count;
    }
  }

  std::uint64_t sets = 0;
  Census census;
};

class CensusPieces final : public ConventionSweep {
 public:
  CensusPieces(const Parameters& parameters, bool is_partisan)
      : ConventionSweep(census_piece_columns(is_partisan), read_convention(parameters)) {
    const auto kinds = parameters["values"].choices(value_kinds());
    if (is_partisan && static_cast<ValueKind>(kinds.back()) == ValueKind::grundy)
      parameters["values"].fail("a partisan game has no Grundy value: its census is of the classes");
    const unsigned largest =
        is_partisan ? impartial::largest_partisan_census_move : impartial::largest_census_move;
    for (const std::int64_t move : parameters["largest_move"].integers(1, largest).expand()) {
      for (const std::size_t kind : kinds) {
        rows_.push_back({static_cast<unsigned>(move), static_cast<ValueKind>(kind), is_partisan});
        starts_.push_back(starts_.back() + rows_.back().pieces());
      }
    }
    parameters.count_jobs({starts_.back()});
  }

  [[nodiscard]] std::size_t size() const override { return starts_.back(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    const auto [row, piece] = locate(job);
    Row entries = row.key();
    entries.push_back(integer(piece));
    return entries;
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    const CensusRow row = locate(job).first;
    return {"", static_cast<double>(row.piece_sets()) * (row.kind == ValueKind::outcome ? 1e-8 : 2e-7)};
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t /*job*/,
                                                          MemoryPool& memory) const override {
    return workspace_with(std::make_shared<CountedSets>(), convention(), memory);
  }

 private:
  [[nodiscard]] std::pair<CensusRow, std::uint64_t> locate(std::size_t job) const {
    const auto row = static_cast<std::size_t>(std::ranges::upper_bound(starts_, job) - starts_.begin() - 1);
    return {rows_[row], job - starts_[row]};
  }

  // Impartial misère play has the same periods. By Ferguson's theorem it exchanges the values 0 and 1, and a
  // heap has the value 1 exactly if the smallest move leads to 0, so that its losses are those of normal
  // play, shifted.
  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    const auto [row, piece] = locate(job);
    const std::uint64_t start = piece * row.piece_sets();
    const std::uint64_t sets = std::min(row.piece_sets(), row.sets() - start);
    CountedSets& counted = *solver_of<CountedSets>(context);
    while (counted.sets < sets) {
      if (counted.sets > 0) Pace(context.budget).poll();
      const std::uint64_t first = start + counted.sets;
      const std::uint64_t stretch =
          std::min(sets - counted.sets, std::max<std::uint64_t>(sets / 32, 1 << 16));
      Census census = row.is_partisan
                          ? impartial::take_partisan_census(row.largest_move, convention(), first,
                                                            first + stretch, context.budget)
                          : take_census(row.largest_move, row.kind, first, first + stretch, context.budget);
      // Added to the new ones, so that a failed allocation leaves no set counted twice.
      census.add(counted.census);
      counted = {counted.sets + stretch, std::move(census)};
      context.budget.add_work(stretch);
    }
    answer.values = {integer(counted.census.record_set), histogram_text(counted.census)};
  }

  std::vector<CensusRow> rows_;
  std::vector<std::size_t> starts_{0};
};

struct CensusTally {
  Census census;
  std::uint64_t solved_pieces = 0;
  Status trouble = Status::pending;  // The worst status of a piece that is not solved.
  double seconds = 0;
};

std::map<CensusRow, CensusTally> tally_pieces(const Table& jobs) {
  std::map<CensusRow, CensusTally> tallies;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    CensusTally& tally = tallies[{static_cast<unsigned>(jobs.integers(jobs.index("largest_move"))[job]),
                                  static_cast<ValueKind>(jobs.codes(jobs.index("values"))[job]),
                                  jobs.find("partisan").has_value()}];
    const double seconds = jobs.reals(jobs.index("seconds"))[job];
    if (!std::isnan(seconds)) tally.seconds += seconds;
    if (status_of(jobs, job) == Status::solved) {
      tally.census.add(read_piece(jobs, job));
      ++tally.solved_pieces;
    } else {
      tally.trouble = std::max(tally.trouble, status_of(jobs, job));
    }
  }
  return tallies;
}

// Sparse, since the longest periods are far apart.
Array histogram_array(const CensusRow& row, const Census& census) {
  std::vector<std::int64_t> pairs;
  for (const auto& [period, sets] : census.sets_by_period) {
    pairs.insert(pairs.end(), {static_cast<std::int64_t>(period), static_cast<std::int64_t>(sets)});
  }
  return {"histograms/" + row.kind_name() + "-" + std::to_string(row.largest_move),
          {"entry", "period_and_sets"},
          {census.sets_by_period.size(), 2},
          std::move(pairs)};
}

// For `record_columns`.
Row record_entries(const CensusRow& row, std::uint64_t record) {
  if (!row.is_partisan) return {impartial::census_set(row.largest_move, record).text()};
  const auto [left, right] = impartial::census_pair(row.largest_move, record);
  return {left.text(), right.text()};
}

Derived derive_census(const Table& jobs) {
  const bool misere = jobs.find("misere").has_value();
  const std::vector<Column> columns = joined_columns(
      {census_columns(jobs.find("partisan").has_value()), {status_column(), seconds_column()}});
  Derived derived{Table(misere ? with_misere_column(columns) : columns)};
  for (const auto& [row, tally] : tally_pieces(jobs)) {
    const Census& census = tally.census;
    const bool is_whole = tally.solved_pieces == row.pieces();
    const bool has_any = tally.solved_pieces > 0;
    const auto if_whole = [&](std::uint64_t value) { return is_whole ? integer(value) : Value{}; };
    Row entries = row.key();
    if (misere) entries.emplace_back("true");
    entries.insert(entries.end(), {if_whole(row.sets()), if_whole(census.longest_period())});
    for (const Value& set : record_entries(row, census.record_set)) entries.push_back(has_any ? set : "");
    entries.insert(entries.end(),
                   {if_whole(census.sets_by_period.empty() ? 0 : census.sets_by_period.rbegin()->second),
                    if_whole(census.sets_by_period.size()),
                    has_any && !is_whole ? integer(census.longest_period()) : Value{},
                    std::string(name(is_whole ? Status::solved : tally.trouble)), tally.seconds});
    derived.summary->append(entries);
    if (is_whole) derived.arrays.push_back(histogram_array(row, census));
  }
  return derived;
}

}  // namespace

Game census_game() {
  return with_misere_play(
      {.name = "subtraction-census",
       .summary = "The periods of all subtraction sets with one largest move",
       .rules = "Finds the least period of each of the 2^(n-1) subtraction sets whose largest move is n, and "
                "keeps the record and a histogram. A partisan census does so for the classes of each pair of "
                "sets, up to a change of sides. The games are taken in pieces, which shard and resume.",
       .keys = {{"largest_move", "", "The largest move, n"},
                {"values", "outcome", "outcome for the period of wins and losses, or grundy"},
                {"partisan", "false", "true for all pairs of sets, one for Left and one for Right"}},
       .columns = joined_columns({census_keys(true), census_columns(false), census_columns(true)}),
       .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
         return std::make_unique<CensusPieces>(parameters, parameters["partisan"].boolean());
       },
       .derive = derive_census});
}

}  // namespace gamesweep::jobs
