#include "jobs/cluster/sbatch_options.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "jobs/input/error.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

enum class OptionUse : std::uint8_t {
  both,
  array_alone,
  dropped,  // It would hide the job's number.
  own,      // submit sets it.
  sends_nothing,
};

struct KnownOption {
  std::string_view name;
  char letter = 0;
  OptionUse use = OptionUse::array_alone;
  bool takes_value = true;  // False too if the value is optional, and so is never a word of its own.
};

constexpr auto known_options = std::to_array<KnownOption>({
    {"array", 'a', OptionUse::own},
    {"wrap", 0, OptionUse::own},
    {"test-only", 0, OptionUse::sends_nothing, false},
    {"help", 'h', OptionUse::sends_nothing, false},
    {"usage", 'u', OptionUse::sends_nothing, false},
    {"version", 'V', OptionUse::sends_nothing, false},
    {"quiet", 'Q', OptionUse::dropped, false},
    {"job-name", 'J', OptionUse::both},
    {"time", 't', OptionUse::both},
    {"clusters", 'M', OptionUse::both},
    {"hold", 'H', OptionUse::both, false},
    {"overcommit", 'O', OptionUse::both, false},
    {"oversubscribe", 's', OptionUse::both, false},
    {"verbose", 'v', OptionUse::both, false},
    {"wait", 'W', OptionUse::both, false},
    {"no-kill", 'k', OptionUse::both, false},
    {"requeue", 0, OptionUse::both, false},
    {"no-requeue", 0, OptionUse::both, false},
    {"exclusive", 0, OptionUse::array_alone, false},
    {"signal"},
    {"cpus-per-task", 'c'},
    {"cpus-per-gpu"},
    {"mincpus"},
    {"mem"},
    {"mem-per-cpu"},
    {"mem-per-gpu"},
    {"tmp"},
    {"nodes", 'N'},
    {"ntasks", 'n'},
    {"ntasks-per-node"},
    {"ntasks-per-socket"},
    {"ntasks-per-core"},
    {"ntasks-per-gpu"},
    {"tasks-per-node"},
    {"sockets-per-node"},
    {"cores-per-socket"},
    {"extra-node-info", 'B'},
    {"gres"},
    {"gres-flags"},
    {"gpus", 'G'},
    {"gpus-per-node"},
    {"gpus-per-socket"},
    {"gpus-per-task"},
    {"tres-per-task"},
});

// An abbreviation that fits several options needs no care, since sbatch refuses it.
KnownOption option_named(std::string_view name) {
  const auto* found = std::ranges::find(known_options, name, &KnownOption::name);
  if (found == known_options.end() && !name.empty())
    found =
        std::ranges::find_if(known_options, [&](const auto& known) { return known.name.starts_with(name); });
  return found == known_options.end() ? KnownOption{.use = OptionUse::both} : *found;
}

}  // namespace

SbatchOptions::SbatchOptions(const std::vector<std::string>& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->starts_with('-') || *word == "-" || *word == "--")
      throw std::invalid_argument("`" + *word + "` is not an option of sbatch; submit takes one config");
    word->starts_with("--") ? read_long(word, words.end()) : read_short(word, words.end());
  }
  for (const Given& given : given_) {
    const OptionUse use = option_named(given.name).use;
    if (use == OptionUse::own) {
      throw std::invalid_argument(
          given.words.front() +
          ": submit makes the array and its script itself; see --shards and --max-running");
    }
    if (use == OptionUse::sends_nothing)
      throw std::invalid_argument(given.words.front() + ": sbatch would send no job; see --dry-run");
  }
  std::erase_if(given_, [](const Given& given) {
    return option_named(given.name).use == OptionUse::dropped && !given.value;
  });
  direct_warning();
}

// `[R][B]:SIGNAL[@SECONDS]`. Without `B` Slurm signals only job steps, and not the script, which
// requeues only for USR1. So the user's word gives just the time, and the `R` for reservations.
void SbatchOptions::direct_warning() {
  const std::string asked = value_or_variable("signal", "SBATCH_SIGNAL").value_or("");
  const std::size_t colon = asked.find(':');
  const std::size_t at = asked.find('@');
  const bool for_reservation = colon != std::string::npos && asked.find_first_of("Rr") < colon;
  set("signal",
      (for_reservation ? "RB:USR1" : "B:USR1") + (at == std::string::npos ? "@60" : asked.substr(at)));
}

void SbatchOptions::set(std::string_view name, const std::string& value) {
  std::erase_if(given_, [&](const Given& given) { return given.name == name; });
  given_.push_back({option_named(name).name, value, {"--" + std::string(name) + "=" + value}});
}

void SbatchOptions::read_long(Word& word, Word end) {
  const std::size_t equals = word->find('=');
  const KnownOption known = option_named(std::string_view(*word).substr(0, equals).substr(2));
  Given& given = given_.emplace_back(Given{known.name, {}, {*word}});
  const bool next_is_value = word + 1 != end && (!known.name.empty() || !word[1].starts_with('-'));
  if (equals != std::string::npos) {
    given.value = word->substr(equals + 1);
  } else if (known.takes_value && next_is_value) {
    given.value = given.words.emplace_back(*++word);
  }
}

void SbatchOptions::read_short(Word& word, Word end) {
  const std::string& letters = *word;
  for (std::size_t at = 1; at < letters.size(); ++at) {
    const auto* found = std::ranges::find(known_options, letters[at], &KnownOption::letter);
    const KnownOption known = found == known_options.end() ? KnownOption{} : *found;
    Given& given = given_.emplace_back(Given{known.name, {}, {{'-', letters[at]}}});
    if (!known.takes_value && known.letter != 'k') continue;
    if (at + 1 < letters.size()) {
      given.value = letters.substr(at + 1);
      given.words.front() += *given.value;
    } else if (known.takes_value && word + 1 != end) {
      given.value = given.words.emplace_back(*++word);
    }
    return;
  }
}

std::vector<std::string> SbatchOptions::for_array() const {
  std::vector<std::string> words;
  for (const Given& given : given_) words.insert(words.end(), given.words.begin(), given.words.end());
  return words;
}

std::vector<std::string> SbatchOptions::for_merge() const {
  SbatchOptions shared = *this;
  std::erase_if(shared.given_,
                [](const Given& given) { return option_named(given.name).use == OptionUse::array_alone; });
  return shared.for_array();
}

bool SbatchOptions::has(std::string_view name) const {
  return std::ranges::count(given_, name, &Given::name) > 0;
}

std::optional<std::string> SbatchOptions::value(std::string_view name) const {
  std::optional<std::string> last;
  for (const Given& given : given_) {
    if (given.name == name) last = given.value;
  }
  return last;
}

std::optional<std::string> SbatchOptions::value_or_variable(std::string_view name,
                                                            const char* variable) const {
  const char* text = std::getenv(variable);
  return value(name) || text == nullptr ? value(name) : text;
}

std::string SbatchOptions::clusters() const {
  if (auto names = value_or_variable("clusters", "SBATCH_CLUSTERS")) return *names;
  return value_or_variable("clusters", "SLURM_CLUSTERS").value_or("");
}

std::optional<std::size_t> SbatchOptions::bytes_per_process(bool is_rank) const try {
  const auto amount = memory();
  if (!amount) return std::nullopt;
  const auto count = [&](std::string_view name) {
    return static_cast<std::size_t>(
        std::max<std::int64_t>(parse_integer(value(name).value_or("")).value_or(1), 1));
  };
  std::size_t bytes = parse_size(parse_integer(*amount) ? *amount + "M" : *amount);
  const auto asks_by = [&](std::string_view name, const char* variable) {
    const bool by_option = value("mem") || value("mem-per-cpu") || value("mem-per-gpu");
    return by_option ? value(name).has_value() : std::getenv(variable) != nullptr;
  };
  const std::size_t per_node = std::max(count("ntasks-per-node"), count("tasks-per-node"));
  // With any of these, Slurm decides how many CPUs a task gets.
  const bool has_more_cpus =
      has("exclusive") || has("mincpus") || has("cpus-per-gpu") || std::getenv("SBATCH_EXCLUSIVE") != nullptr;
  if (asks_by("mem-per-cpu", "SBATCH_MEM_PER_CPU") && !has_more_cpus) {
    bytes *= count("cpus-per-task") * (is_rank ? 1 : std::max(count("ntasks"), per_node));
  } else if (asks_by("mem", "SBATCH_MEM_PER_NODE")) {
    if (is_rank) bytes /= per_node;
  } else {
    return std::nullopt;
  }
  return bytes == 0 ? std::nullopt : std::optional(bytes);
} catch (const ConfigError&) {
  return std::nullopt;  // sbatch will refuse it.
}

std::optional<std::size_t> SbatchOptions::cpus_per_task() const {
  const std::int64_t count = parse_integer(value("cpus-per-task").value_or("")).value_or(0);
  return count > 0 ? std::optional(static_cast<std::size_t>(count)) : std::nullopt;
}

// Slurm reads a bare number as minutes, and 0 as no limit.
std::optional<double> SbatchOptions::time_limit() const try {
  const std::string text = value_or_variable("time", "SBATCH_TIMELIMIT").value_or("0");
  const double seconds = parse_duration(parse_integer(text) ? text + "m" : text);
  return seconds > 0 ? std::optional(seconds) : std::nullopt;
} catch (const ConfigError&) {
  return std::nullopt;
}

std::optional<std::string> SbatchOptions::memory() const {
  for (const char* name : {"mem", "mem-per-cpu", "mem-per-gpu"}) {
    if (auto amount = value(name)) return amount;
  }
  for (const char* name : {"SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"}) {
    if (const char* amount = std::getenv(name)) return amount;
  }
  return std::nullopt;
}

}  // namespace gamesweep::jobs
