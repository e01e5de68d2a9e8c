#include "jobs/input/quantities.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include "jobs/input/error.hpp"
#include "jobs/text/names.hpp"
#include "solver/core/arithmetic.hpp"

namespace gamesweep::jobs {
namespace {

std::optional<std::int64_t> exact_power(std::int64_t base, std::int64_t exponent) {
  const checked::Result power = checked::power(base, exponent);
  return power.fault == checked::Fault::none ? std::optional(power.value) : std::nullopt;
}

constexpr double minute = 60;
constexpr double hour = 60 * minute;
constexpr double day = 24 * hour;

// In lower case, and without underscores between digits.
std::string plain_number(std::string_view text) {
  text = trimmed(text);
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool between_digits =
        i > 0 && i + 1 < text.size() && is_digit(text[i - 1]) && is_digit(text[i + 1]);
    if (text[i] != '_' || !between_digits) result += text[i];
  }
  return lower_case(result);
}

std::optional<std::int64_t> parse_digits(std::string_view text) {
  std::int64_t value = 0;
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) return std::nullopt;
  return value;
}

// Digits with an optional fraction and exponent, if they make a whole number.
std::optional<std::int64_t> parse_scientific(std::string_view text) {
  std::int64_t exponent = 0;
  const std::size_t mark = text.find('e');
  if (mark != std::string_view::npos) {
    const auto written = parse_digits(text.substr(text.substr(mark).starts_with("e+") ? mark + 2 : mark + 1));
    if (!written) return std::nullopt;
    exponent = *written;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    std::string_view fraction = text.substr(point + 1);
    // In much of Europe 1.000 is a thousand.
    if (fraction.empty() || (fraction.size() == 3 && mark == std::string_view::npos)) return std::nullopt;
    while (fraction.ends_with('0')) fraction.remove_suffix(1);
    digits = std::string(text.substr(0, point)) + std::string(fraction);
    exponent -= std::ssize(fraction);
  }
  const auto mantissa = parse_digits(digits);
  const auto scale = exact_power(10, exponent);
  std::int64_t value = 0;
  if (!mantissa || !scale || __builtin_mul_overflow(*mantissa, *scale, &value)) return std::nullopt;
  return value;
}

std::optional<std::int64_t> parse_magnitude(std::string_view text) {
  for (const std::string_view sign : {"^", "**"}) {
    if (const std::size_t at = text.find(sign); at != std::string_view::npos) {
      const auto base = parse_digits(text.substr(0, at));
      const auto exponent = parse_digits(text.substr(at + sign.size()));
      return base && exponent ? exact_power(*base, *exponent) : std::nullopt;
    }
  }
  return parse_scientific(text);
}

struct Measure {
  double amount = 0;
  std::string_view unit;
};

// Takes a number that is not negative, and the letters after it, from the front of the text.
std::optional<Measure> take_measure(std::string_view& text) {
  Measure measure;
  if (text.empty() || !(is_digit(text.front()) || text.front() == '.')) return std::nullopt;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), measure.amount);
  if (error != std::errc{}) return std::nullopt;
  text = trimmed(text.substr(static_cast<std::size_t>(end - text.data())));
  measure.unit =
      text.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin()));
  text = trimmed(text.substr(measure.unit.size()));
  return measure;
}

std::optional<double> bytes_in(std::string_view unit) {
  if (unit.empty() || unit == "b" || unit == "bytes") return 1;
  const std::size_t power = std::string_view("kmgtp").find(unit.front());
  const std::string_view rest = unit.substr(1);
  if (power == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "i" || rest == "ib")) {
    return std::nullopt;
  }
  return std::pow(1024.0, static_cast<double>(power + 1));
}

std::optional<double> seconds_in(std::string_view unit) {
  static constexpr std::array<std::pair<std::string_view, double>, 16> units{{{"ms", 1e-3},
                                                                              {"msec", 1e-3},
                                                                              {"millisecond", 1e-3},
                                                                              {"s", 1},
                                                                              {"sec", 1},
                                                                              {"second", 1},
                                                                              {"m", minute},
                                                                              {"min", minute},
                                                                              {"minute", minute},
                                                                              {"h", hour},
                                                                              {"hr", hour},
                                                                              {"hour", hour},
                                                                              {"d", day},
                                                                              {"day", day},
                                                                              {"w", 7 * day},
                                                                              {"week", 7 * day}}};
  const std::string_view singular =
      unit.size() > 1 && unit != "ms" && unit.ends_with('s') ? unit.substr(0, unit.size() - 1) : unit;
  for (const auto& [name, seconds] : units) {
    if (name == singular) return seconds;
  }
  return std::nullopt;
}

// Slurm's forms: M:S, H:M:S, D-H, D-H:M and D-H:M:S.
std::optional<double> parse_clock(std::string_view text) {
  std::vector<double> units{hour, minute, 1};
  if (const std::size_t dash = text.find('-'); dash != std::string_view::npos) {
    if (dash > text.find(':') || dash != text.rfind('-')) return std::nullopt;
    units.insert(units.begin(), day);
  } else if (std::ranges::count(text, ':') == 1) {
    units.erase(units.begin());
  }
  double total = 0;
  for (const double unit : units) {
    const std::size_t end = text.find_first_of("-:");
    const auto amount = parse_digits(text.substr(0, end));
    if (!amount) break;
    total += static_cast<double>(*amount) * unit;
    if (end == std::string_view::npos) return total;
    text.remove_prefix(end + 1);
  }
  return std::nullopt;
}

std::optional<double> parse_measures_of_time(std::string_view text) {
  double total = 0;
  bool first = true;
  do {
    const auto measure = take_measure(text);
    if (!measure) return std::nullopt;
    if (first && text.empty() && measure->unit.empty()) return measure->amount;
    const auto unit = seconds_in(measure->unit);
    if (!unit) return std::nullopt;
    total += measure->amount * *unit;
    first = false;
  } while (!text.empty());
  return total;
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const std::string plain = plain_number(text);
  const bool negative = plain.starts_with('-');
  const auto magnitude =
      parse_magnitude(std::string_view(plain).substr(negative || plain.starts_with('+') ? 1 : 0));
  if (!magnitude) return std::nullopt;
  return negative ? -*magnitude : *magnitude;
}

std::size_t parse_size(std::string_view text) {
  const std::string plain = plain_number(text);
  std::string_view rest = plain;
  const auto measure = take_measure(rest);
  const auto unit = measure && rest.empty() ? bytes_in(measure->unit) : std::nullopt;
  if (!unit) throw ConfigError(cited(text) + " is not a size: write it like `4GiB` or `512M`");
  const double bytes = measure->amount * *unit;
  // Slurm would read a bare number as megabytes, and most programs as bytes.
  if (measure->unit.empty() && bytes < 0x1p20) {
    throw ConfigError(cited(text) + " needs a unit, as in " + cited(plain + "MiB") + " or " +
                      cited(plain + "GiB"));
  }
  if (bytes < 1 || bytes > 0x1p60)
    throw ConfigError(cited(text) + " is too " + (bytes < 1 ? "small" : "large") + " a size");
  return static_cast<std::size_t>(bytes);
}

double parse_duration(std::string_view text) {
  const std::string plain = plain_number(text);
  auto seconds = parse_measures_of_time(plain);
  if (!seconds) seconds = parse_clock(plain);
  if (!seconds)
    throw ConfigError(cited(text) + " is not a duration: write it like `90s`, `1h30m` or `01:30:00`");
  // Clocks count nanoseconds in 64 bits.
  if (*seconds > 36'500 * day) throw ConfigError(cited(text) + " is longer than a hundred years");
  return *seconds;
}

}  // namespace gamesweep::jobs
