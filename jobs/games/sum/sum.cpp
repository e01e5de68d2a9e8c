#include "jobs/games/sum/sum.hpp"

#include <algorithm>
#include <iterator>

#include "jobs/game/details.hpp"
#include "jobs/games/custom/custom_game.hpp"
#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/views/views.hpp"
#include "jobs/positions/sweeps.hpp"

namespace gamesweep::jobs {
namespace {

PositionColumns sum_columns() {
  return {{key_column("parts", ColumnType::text, "The games and their keys")},
          Answers::grundy_and_genus,
          "2:x is the move x in the second part",
          {answer_column("part_values", ColumnType::text,
                         "The Grundy value of each part, or `inf`; in misère play, its genus")}};
}

struct SumPart {
  std::string game;
  std::unique_ptr<PositionSweep> sweep;
  std::vector<Column> columns;

  [[nodiscard]] std::string text(std::size_t job) const {
    std::string text = game;
    const Row key = sweep->key(job);
    for (std::size_t index = 0; index < sweep->naming_keys(key); ++index) {
      const std::string entry = to_text(key[index]);
      if (!entry.empty()) append_word(text, columns[index].name + "=" + entry);
    }
    return text;
  }
};

// A part is solved in normal play, which is all that misère play of the sum needs of it.
SumPart read_part(const Setting& setting, impartial::Convention convention) {
  if (!setting.is_map())
    setting.fail("a part is a game with its keys, such as {game: octal, code: 0.77, heap: 10}");
  const Games& games = games_with_sums();
  std::vector<std::string> names(games.size());
  std::ranges::transform(games, names.begin(), &Game::name);
  const Game& game = games[setting.at("game").choice(names)];

  std::vector<Setting> keys = setting.entries();
  std::erase_if(keys,
                [](const Setting& entry) { return find_name(entry.key(), {"game", "misere"}).has_value(); });
  const bool misere = convention == impartial::Convention::misere;
  if (const auto own = setting.find("misere"); own && own->boolean() != misere) {
    own->fail("one rule ends the whole sum: write `misere` beside `parts`, not in a part");
  }
  const Parameters parameters(Setting::make_map(std::move(keys), setting.place()), game.keys);
  SumPart part{game.name, plan_positions(game, parameters)};
  if (part.sweep->is_partisan())
    setting.fail("these keys name no position of " + game.name + " as an impartial game");
  if (!part.sweep->has_grundy_values()) {
    setting.fail("a sum needs Grundy values, and this piece has them only below row and column 4096");
  }
  if (misere && part.sweep->may_never_end()) setting.fail("a sum in misère play takes no graph with a cycle");
  part.columns = part.sweep->columns();
  return part;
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
  }
  void restore(ProgressReader& reader) const {
    for (const auto& part : parts) {
      if (part) part->restore(reader);
    }
  }

  std::vector<std::unique_ptr<Workspace>> parts;
};

// Each part is a sweep of its own game, and the sums are their product.
class Sums final : public PositionSweep, public KeyDetails {
 public:
  explicit Sums(const Parameters& parameters) : PositionSweep(sum_columns(), read_convention(parameters)) {
    std::vector<std::size_t> sizes;
    for (const Setting& item : parameters["parts"].items()) {
      parts_.push_back(read_part(item, convention()));
      sizes.push_back(parts_.back().sweep->size());
    }
    size_ = parameters.count_jobs(sizes);
  }

  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    std::string text;
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      text += (text.empty() ? "[" : " + [") + part.text(own) + "]";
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
    return total;
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    auto workspaces = std::make_shared<PartWorkspaces>();
    for_each_part(job, [&](const SumPart& part, std::size_t own) {
      workspaces->parts.push_back(part.sweep->open_workspace(own, memory));
    });
    return workspace_with(std::move(workspaces), convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    return sum_of(part_positions(job, context));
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

  void fill_extras(std::size_t job, const positions::Position& /*position*/, JobContext& context,
                   Row& values) const override {
    std::string list;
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
  return with_misere_play(
      {.name = "sum",
       .summary = "Several impartial games side by side",
       .rules = "A move is made in any one of the parts, and whoever cannot move in any loses. The Grundy "
                "value is the XOR of the parts' values. In misère play it is not, and the sum is searched.",
       .keys = {{"parts", "",
                 "A list of positions, each a map with `game` and that game's keys; ranges are swept"}},
       .columns = sum_columns().list(),
       .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
         return std::make_unique<Sums>(parameters);
       }});
}

}  // namespace

const Games& games_with_sums() {
  static const Games games = [] {
    Games list = impartial_games();
    list.insert(list.end(), {custom_game(), with_views(sum_game())});
    return list;
  }();
  return games;
}

}  // namespace gamesweep::jobs
