#pragma once

#include <cstddef>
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

  // In place of every option with this full name.
  void set(std::string_view name, const std::string& value);

  [[nodiscard]] bool has(std::string_view name) const;
  // Of the last option with this full name.
  [[nodiscard]] std::optional<std::string> value(std::string_view name) const;
  // The amount of memory that is asked for, in any way, here or in sbatch's variables.
  [[nodiscard]] std::optional<std::string> memory() const;
  // What that comes to for a shard, which is alone in its job, or a rank. Nothing if it depends on the node.
  [[nodiscard]] std::optional<std::size_t> bytes_per_process(bool is_rank) const;
  // These two give nothing for what sbatch would refuse. The time is in seconds.
  [[nodiscard]] std::optional<std::size_t> cpus_per_task() const;
  [[nodiscard]] std::optional<double> time_limit() const;
  // Such as `alpha,beta`, here or in sbatch's variables. Empty for the local one.
  [[nodiscard]] std::string clusters() const;

 private:
  struct Given {
    std::string_view name;  // In full; empty if it is of no concern here.
    std::optional<std::string> value;
    std::vector<std::string> words;
  };
  using Word = std::vector<std::string>::const_iterator;

  [[nodiscard]] std::optional<std::string> value_or_variable(std::string_view name,
                                                             const char* variable) const;
  void direct_warning();
  void read_long(Word& word, Word end);
  void read_short(Word& word, Word end);

  std::vector<Given> given_;
};

}  // namespace gamesweep::jobs
