#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "solver/values/canonical_forms.hpp"

// Values as text: `3`, `-1/2`, `*2`, `^`, `vv`, `^3`, sums of those such as `1/2^*`, and `{a,b|c,d}`.
namespace gamesweep::values {

inline constexpr std::size_t deepest_typed_nesting = 100'000;

// Equal games have one text. It can be exponentially longer than the form, and throws OutOfBudget at once if
// the store's pool could not hold it. One of more than `most` characters stops there, with `...`.
std::string text_of(ShortGame game, const FormStore& forms, Pace& pace, std::size_t most = SIZE_MAX);
// Without writing it. Up to UINT32_MAX.
std::uint32_t text_length(ShortGame game, const FormStore& forms, Pace& pace);

// The message starts with the place.
class BadValue : public std::invalid_argument {
 public:
  // `place` counts characters from 1.
  BadValue(std::size_t place, const std::string& cause)
      : std::invalid_argument("at character " + std::to_string(place) + ": " + cause) {}
};

// Also reads spaces, `+`, `-`, brackets, decimals, `+-1` for {1|-1}, `+-(1,2*)`, and `{a||b|c}` for
// {a|{b|c}}.
ShortGame read_value(std::string_view text, CanonicalForms& forms, Pace& pace);

}  // namespace gamesweep::values
