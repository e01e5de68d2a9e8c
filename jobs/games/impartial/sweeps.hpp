#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "jobs/game/game.hpp"
#include "jobs/game/parameters.hpp"
#include "solver/impartial/misere/position.hpp"
#include "solver/impartial/position.hpp"

// What the adapters of the impartial games share.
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
// `keys`, then grundy, outcome, winning_moves and winning_move_count, then `extras`.
std::vector<Column> position_columns(std::vector<Column> keys, const std::string& move_help,
                                     const std::vector<Column>& extras = {});
// Each name once.
std::vector<Column> joined_columns(const std::vector<std::vector<Column>>& lists);

bool is_numbers(const Setting& item);  // A number or a range.
// The items of a list of numbers. A table writes one as `1 3 4`, and that reads back.
std::vector<Setting> number_entries(const Setting& setting);

// Declares the key `misere`, and the columns that come with it.
Game with_misere_play(Game game);
impartial::Convention read_convention(const Parameters& parameters);
// Only a table of misère play has it. So a job of normal play has the key that it always had.
Column misere_column();
// `grundy` or `misere_grundy`. Under either, the second player wins at 0.
std::string_view grundy_column_of(const Table& table);

// Calls a solver's reader, and reports what it refuses as a fault of the setting.
template <typename Read>
auto read_setting(const Setting& setting, Read read) {
  try {
    return read();
  } catch (const std::invalid_argument& error) {
    setting.fail(error.what());
  }
}

// A sweep whose solver throws when the budget ends.
class ImpartialSweep : public Sweep {
 public:
  // The columns are those of normal play. Misère play adds its key column, and renames `grundy`.
  ImpartialSweep(std::vector<Column> columns, impartial::Convention convention);

  [[nodiscard]] impartial::Convention convention() const { return convention_; }
  [[nodiscard]] bool is_misere() const { return convention_ == impartial::Convention::misere; }

  // These two leave out the convention.
  [[nodiscard]] virtual Row own_key(std::size_t job) const = 0;
  [[nodiscard]] virtual JobEstimate own_estimate(std::size_t job) const = 0;

  [[nodiscard]] Row key(std::size_t job) const final;
  [[nodiscard]] JobEstimate estimate(std::size_t job) const final;
  [[nodiscard]] std::vector<Column> columns() const final { return columns_; }
  [[nodiscard]] Answer solve(std::size_t job, JobContext& context) const final;

 private:
  // Appends each value once it is proved. Those that are missing at an interruption stay empty.
  virtual void fill(std::size_t job, JobContext& context, Answer& answer) const = 0;

  std::vector<Column> columns_;
  impartial::Convention convention_;
  Row unknown_;
};

// The jobs of a batch whose workspace is of this kind share their misère search.
class ImpartialWorkspace : public Workspace {
 public:
  // One whose search is not saved.
  ImpartialWorkspace() = default;
  ImpartialWorkspace(impartial::Convention convention, MemoryPool& memory)
      : misere_memory_(convention == impartial::Convention::misere ? &memory : nullptr) {}

  std::shared_ptr<impartial::MisereSearch> misere_search;

 protected:
  // For the end of `save` and `restore`. In normal play these two do nothing.
  void save_search(ProgressWriter& writer) const;
  void restore_search(ProgressReader& reader);
  [[nodiscard]] bool saves_search() const { return misere_memory_ != nullptr; }

 private:
  MemoryPool* misere_memory_ = nullptr;
};

std::shared_ptr<const impartial::MiserePosition> in_misere_play(impartial::PositionPtr normal,
                                                                JobContext& context);

// A game whose moves never split a position finds its misère values by the mex rule alone, without a genus.
enum class GenusColumn : std::uint8_t { shown, omitted };

// A sweep with one position in each row, and the `position_columns`.
class PositionSweep : public ImpartialSweep {
 public:
  PositionSweep(std::vector<Column> columns, impartial::Convention convention,
                GenusColumn genus = GenusColumn::shown);

  // Under the sweep's convention.
  [[nodiscard]] impartial::PositionPtr solved_position(std::size_t job, JobContext& context) const;
  // In normal play, unless the sweep is of misère play and omits the genus.
  [[nodiscard]] virtual impartial::PositionPtr position(std::size_t job, JobContext& context) const = 0;
  // Whether every position has a Grundy value, as the parts of a sum must.
  [[nodiscard]] virtual bool has_grundy_values() const { return true; }
  // So many key entries, from the first on, name the position within a sum.
  [[nodiscard]] virtual std::size_t naming_keys(const Row& key) const { return key.size(); }
  [[nodiscard]] virtual bool may_never_end() const { return false; }

 private:
  void fill(std::size_t job, JobContext& context, Answer& answer) const final;
  virtual void fill_extras(std::size_t /*job*/, const impartial::Position& /*position*/,
                           JobContext& /*context*/, Row& /*values*/) const {}

  bool has_genus_;
};

// Throws ConfigError if the parameters ask for something other than positions, such as a period.
std::unique_ptr<PositionSweep> plan_positions(const Game& game, const Parameters& parameters);

// The workspace of a job whose sweep opens one of that type.
template <typename Kind>
Kind& workspace_of(JobContext& context) {
  return dynamic_cast<Kind&>(*context.workspace);
}

}  // namespace gamesweep::jobs
