#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/positions/value_columns.hpp"
#include "solver/positions/position.hpp"

// The columns and entries that games of normal and misère play share.
namespace gamesweep::jobs {

// A list in a table stops after so many entries, and then ends with `...`.
inline constexpr std::size_t most_listed_moves = 100;

inline Value integer(std::uint64_t number) { return static_cast<std::int64_t>(number); }
// Adds a word to a list that spaces separate.
void append_word(std::string& list, const std::string& word);
// The text as one part of the name of an array or a file: `1 3 4` becomes `1_3_4`. Long texts are cut, and
// kept apart by a hash.
std::string path_name(const std::string& text);

Column key_column(std::string name, ColumnType type, std::string help, std::vector<std::string> labels = {});
Column answer_column(std::string name, ColumnType type, std::string help);
// Each name once.
std::vector<Column> joined_columns(const std::vector<std::vector<Column>>& lists);

// Adds the key column `misere`. Only a table of misère play has it.
std::vector<Column> with_misere_column(std::vector<Column> columns);
// Declares the key `misere`, and the columns that come with it.
Game with_misere_play(Game game);
values::Convention read_convention(const Parameters& parameters);
// `grundy` or `misere_grundy`. Under either, the second player wins at 0.
std::string_view grundy_column_of(const Table& table);

// What a table says of each position.
enum class Answers : std::uint8_t {
  // `grundy` or `misere_grundy`, `outcome`, `winning_moves` and `winning_move_count`. For an impartial game
  // that finds its own misère values, as one can whose moves never split a position.
  grundy,
  // For one that leaves misère play to the search of sums: the same, and in misère play `genus`.
  grundy_and_genus,
  outcome_class,    // For a partisan game: `class`.
  class_and_moves,  // The same, with `left_move` and `right_move`.
};

constexpr bool is_partisan(Answers answers) {
  return answers == Answers::outcome_class || answers == Answers::class_and_moves;
}

// The columns of a table with one position in each row.
struct PositionColumns {
  std::vector<Column> keys;
  Answers answers = Answers::grundy;
  std::string move_help;  // How moves are written, for the columns and for `play`.
  std::vector<Column> extras;
  // With `outcome`, an impartial game has just `outcome` and `winning_move`. `canonical` adds
  // five columns.
  Detail detail = Detail::grundy;
  bool one_move = false;  // `winning_move` in place of the list, where each takes a search.

  // All but the key `misere`.
  [[nodiscard]] std::vector<Column> list(values::Convention convention = values::Convention::normal) const;
};

// Appends each entry once it is proved. Throws Interrupted.
void add_answers(const PositionColumns& columns, const positions::Position& position, JobContext& context,
                 Row& row);

}  // namespace gamesweep::jobs
