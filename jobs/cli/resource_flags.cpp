#include "jobs/cli/resource_flags.hpp"

#include "jobs/input/quantities.hpp"
#include "jobs/run/preparation.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

template <typename Parse>
auto parse_flag(const Arguments& arguments, const std::string& flag, Parse parse) {
  using Quantity = decltype(parse(""));
  if (!arguments.has(flag)) return std::optional<Quantity>();
  try {
    const Quantity quantity = parse(arguments.get(flag));
    if (quantity > 0) return std::optional(quantity);
  } catch (const ConfigError& error) {
    throw UsageError(flag + ": " + error.what());
  }
  throw UsageError(flag + " must be more than 0");
}

}  // namespace

Option threads_option() {
  return {.name = "--threads",
          .value_name = "N",
          .help = "Threads to use; by default, every core that is allotted"};
}

Option memory_option() {
  return {.name = "--memory",
          .value_name = "SIZE",
          .help = "Memory for the whole process, such as 4GiB; by default, half of the machine's"};
}

Option time_limit_option() {
  return {.name = "--time-limit",
          .value_name = "TIME",
          .help = "Stop after this long, such as 8h, with exit code 75"};
}

std::optional<std::size_t> count_from(const Arguments& arguments, const std::string& flag, std::size_t least,
                                      std::size_t most) {
  if (!arguments.has(flag)) return std::nullopt;
  const auto count = static_cast<std::size_t>(parse_integer(arguments.get(flag)).value_or(-1));
  if (count >= least && count <= most) return count;
  throw UsageError(flag + " takes a whole number from " + std::to_string(least) + " to " +
                   std::to_string(most) + ", not " + cited(arguments.get(flag)));
}

std::optional<double> seconds_from(const Arguments& arguments, const std::string& flag) {
  return parse_flag(arguments, flag, parse_duration);
}

std::optional<std::size_t> size_from(const Arguments& arguments, const std::string& flag) {
  return parse_flag(arguments, flag, parse_size);
}

Limits limits_from(const Arguments& arguments) {
  return {.time_limit = seconds_from(arguments, "--time-limit"),
          .memory = size_from(arguments, "--memory"),
          .threads = count_from(arguments, "--threads", 1, most_threads)};
}

Resources resources_from(const Arguments& arguments, const Limits& limits) {
  return resources_under({.memory = size_from(arguments, "--memory"),
                          .threads = count_from(arguments, "--threads", 1, most_threads)},
                         limits);
}

std::size_t memory_from(const Arguments& arguments, const Limits& limits) {
  auto memory = size_from(arguments, "--memory");
  if (!memory) memory = limits.memory;
  return memory ? *memory : default_memory();
}

}  // namespace gamesweep::jobs
