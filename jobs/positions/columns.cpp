#include "jobs/positions/columns.hpp"

#include <algorithm>
#include <cassert>

#include "jobs/game/parameters.hpp"
#include "jobs/table/outcomes.hpp"

namespace gamesweep::jobs {
namespace {

using values::Convention;
using values::Player;

Column grundy_column(Convention convention) {
  if (convention == Convention::normal)
    return answer_column("grundy", ColumnType::integer, "The Grundy value; empty if it was not computed");
  return answer_column("misere_grundy", ColumnType::integer,
                       "In misère play: the mex of the options, or 1 if there is no move");
}

Column genus_column() {
  return answer_column(
      "genus", ColumnType::text,
      "In misère play: the normal value, ^, and the misère values beside 0, 1, 2... Nim heaps of two");
}

bool shows_genus(Answers answers, Convention convention) {
  return answers == Answers::grundy_and_genus && convention == Convention::misere;
}

bool has_one_move(const PositionColumns& columns) {
  return columns.one_move || columns.detail == Detail::outcome;
}

std::string one_winning_move(const positions::Position& position, Budget& budget) {
  const std::vector<positions::Move> wins = position.find_wins(1, budget);
  return wins.empty() ? "" : wins[0].name;
}

std::vector<Column> impartial_columns(const PositionColumns& wanted, Convention convention) {
  const bool has_grundy = wanted.detail != Detail::outcome;
  std::vector<Column> columns;
  if (has_grundy) columns.push_back(grundy_column(convention));
  columns.push_back(
      outcome_column("outcome", OutcomeKind::by_turn, "Who wins: the first player is the one to move"));
  if (has_one_move(wanted)) {
    columns.push_back(
        {"winning_move", ColumnType::text, ColumnRole::witness, "A move that wins, if there is one"});
  } else {
    const std::string limit = std::to_string(most_listed_moves);
    columns.push_back(answer_column("winning_moves", ColumnType::text,
                                    wanted.move_help + "; `...` after " + limit + " moves"));
    columns.push_back(
        answer_column("winning_move_count", ColumnType::integer, "Their number; empty if above " + limit));
  }
  if (has_grundy && shows_genus(wanted.answers, convention)) columns.push_back(genus_column());
  return columns;
}

void add_winning_moves(const positions::Position& position, Budget& budget, Row& row) {
  const std::vector<positions::Move> wins = position.find_wins(most_listed_moves + 1, budget);
  std::string names;
  for (std::size_t index = 0; index < wins.size(); ++index)
    append_word(names, index < most_listed_moves ? wins[index].name : "...");
  row.emplace_back(std::move(names));
  row.push_back(wins.size() <= most_listed_moves ? integer(wins.size()) : Value{});
}

void add_impartial_answers(const PositionColumns& wanted, const positions::Position& position, Budget& budget,
                           Row& row) {
  const bool has_grundy = wanted.detail != Detail::outcome;
  const Outcome outcome = position.solve(budget);
  const std::optional<values::Nimber> grundy = position.grundy();
  if (has_grundy) row.push_back(grundy ? integer(number(*grundy)) : Value{});
  row.emplace_back(std::string(name(outcome)));
  if (has_one_move(wanted))
    row.emplace_back(one_winning_move(position, budget));
  else
    add_winning_moves(position, budget, row);
  if (has_grundy && shows_genus(wanted.answers, position.convention()))
    row.emplace_back(position.known_genus().value().text());
}

std::vector<Column> partisan_columns(Answers answers, const std::string& move_help) {
  std::vector<Column> columns{outcome_column(
      "class", OutcomeKind::by_side,
      "In a partisan game, who wins: Left, Right, the next player to move, or the previous one")};
  if (answers == Answers::outcome_class) return columns;
  columns.push_back({"left_move", ColumnType::text, ColumnRole::witness,
                     "A first move by which Left wins, if there is one. " + move_help});
  columns.push_back({"right_move", ColumnType::text, ColumnRole::witness, "The same for Right"});
  return columns;
}

void add_partisan_answers(Answers answers, const positions::Position& left, Budget& budget, Row& row) {
  assert(left.mover() == Player::left);
  const positions::PositionPtr right = left.passed();
  const bool left_wins = left.solve(budget) == Outcome::first;
  const bool right_wins = right->solve(budget) == Outcome::first;
  row.emplace_back(left_wins ? (right_wins ? "N" : "L") : (right_wins ? "R" : "P"));
  if (answers == Answers::outcome_class) return;
  for (const positions::Position* side : {&left, right.get()})
    row.emplace_back(one_winning_move(*side, budget));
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

std::vector<Column> joined_columns(const std::vector<std::vector<Column>>& lists) {
  std::vector<Column> joined;
  for (const std::vector<Column>& list : lists) {
    for (const Column& column : list) {
      if (std::ranges::find(joined, column.name, &Column::name) == joined.end()) joined.push_back(column);
    }
  }
  return joined;
}

std::vector<Column> with_misere_column(std::vector<Column> columns) {
  const auto is_key = [](const Column& column) { return column.role == ColumnRole::key; };
  columns.insert(
      std::ranges::find_if_not(columns, is_key),
      key_column("misere", ColumnType::category,
                 "Whoever cannot move wins. A table of normal play lacks this column", {"false", "true"}));
  return columns;
}

Game with_misere_play(Game game) {
  game.keys.push_back({"misere", "false", "true for misère play: whoever cannot move wins"});
  game.columns = with_misere_column(std::move(game.columns));
  if (std::ranges::count(game.columns, grundy_column(Convention::normal)) > 0)
    game.columns.insert(game.columns.end(), {grundy_column(Convention::misere), genus_column()});
  return game;
}

Convention read_convention(const Parameters& parameters) {
  if (!parameters.has("misere")) return Convention::normal;
  const Setting misere = parameters["misere"];
  if (misere.items().size() > 1)
    misere.fail("normal and misère play have different columns: give each a sweep of its own");
  return misere.items()[0].boolean() ? Convention::misere : Convention::normal;
}

std::string_view grundy_column_of(const Table& table) {
  return table.find("misere") ? "misere_grundy" : "grundy";
}

std::vector<Column> PositionColumns::list(Convention convention) const {
  return joined_columns(
      {keys,
       is_partisan(answers) ? partisan_columns(answers, move_help) : impartial_columns(*this, convention),
       detail == Detail::canonical ? canonical_columns() : std::vector<Column>{}, extras});
}

void add_answers(const PositionColumns& columns, const positions::Position& position, JobContext& context,
                 Row& row) {
  assert(is_partisan(columns.answers) == position.mover().has_value());
  if (is_partisan(columns.answers))
    add_partisan_answers(columns.answers, position, context.budget, row);
  else
    add_impartial_answers(columns, position, context.budget, row);
  if (columns.detail == Detail::canonical) add_value_answers(position, context, row);
}

}  // namespace gamesweep::jobs
