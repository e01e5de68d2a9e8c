#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "solver/values/canonical_forms.hpp"

// Values as text: `3`, `-1/2`, `*2`, `^`, `vv`, `^3`, sums of those such as `1/2^*`, and `{a,b|c,d}`.
namespace gamesweep::values {

inline constexpr std::size_t deepest_typed_nesting = 100'000;
inline constexpr std::size_t longest_plain_text = std::size_t{1} << 24U;

// Equal games have one text. Plain text can be exponentially longer than the form. If it would pass one of
// the two limits, each game within the value is written once and given a name: `g1={1|0};{g1|g1,*}`.
// With `most`, it is the plain text, which stops with `...` after so many characters.
std::string text_of(ShortGame game, const FormStore& forms, Pace& pace, std::size_t most = SIZE_MAX);

// The message starts with the place.
class BadValue : public std::invalid_argument {
 public:
  // `place` counts characters from 1.
  BadValue(std::size_t place, const std::string& cause)
      : std::invalid_argument("at character " + std::to_string(place) + ": " + cause) {}
};

// Also reads spaces, `+`, `-`, brackets, decimals, `+-1` for {1|-1}, `+-(1,2*)`, and `{a||b|c}` for
// {a|{b|c}}, and names.
ShortGame read_value(std::string_view text, CanonicalForms& forms, Pace& pace);

}  // namespace gamesweep::values
