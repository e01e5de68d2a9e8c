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

char sign_before(const Form& form, std::size_t option) {
  if (option == 0) return '{';
  return option == form.option_counts[0] ? '|' : ',';
}

class ValueWriter {
 public:
  ValueWriter(const FormStore& forms, Pace& pace)
      : forms_(forms), pace_(pace), places_(forms.memory()), parts_(forms.memory()), room_(forms.memory()) {}

  std::string whole(ShortGame game) {
    const auto is_known = [&](ShortGame part) { return places_.find(key_of(part)).has_value(); };
    for_each_new_form(game, forms_, pace_, is_known, [&](ShortGame part) { measure(part); });
    const Part top = parts_.back();
    if (top.length > longest_plain_text || top.depth > deepest_typed_nesting) return named();
    make_room(top.length);
    return plain(game, top.length);
  }

  // A part that was measured is written once, and copied from then on.
  std::string plain(ShortGame game, std::size_t most) {
    struct Level {
      ShortGame game{};
      std::size_t start = 0;
      std::size_t written = 0;
    };
    Storage<Level> levels(forms_.memory());
    for (levels.push_back({game}); !levels.empty() && text_.size() <= most; pace_.step(32)) {
      const auto [own, start, place] = levels.back();
      const Form& form = forms_[own];
      if (place == form.all_options().size()) {
        text_ += '}';
        if (Part* const part = part_of(own)) part->start = start;
        levels.pop_back();
        continue;
      }
      ++levels.back().written;
      text_ += sign_before(form, place);
      const ShortGame option = form.all_options()[place];
      if (forms_[option].is_simple()) {
        text_ += simple_text(forms_[option].simple());
      } else if (const Part* const part = part_of(option); part != nullptr && part->start != 0) {
        text_.append(text_, part->start, part->length);
      } else {
        levels.push_back({option, text_.size()});
      }
    }
    if (text_.size() > most) text_.replace(most, std::string::npos, "...");
    return std::move(text_);
  }

 private:
  // A game within the value that is not simple.
  struct Part {
    ShortGame game{};
    std::uint32_t depth = 1;
    std::size_t length = 1;  // Of its plain text, as far as that may be written.
    std::size_t start = 0;   // Where it stands, once it does.
  };

  Part* part_of(ShortGame game) {
    const std::optional<std::uint32_t> place = places_.find(key_of(game));
    return place ? &parts_[*place] : nullptr;
  }

  void measure(ShortGame game) {
    Part part{game};
    for (const ShortGame option : forms_[game].all_options()) {
      const Part* const inner = part_of(option);
      part.length += 1 + (inner != nullptr ? inner->length : simple_text(forms_[option].simple()).size());
      if (inner != nullptr) part.depth = std::max(part.depth, inner->depth + 1);
    }
    part.length = std::min(part.length, longest_plain_text + 1);
    parts_.push_back(part);
    places_.set(key_of(game), static_cast<std::uint32_t>(parts_.size() - 1));
  }

  void make_room(std::size_t length) {
    if (length <= text_.capacity()) return;
    room_.resize(std::max(length, 2 * text_.capacity()));
    text_.reserve(room_.bytes());
  }

  std::string named() {
    const auto name_of = [&](ShortGame game) {
      const std::optional<std::uint32_t> place = places_.find(key_of(game));
      return place ? 'g' + std::to_string(*place + 1) : simple_text(forms_[game].simple());
    };
    for (const Part& part : parts_) {
      const Form& form = forms_[part.game];
      const bool is_last = &part == &parts_.back();
      std::string line = is_last ? "" : name_of(part.game) + '=';
      for (std::size_t place = 0; place < form.all_options().size(); ++place)
        line += sign_before(form, place) + name_of(form.all_options()[place]);
      line += is_last ? "}" : "};";
      make_room(text_.size() + line.size());
      text_ += line;
      pace_.step(16 * line.size());
    }
    return std::move(text_);
  }

  const FormStore& forms_;
  Pace& pace_;
  FlatMap<std::uint64_t, 1> places_;  // In `parts_`.
  Storage<Part> parts_;               // Each after its options.
  Reservation room_;
  std::string text_;
};

}  // namespace

std::string text_of(ShortGame game, const FormStore& forms, Pace& pace, std::size_t most) {
  if (forms[game].is_simple()) return simple_text(forms[game].simple());
  ValueWriter writer(forms, pace);
  return most == SIZE_MAX ? writer.whole(game) : writer.plain(game, most);
}

}  // namespace gamesweep::values
