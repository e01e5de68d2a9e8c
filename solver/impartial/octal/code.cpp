#include "solver/impartial/octal/code.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

constexpr std::string_view digit_letters = "0123456789ABCDEF";

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> named_codes{
    {{"KAYLES", "0.77"},
     {"DAWSONS-KAYLES", "0.07"},
     {"DAWSONS-CHESS", "0.137"},
     {"OFFICERS", "0.6"},
     {"GRUNDY", "4!.0"}}};

[[noreturn]] void refuse_code() {
  throw std::invalid_argument(
      "an octal code is a point and digits, such as 0.77, 0.3F or 0.30[3], or one of the names kayles, "
      "dawsons-kayles, dawsons-chess, officers and grundy");
}

// In capitals, and with a name replaced by its code.
std::string spelt_out(std::string_view text) {
  std::string code;
  for (const char letter : text) {
    if (letter == '\'') continue;
    code += letter == '_' || letter == ' '
                ? '-'
                : static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  const auto* named =
      std::ranges::find_if(named_codes, [&](const auto& entry) { return entry.first == code; });
  if (named != named_codes.end()) return std::string(named->second);
  if (text.find('\'') != std::string_view::npos) refuse_code();
  return code == "4" || code == "4!" ? code + ".0" : code;
}

// Three dots repeat the last digit if the digits before them show that, and show no longer block twice.
void check_dots(const std::string& code) {
  const std::size_t first = code.find('.') + 1;
  const std::string_view digits = std::string_view(code).substr(first, code.size() - first - 3);
  const auto is_one_digit = [&](std::size_t length) {
    return digits.find_first_not_of(digits.back(), digits.size() - length) == std::string_view::npos;
  };
  const auto is_shown_twice = [&](std::size_t length) {
    return digits.substr(0, digits.size() - length).ends_with(digits.substr(digits.size() - length));
  };
  if (is_one_digit(digits.size())) return;
  std::size_t block = std::min(digits.size() / 2, OctalCode::most_digits);
  while (block > 1 && (is_one_digit(block) || !is_shown_twice(block))) --block;
  if (block == 1 && is_one_digit(2)) return;
  const auto repeating = [&](std::size_t length) {
    return OctalCode(code.substr(0, code.size() - 3).insert(code.size() - 3 - length, "[") + ']').text();
  };
  throw std::invalid_argument("the dots of `" + code + "` may repeat one digit or several: write `" +
                              repeating(1) + "` or `" + repeating(block > 1 ? block : digits.size()) + '`');
}

}  // namespace

OctalCode::OctalCode(std::string_view text) {
  const std::string code = spelt_out(text);
  const std::size_t point = code.find('.');
  if (point == std::string::npos) refuse_code();
  const std::string_view whole = std::string_view(code).substr(0, point);
  unequal_ = whole == "4!";
  if (!whole.empty() && whole != "0" && whole != "4" && !unequal_) {
    throw std::invalid_argument("before the point of an octal code stands 0, 4 or 4!, or nothing");
  }
  digits_.push_back(whole.starts_with('4') ? 4 : 0);
  read_fraction(std::string_view(code).substr(point + 1));
  shorten();
  if (largest_take() > most_digits) {
    throw std::invalid_argument("an octal code has at most " + std::to_string(most_digits) + " digits");
  }
  if (code.ends_with("...")) check_dots(code);
  for (std::uint32_t take = 0; take < digits_.size(); ++take) {
    if (may_leave(take, 1)) takes_.push_back(take);
    if (may_leave(take, 2)) splits_.push_back(take);
    if (may_leave(take, 3)) triple_splits_.push_back(take);
  }
}

void OctalCode::read_fraction(std::string_view fraction) {
  std::string digits(fraction);
  if (fraction.ends_with("...")) {
    digits.resize(digits.size() - 3);
    repeating_ = 1;
  } else if (const std::size_t open = fraction.find('[');
             open != std::string::npos && fraction.ends_with(']')) {
    digits.pop_back();
    digits.erase(open, 1);
    repeating_ = digits.size() - open;
    if (repeating_ == 0) refuse_code();
  }
  if (digits.empty() || digits.find_first_not_of(digit_letters) != std::string::npos) refuse_code();
  for (const char digit : digits) digits_.push_back(static_cast<std::uint8_t>(digit_letters.find(digit)));
}

// So that each game has one text.
void OctalCode::shorten() {
  const auto block = std::span(digits_).last(repeating_);
  for (std::size_t length = 1; length < block.size(); ++length) {
    if (block.size() % length != 0 ||
        !std::ranges::equal(block.subspan(length), block.first(block.size() - length)))
      continue;
    digits_.resize(digits_.size() - repeating_ + length);
    repeating_ = length;
    break;
  }
  if (repeating_ == 1 && digits_.back() == 0) repeating_ = 0;
  const auto is_implied = [&] {
    return digits_.back() == (repeating_ == 0 ? 0 : digits_[largest_take() - repeating_]);
  };
  while (largest_take() > repeating_ && is_implied()) digits_.pop_back();
}

std::string OctalCode::text() const {
  std::string text;
  for (const std::uint8_t digit : digits_) text += digit_letters[digit];
  if (repeating_ > 0) text.insert(text.size() - repeating_, "[").push_back(']');
  return text.insert(1, std::string(unequal_ ? "!" : "") + (digits_.size() == 1 ? ".0" : "."));
}

bool OctalCode::is_subtraction() const {
  return std::ranges::all_of(digits_, [](std::uint8_t digit) { return digit == 0 || digit == 3; });
}

}  // namespace gamesweep::impartial
