#include "jobs/games/sum/sum.hpp"

#include <algorithm>
#include <iterator>

#include "jobs/game/details.hpp"
#include "jobs/games/boards/games.hpp"
#include "jobs/games/custom/custom_game.hpp"
#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/views/views.hpp"
#include "jobs/games/sum/parts.hpp"
#include "jobs/games/value/value_game.hpp"
#include "jobs/positions/match.hpp"
#include "solver/positions/value_positions.hpp"

namespace gamesweep::jobs {
namespace {

PositionColumns sum_columns(bool is_partisan, Detail detail) {
  PositionColumns columns{.keys = {key_column("parts", ColumnType::text, "The games and their keys")},
                          .answers = is_partisan ? Answers::class_and_moves : Answers::grundy_and_genus,
                          .move_help = "2:x is the move x in the second part",
                          .detail = detail};
  if (!is_partisan || detail == Detail::canonical) {
    columns.extras = {answer_column(
        "part_values", ColumnType::text,
        "The Grundy value of each part, or `inf`; in misère play, its genus; in a partisan sum, its value")};
  }
  return columns;
}

// Null for a part that needs none.
struct PartWorkspaces {
  [[nodiscard]] ComponentGames games() const {
    ComponentGames all;
    for (const auto& part : parts) {
      if (part)
        std::ranges::move(dynamic_cast<const MisereWorkspace&>(*part).games(), std::back_inserter(all));
    }
    return all;
  }
  void save(ProgressWriter& writer) const {
    for (const auto& part : parts) {
      if (part) part->save(writer);
    }
    if (tables) tables->save(writer);
  }
  void restore(ProgressReader& reader) const {
    for (const auto& part : parts) {
      if (part) part->restore(reader);
    }
    if (tables) tables->restore(reader);
  }

  std::vector<std::unique_ptr<Workspace>> parts;
  std::shared_ptr<positions::ValueTables> tables;  // Of a partisan sum.
};

// Each part is a sweep of its own game, and the sums are their product.
class Sums final : public PositionSweep, public KeyDetails {
 public:
  Sums(const Parameters& parameters, std::vector<SumPart> parts)
      : PositionSweep(
            sum_columns(has_partisan_part(parts), read_detail(parameters, has_partisan_part(parts))),
            read_convention(parameters)),
        parts_(std::move(parts)) {
    std::vector<std::size_t> sizes;
    for (const SumPart& part : parts_) {
      if ((is_partisan() || detail() == Detail::canonical) && part.sweep->may_never_end())
        part.setting.fail(
            "play on a graph with a cycle need not end, so it has no canonical value, and no place beside a "
            "partisan game");
      sizes.push_back(part.sweep->size());
    }
    size_ = parameters.count_jobs(sizes);
  }

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    std::string text;
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      positions::append_part(text, part.text(own), part.is_negated);
    });
    return {text};
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    JobEstimate total;
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      const JobEstimate estimate = part.sweep->estimate(own);
      total.batch += "[" + part.game + " " + estimate.batch + "]";
      total.seconds += estimate.seconds;
    });
    if (is_partisan()) total.batch += " partisan";
    return total;
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    auto workspaces = std::make_shared<PartWorkspaces>();
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      workspaces->parts.push_back(part.sweep->open_workspace(own, memory));
    });
    if (is_partisan()) workspaces->tables = std::make_shared<positions::ValueTables>(memory);
    return workspace_with(std::move(workspaces), convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    std::vector<positions::PositionPtr> parts = part_positions(job, context);
    if (!is_partisan()) return sum_of(std::move(parts));  // An impartial game is its own negative.
    std::vector<positions::Summand> summands;
    summands.reserve(parts.size());
    for (std::size_t place = 0; place < parts.size(); ++place)
      summands.push_back({parts[place], parts_[place].is_negated});
    return partisan_sum(summands, solver_of<PartWorkspaces>(context)->tables);
  }
  [[nodiscard]] bool may_never_end() const override {
    return std::ranges::any_of(parts_, [](const SumPart& part) { return part.sweep->may_never_end(); });
  }

  [[nodiscard]] std::vector<Column> detail_columns() const override {
    std::vector<Column> columns;
    for (std::size_t number = 1; number <= parts_.size(); ++number) {
      for (const Column& column : parts_[number - 1].columns) {
        if (column.role != ColumnRole::key) break;
        columns.push_back(column);
        columns.back().name += "_" + std::to_string(number);
        if (is_own_name(column.name)) columns.push_back(column);
      }
    }
    return columns;
  }
  [[nodiscard]] Row details(std::size_t job) const override {
    Row row;
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      const Row key = part.sweep->key(own);
      for (std::size_t index = 0; index < key.size(); ++index) {
        row.insert(row.end(), is_own_name(part.columns[index].name) ? 2 : 1, key[index]);
      }
    });
    return row;
  }

 private:
  // Whether a part's column needs no number: no other part has it, and it cannot be mistaken for a numbered
  // one.
  [[nodiscard]] bool is_own_name(const std::string& name) const {
    const auto has_it = [&](const SumPart& part) {
      return std::ranges::count(part.columns, name, &Column::name) > 0;
    };
    const bool looks_numbered = name.find_last_not_of("0123456789") == name.rfind('_');
    return name != "parts" && !looks_numbered && std::ranges::count_if(parts_, has_it) == 1;
  }

  // The last part runs fastest.
  template <typename Visit>
  void for_each_part(std::size_t job, Visit visit) const {
    std::size_t stride = size_;
    for (const SumPart& part : parts_) {
      stride /= part.sweep->size();
      visit(part, job / stride % part.sweep->size());
    }
  }

  std::vector<positions::PositionPtr> part_positions(std::size_t job, JobContext& context) const {
    std::vector<positions::PositionPtr> solved;
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      JobContext inner{solver_of<PartWorkspaces>(context)->parts[solved.size()].get(), context.budget,
                       context.memory};
      solved.push_back(part.sweep->position(own, inner));
    });
    return solved;
  }

  void fill_extras(std::size_t job, const positions::Position& position, JobContext& context,
                   Row& values) const override {
    std::string list;
    if (is_partisan()) {
      if (detail() != Detail::canonical) return;
      for (const positions::Part& part : position.parts())
        append_word(list, canonical_text(*part.alone, context.memory, context.budget));
      values.emplace_back(std::move(list));
      return;
    }
    for (const auto& part : part_positions(job, context)) {
      const std::string value = part->is_infinite() ? "inf" : std::to_string(number(*part->grundy()));
      append_word(list, is_misere() ? in_misere_play(part, context)->genus().text() : value);
    }
    values.emplace_back(std::move(list));
  }

  std::vector<SumPart> parts_;
  std::size_t size_ = 0;
};

Game sum_game() {
  return with_values(with_misere_play(
      {.name = "sum",
       .summary = "Several games side by side",
       .rules = "A move is made in any one of the parts, and whoever cannot move in any loses. The Grundy "
                "value is the XOR of the parts' values. In misère play it is not, and the sum is searched. "
                "With a partisan part, the parts' canonical forms are added.",
       .keys = {{"parts", "",
                 "A list of positions, each a map with `game` and that game's keys; ranges are swept. "
                 "`negate: true` in a part makes the players change sides there"},
                to_move_key()},
       .columns = joined_columns(
           {sum_columns(false, Detail::grundy).list(), sum_columns(true, Detail::outcome).list()}),
       .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
         return std::make_unique<Sums>(parameters, read_parts(parameters));
       }}));
}

}  // namespace

const Games& games_with_sums() {
  static const Games games = [] {
    Games list = impartial_games();
    std::ranges::move(board_games(), std::back_inserter(list));
    list.push_back(value_game());
    list.insert(list.end(), {custom_game(), with_views(sum_game())});
    return list;
  }();
  return games;
}

}  // namespace gamesweep::jobs
