#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::jobs {

// What the user gives for sbatch, read as sbatch reads it: `-HJ mine`, `--job-name mine` and `--job=mine` all
// name the job.
class SbatchOptions {
 public:
  SbatchOptions() = default;
  // Throws std::invalid_argument for a word that is no option, and for an option that would spoil the jobs.
  explicit SbatchOptions(const std::vector<std::string>& words);

  [[nodiscard]] std::vector<std::string> for_array() const;
  // Without those that say how large a task is.
  [[nodiscard]] std::vector<std::string> for_merge() const;
  // Without those that say when the first round is to begin.
  [[nodiscard]] std::vector<std::string> for_next_round() const;

  // Of the last option with this full name.
  [[nodiscard]] std::optional<std::string> value(std::string_view name) const;
  // The amount of memory that is asked for, in any way, here or in sbatch's variables.
  [[nodiscard]] std::optional<std::string> memory() const;

 private:
  struct Given {
    std::string_view name;  // In full; empty if it is of no concern here.
    std::optional<std::string> value;
    std::vector<std::string> words;
  };
  using Word = std::vector<std::string>::const_iterator;

  void read_long(Word& word, Word end);
  void read_short(Word& word, Word end);

  std::vector<Given> given_;
};

}  // namespace gamesweep::jobs
