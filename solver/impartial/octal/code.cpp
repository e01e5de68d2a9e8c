#include "solver/impartial/octal/code.hpp"

#include <stdexcept>

namespace gamesweep::impartial {

OctalCode::OctalCode(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos || point + 1 == text.size() ||
      text.find_first_not_of("01234567", point + 1) != std::string_view::npos) {
    throw std::invalid_argument("an octal code is a point and digits from 0 to 7, such as 0.77");
  }
  const std::string_view whole = text.substr(0, point);
  if (!whole.empty() && whole != "0" && whole != "4") {
    throw std::invalid_argument("before the point of an octal code stands 0 or 4, or nothing");
  }
  digits_.push_back(whole == "4" ? 4 : 0);
  for (const char digit : text.substr(point + 1)) digits_.push_back(static_cast<std::uint8_t>(digit - '0'));
  while (digits_.size() > 1 && digits_.back() == 0) digits_.pop_back();
  if (largest_take() > most_digits) {
    throw std::invalid_argument("an octal code has at most " + std::to_string(most_digits) + " digits");
  }
  for (std::uint32_t take = 0; take < digits_.size(); ++take) {
    if ((digits_[take] & 2) != 0) takes_.push_back(take);
    if ((digits_[take] & 4) != 0) splits_.push_back(take);
  }
}

std::string OctalCode::text() const {
  std::string text;
  for (const std::uint8_t digit : digits_) text += static_cast<char>('0' + digit);
  return text.insert(1, digits_.size() == 1 ? ".0" : ".");
}

}  // namespace gamesweep::impartial
