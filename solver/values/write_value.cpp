#include <algorithm>
#include <cstdlib>

#include "solver/values/bottom_up.hpp"
#include "solver/values/notation.hpp"

namespace gamesweep::values {
namespace {

std::string simple_text(const SimpleGame& game) {
  std::string text = game.number != Dyadic() || game.is_number() ? game.number.text() : "";
  const char arrow = game.ups > 0 ? '^' : 'v';
  const auto ups = static_cast<std::size_t>(std::abs(game.ups));
  text += ups <= 2 ? std::string(ups, arrow) : arrow + std::to_string(ups);
  if (game.nimber != Nimber::zero) text += '*';
  if (game.nimber > Nimber{1}) text += std::to_string(number(game.nimber));
  return text;
}

std::span<const ShortGame> all_options(const Form& form) {
  return {form.first_option, std::size_t{form.option_counts[0]} + form.option_counts[1]};
}

}  // namespace

std::uint32_t text_length(ShortGame game, const FormStore& forms, Pace& pace) {
  FlatMap<std::uint64_t, 1> lengths(forms.memory());
  const auto key = [](ShortGame part) { return std::array{static_cast<std::uint64_t>(part)}; };
  Storage<ShortGame> stack(forms.memory());
  settle_bottom_up(game, stack, pace, [&](ShortGame part) {
    if (lengths.find(key(part))) return;
    const std::size_t size = stack.size();
    std::uint64_t length = forms[part].is_simple() ? simple_text(forms[part].simple()).size() : 1;
    for (const ShortGame option : all_options(forms[part])) {
      const std::optional<std::uint32_t> known = lengths.find(key(option));
      if (known)
        length += std::uint64_t{*known} + 1;
      else
        stack.push_back(option);
    }
    if (stack.size() == size) lengths.set(key(part), std::min<std::uint64_t>(length, UINT32_MAX));
  });
  return *lengths.find(key(game));
}

std::string text_of(ShortGame game, const FormStore& forms, Pace& pace, std::size_t most) {
  if (forms[game].is_simple()) return simple_text(forms[game].simple());
  const std::size_t length = std::min<std::size_t>(text_length(game, forms, pace), most);
  if (length == UINT32_MAX) throw std::length_error("the value's text would take over 4 GiB");
  const Reservation room(forms.memory(), length);
  std::string text = "{";
  text.reserve(length);
  struct Level {
    const Form* form = nullptr;
    std::size_t written = 0;
  };
  Storage<Level> levels(forms.memory());
  for (levels.push_back({&forms[game]}); !levels.empty() && text.size() <= most; pace.step(32)) {
    const auto [form, place] = levels.back();
    if (place == all_options(*form).size()) {
      text += '}';
      levels.pop_back();
      continue;
    }
    ++levels.back().written;
    if (place > 0) text += place == form->option_counts[0] ? '|' : ',';
    const Form& option = forms[all_options(*form)[place]];
    text += option.is_simple() ? simple_text(option.simple()) : "{";
    if (!option.is_simple()) levels.push_back({&option});
  }
  if (text.size() > most) text.replace(most, std::string::npos, "...");
  return text;
}

}  // namespace gamesweep::values
