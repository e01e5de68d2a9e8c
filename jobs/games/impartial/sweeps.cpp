#include "jobs/games/impartial/sweeps.hpp"

#include <algorithm>
#include <cassert>
#include <sstream>

#include "solver/core/pace.hpp"
#include "solver/impartial/misere/search.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Convention;

Column misere_grundy_column() {
  return answer_column("misere_grundy", ColumnType::integer,
                       "In misère play: the mex of the options, or 1 if there is no move");
}

Column genus_column() {
  return answer_column(
      "genus", ColumnType::text,
      "In misère play: the normal value, ^, and the misère values beside 0, 1, 2... Nim heaps of two");
}

std::vector<Column> with_genus_if(bool wanted, std::vector<Column> columns) {
  if (wanted)
    columns.insert(std::ranges::find(columns, "winning_move_count", &Column::name) + 1, genus_column());
  return columns;
}

}  // namespace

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

bool is_numbers(const Setting& item) { return item.is_integer() || item.is_range(); }

std::vector<Setting> number_entries(const Setting& setting) {
  std::vector<Setting> entries = setting.items();
  if (entries.size() > 1 || !setting.is_scalar() || is_numbers(setting)) return entries;
  entries.clear();
  std::istringstream words(setting.text());
  for (std::string word; words >> word;) {
    entries.push_back(Setting::make_scalar(word, setting.place()).named(setting.key(), setting.place()));
  }
  return entries;
}

Game with_misere_play(Game game) {
  game.keys.push_back({"misere", "false", "true for misère play: whoever cannot move wins"});
  const auto is_key = [](const Column& column) { return column.role == ColumnRole::key; };
  game.columns.insert(std::ranges::find_if_not(game.columns, is_key), misere_column());
  if (std::ranges::count(game.columns, "grundy", &Column::name) > 0) {
    game.columns.insert(game.columns.end(), {misere_grundy_column(), genus_column()});
  }
  return game;
}

Convention read_convention(const Parameters& parameters) {
  if (!parameters.has("misere")) return Convention::normal;
  const Setting misere = parameters["misere"];
  if (misere.items().size() > 1)
    misere.fail("normal and misère play have different columns: give each a sweep of its own");
  return misere.items()[0].boolean() ? Convention::misere : Convention::normal;
}

Column misere_column() {
  return key_column("misere", ColumnType::category,
                    "Whoever cannot move wins. A table of normal play lacks this column", {"false", "true"});
}

std::string_view grundy_column_of(const Table& table) {
  return table.find("misere") ? "misere_grundy" : "grundy";
}

ImpartialSweep::ImpartialSweep(std::vector<Column> columns, Convention convention)
    : columns_(std::move(columns)), convention_(convention) {
  if (is_misere()) {
    const auto is_key = [](const Column& column) { return column.role == ColumnRole::key; };
    columns_.insert(std::ranges::find_if_not(columns_, is_key), misere_column());
    const auto grundy = std::ranges::find(columns_, "grundy", &Column::name);
    if (grundy != columns_.end()) *grundy = misere_grundy_column();
  }
  for (const Column& column : columns_) {
    if (column.role == ColumnRole::key) continue;
    unknown_.emplace_back();
    if (!column.labels.empty()) unknown_.back() = column.labels.front();
  }
}

Row ImpartialSweep::key(std::size_t job) const {
  Row key = own_key(job);
  if (is_misere()) key.emplace_back("true");
  return key;
}

JobEstimate ImpartialSweep::estimate(std::size_t job) const {
  JobEstimate estimate = own_estimate(job);
  if (is_misere() && !estimate.batch.empty()) estimate.batch += " misere";
  return estimate;
}

Answer ImpartialSweep::solve(std::size_t job, JobContext& context) const {
  Answer answer;
  answer.values.reserve(unknown_.size());
  try {
    fill(job, context, answer);
  } catch (const Interrupted&) {
    answer.finished = false;
    while (answer.values.size() < unknown_.size()) answer.values.push_back(unknown_[answer.values.size()]);
  }
  return answer;
}

void ImpartialWorkspace::save_search(ProgressWriter& writer) const {
  if (saves_search() && misere_search) misere_search->save(writer);
}

void ImpartialWorkspace::restore_search(ProgressReader& reader) {
  if (!saves_search()) return;
  misere_search.reset();  // First, to free its memory.
  misere_search = impartial::MisereSearch::restored(reader, *misere_memory_);
}

std::shared_ptr<const impartial::MiserePosition> in_misere_play(impartial::PositionPtr normal,
                                                                JobContext& context) {
  std::shared_ptr<impartial::MisereSearch> own;
  auto* const shared = dynamic_cast<ImpartialWorkspace*>(context.workspace);
  auto& search = shared != nullptr ? shared->misere_search : own;
  if (!search) search = impartial::make_misere_search(context.memory);
  return std::make_shared<const impartial::MiserePosition>(std::move(normal), search, context.budget);
}

PositionSweep::PositionSweep(std::vector<Column> columns, Convention convention, GenusColumn genus)
    : ImpartialSweep(
          with_genus_if(convention == Convention::misere && genus == GenusColumn::shown, std::move(columns)),
          convention),
      has_genus_(is_misere() && genus == GenusColumn::shown) {}

impartial::PositionPtr PositionSweep::solved_position(std::size_t job, JobContext& context) const {
  impartial::PositionPtr given = position(job, context);
  if (given->convention() == convention()) return given;
  assert(is_misere());
  const auto solved = in_misere_play(std::move(given), context);
  if (solved->outcome() == Outcome::first) solved->settle_moves(context.budget);
  return solved;
}

void PositionSweep::fill(std::size_t job, JobContext& context, Answer& answer) const {
  const impartial::PositionPtr solved = solved_position(job, context);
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
  if (has_genus_)
    answer.values.emplace_back(dynamic_cast<const impartial::MiserePosition&>(*solved).genus().text());
  fill_extras(job, *solved, context, answer.values);
}

std::unique_ptr<PositionSweep> plan_positions(const Game& game, const Parameters& parameters) {
  std::unique_ptr<Sweep> sweep = game.plan(parameters);
  if (dynamic_cast<PositionSweep*>(sweep.get()) == nullptr) {
    parameters.fail("these keys name no position of " + game.name +
                    " as an impartial game (see `gamesweep games " + game.name + "`)");
  }
  return std::unique_ptr<PositionSweep>(static_cast<PositionSweep*>(sweep.release()));
}

}  // namespace gamesweep::jobs
