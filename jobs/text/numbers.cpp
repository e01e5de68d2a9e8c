#include "jobs/text/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gamesweep::jobs {

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  constexpr double day = 86400;
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  if (seconds >= 1000 * day) return "years";
  if (seconds >= 3 * day) return fmt::format("{:.0f} days", seconds / day);
  const auto whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

std::string size_text(std::size_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  if (mebibytes < 1024) return fmt::format("{:.{}f} MiB", mebibytes, mebibytes < 1 ? 3 : 0);
  return fmt::format("{:.1f} GiB", mebibytes / 1024);
}

std::string rounded_count(double count) {
  if (count < 1000) return fmt::format("{:.0f}", count);
  constexpr std::string_view prefixes = "kMGTPE";
  std::size_t prefix = 0;
  count /= 1000;
  for (; count >= 1000 && prefix + 1 < prefixes.size(); ++prefix) count /= 1000;
  return fmt::format("{:.{}f} {}", count, count < 10 ? 1 : 0, prefixes[prefix]);
}

std::string ranges_text(const std::vector<std::size_t>& numbers) {
  std::string text;
  for (std::size_t first = 0; first < numbers.size();) {
    std::size_t last = first;
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += (first == 0 ? "" : ",") + std::to_string(numbers[first]);
    if (last > first) text += "-" + std::to_string(numbers[last]);
    first = last + 1;
  }
  return text;
}

}  // namespace gamesweep::jobs
