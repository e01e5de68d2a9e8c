#include "jobs/games/impartial/sweeps.hpp"

#include <algorithm>

#include "solver/impartial/pace.hpp"

namespace gamesweep::jobs {

void append_word(std::string& list, const std::string& word) {
  if (!list.empty()) list += ' ';
  list += word;
}

std::string path_name(const std::string& text) {
  constexpr std::size_t longest = 100;
  std::string name = text.substr(0, longest);
  std::erase(name, ';');
  std::ranges::replace(name, ' ', '_');
  if (text.size() <= longest) return name;
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a, which is the same on every machine.
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return name + "-" + std::to_string(hash);
}

Column key_column(std::string name, ColumnType type, std::string help, std::vector<std::string> labels) {
  return {std::move(name), type, ColumnRole::key, std::move(help), std::move(labels)};
}

Column answer_column(std::string name, ColumnType type, std::string help) {
  return {std::move(name), type, ColumnRole::answer, std::move(help)};
}

std::vector<Column> position_columns(std::vector<Column> keys, const std::string& move_help,
                                     const std::vector<Column>& extras) {
  const std::string limit = std::to_string(most_listed_moves);
  const std::vector<Column> answers{
      answer_column("grundy", ColumnType::integer, "The Grundy value; empty if it was not computed"),
      {"outcome", ColumnType::category, ColumnRole::answer, "Who wins: the first player is the one to move",
       std::vector<std::string>(outcome_names.begin(), outcome_names.end())},
      answer_column("winning_moves", ColumnType::text, move_help + "; `...` after " + limit + " moves"),
      answer_column("winning_move_count", ColumnType::integer, "Their number; empty if above " + limit)};
  return joined_columns({std::move(keys), answers, extras});
}

std::vector<Column> joined_columns(const std::vector<std::vector<Column>>& lists) {
  std::vector<Column> joined;
  for (const std::vector<Column>& list : lists) {
    for (const Column& column : list) {
      if (std::ranges::find(joined, column.name, &Column::name) == joined.end()) joined.push_back(column);
    }
  }
  return joined;
}

ImpartialSweep::ImpartialSweep(std::vector<Column> columns) : columns_(std::move(columns)) {
  for (const Column& column : columns_) {
    if (column.role == ColumnRole::key) continue;
    unknown_.emplace_back();
    if (!column.labels.empty()) unknown_.back() = column.labels.front();
  }
}

Answer ImpartialSweep::solve(std::size_t job, JobContext& context) const {
  Answer answer;
  answer.values.reserve(unknown_.size());
  try {
    fill(job, context, answer);
  } catch (const impartial::Interrupted&) {
    answer.finished = false;
    while (answer.values.size() < unknown_.size()) answer.values.push_back(unknown_[answer.values.size()]);
  }
  return answer;
}

void PositionSweep::fill(std::size_t job, JobContext& context, Answer& answer) const {
  const impartial::PositionPtr solved = position(job, context);
  const std::vector<impartial::Move> wins = solved->winning_moves(most_listed_moves + 1);
  std::string names;
  for (std::size_t index = 0; index < wins.size(); ++index) {
    append_word(names, index < most_listed_moves ? wins[index].name : "...");
  }
  const std::optional<impartial::Nimber> grundy = solved->grundy();
  answer.values.push_back(grundy ? integer(number(*grundy)) : Value{});
  answer.values.emplace_back(std::string(name(solved->outcome())));
  answer.values.emplace_back(std::move(names));
  answer.values.push_back(wins.size() <= most_listed_moves ? integer(wins.size()) : Value{});
  fill_extras(job, *solved, context, answer.values);
}

std::unique_ptr<PositionSweep> plan_positions(const Game& game, const Parameters& parameters) {
  std::unique_ptr<Sweep> sweep = game.plan(parameters);
  if (dynamic_cast<PositionSweep*>(sweep.get()) == nullptr) {
    parameters.fail("these keys name no position of " + game.name + " (see `gamesweep games " + game.name +
                    "`)");
  }
  return std::unique_ptr<PositionSweep>(static_cast<PositionSweep*>(sweep.release()));
}

}  // namespace gamesweep::jobs
