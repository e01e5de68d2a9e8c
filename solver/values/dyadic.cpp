#include "solver/values/dyadic.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace gamesweep::values {
namespace {

using Ticks = Dyadic::Ticks;
constexpr Ticks one_in_ticks = Ticks{1} << 64U;

[[noreturn]] void refuse_size() { throw std::overflow_error("a number in a value reaches 2^62"); }
[[noreturn]] void refuse_denominator() { throw std::overflow_error("a denominator in a value passes 2^62"); }

}  // namespace

Dyadic::Dyadic(Ticks numerator, unsigned halvings) {
  for (; halvings > most_halvings && numerator % 2 == 0; --halvings) numerator /= 2;
  if (halvings > most_halvings) refuse_denominator();
  const Ticks limit = Ticks{1} << (62 + halvings);
  if (numerator >= limit || numerator <= -limit) refuse_size();
  ticks_ = numerator * (one_in_ticks >> halvings);
}

Dyadic Dyadic::from_ticks(Ticks ticks) {
  constexpr Ticks limit = Ticks{1} << 126U;
  if (ticks >= limit || ticks <= -limit) refuse_size();
  Dyadic number;
  number.ticks_ = ticks;
  return number;
}

unsigned Dyadic::halvings() const { return 64 - std::countr_zero(static_cast<std::uint64_t>(ticks_)); }

std::string Dyadic::text() const {
  std::string written;
  for (Ticks rest = ticks_ < 0 ? -numerator() : numerator(); rest != 0 || written.empty(); rest /= 10)
    written += static_cast<char>('0' + rest % 10);
  if (ticks_ < 0) written += '-';
  std::ranges::reverse(written);
  return halvings() == 0 ? written : written + '/' + std::to_string(std::uint64_t{1} << halvings());
}

std::string Dyadic::decimal() const {
  Ticks rest = ticks_ < 0 ? -ticks_ : ticks_;
  std::string written =
      (ticks_ < 0 ? "-" : "") + std::to_string(static_cast<std::int64_t>(rest / one_in_ticks));
  if (halvings() > 0) written += '.';
  for (rest %= one_in_ticks; rest != 0; rest %= one_in_ticks) {
    rest *= 10;
    written += static_cast<char>('0' + rest / one_in_ticks);
  }
  return written;
}

std::optional<double> Dyadic::exact_double() const {
  if (static_cast<Ticks>(static_cast<double>(ticks_)) != ticks_) return std::nullopt;
  return nearest_double();
}

std::optional<Dyadic> Bound::simplest_between(Bound low, Bound high) {
  if (low.ticks_ < 0 && high.ticks_ > 0) return Dyadic();
  if (high.ticks_ <= 0 && low.ticks_ < 0) {
    const std::optional<Dyadic> mirrored = simplest_between(-high, -low);
    return mirrored ? std::optional(-*mirrored) : std::nullopt;
  }
  if (low >= high) return std::nullopt;
  for (Ticks step = one_in_ticks; step >= 4; step /= 2) {
    const Ticks first_above = (low.ticks_ & -step) + step;
    if (first_above < high.ticks_) return Dyadic::from_ticks(first_above);
  }
  // Bounds at different numbers always have one between them.
  if (low.number() != high.number()) refuse_denominator();
  return std::nullopt;
}

}  // namespace gamesweep::values
