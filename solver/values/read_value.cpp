#include <algorithm>
#include <bit>
#include <initializer_list>
#include <map>
#include <utility>

#include "solver/values/notation.hpp"

namespace gamesweep::values {
namespace {

class Letters {
 public:
  explicit Letters(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t place() const { return place_; }
  [[nodiscard]] bool at_end() const { return place_ == text_.size(); }
  [[nodiscard]] bool is_digit(std::size_t ahead = 0) const {
    return place_ + ahead < text_.size() && text_[place_ + ahead] >= '0' && text_[place_ + ahead] <= '9';
  }
  [[nodiscard]] bool sees_any(std::string_view letters) const {
    return !at_end() && letters.find(text_[place_]) != std::string_view::npos;
  }
  bool take(std::initializer_list<std::string_view> spellings) {
    return std::ranges::any_of(spellings, [&](std::string_view spelling) {
      if (!text_.substr(place_).starts_with(spelling)) return false;
      place_ += spelling.size();
      return true;
    });
  }
  void skip_spaces() {
    while (sees_any(" \t\r\n")) ++place_;
  }

  // Appends the digits to `number`.
  Dyadic::Ticks digits(Dyadic::Ticks number = 0) {
    if (!is_digit()) fail("expected a digit");
    for (; is_digit(); ++place_) {
      if (number >> 122U != 0) fail("the number is too long");
      number = 10 * number + (text_[place_] - '0');
    }
    return number;
  }
  // The digits that follow, or else 1.
  std::int64_t count() {
    const std::size_t start = place_;
    const Dyadic::Ticks number = is_digit() ? digits() : 1;
    if (number >> 62U != 0) fail("the count must be below 2^62", start);
    return static_cast<std::int64_t>(number);
  }

  [[noreturn]] void fail(const std::string& cause) const { fail(cause, place_); }
  [[noreturn]] void fail(const std::string& cause, std::size_t place) const {
    const auto begins_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    throw BadValue(1 + std::ranges::count_if(text_.substr(0, place), begins_character), cause);
  }

 private:
  std::string_view text_;
  std::size_t place_ = 0;
};

Dyadic read_number(Letters& letters) {
  const std::size_t start = letters.place();
  const int sign = letters.take({"-"}) ? -1 : 1;
  Dyadic::Ticks numerator = letters.digits();
  Dyadic::Ticks denominator = 1;
  if (letters.take({"/"})) {
    denominator = letters.digits();
  } else if (letters.take({"."})) {
    const std::size_t point = letters.place();
    numerator = letters.digits(numerator);
    if (letters.place() - point > 36) letters.fail("the number is too long", start);
    for (std::size_t place = point; place < letters.place(); ++place) denominator *= 10;
  }
  if (denominator == 0) letters.fail("the denominator is zero", start);
  unsigned halvings = 0;
  for (; denominator % 2 == 0; denominator /= 2) ++halvings;
  if (numerator % denominator != 0) letters.fail("the denominator of a short game is a power of two", start);
  try {
    return Dyadic(sign * (numerator / denominator), halvings);
  } catch (const std::overflow_error& error) {
    letters.fail(error.what(), start);
  }
}

SimpleGame read_simple(Letters& letters) {
  const std::size_t start = letters.place();
  SimpleGame game;
  if (letters.is_digit() || letters.sees_any("-")) game.number = read_number(letters);
  const auto arrows = [&](std::initializer_list<std::string_view> spellings) {
    std::int64_t count = 0;
    while (letters.take(spellings)) ++count;
    return count == 1 ? letters.count() : count;
  };
  game.ups = arrows({"^", "↑"});
  if (game.ups == 0) game.ups = -arrows({"v", "↓"});
  if (letters.take({"*", "∗"})) game.nimber = static_cast<Nimber>(letters.count());
  if (letters.place() == start) letters.fail("expected a value, such as 1/2, *2, ^ or {1|-1}");
  return game;
}

// What stands before a term.
struct Sign {
  bool negates = false;
  bool makes_switch = false;  // After negating.
};

// An open bracket or brace, or the whole text.
struct Group {
  char closer = 0;
  std::size_t start = 0;
  Sign sign;
  std::vector<std::vector<ShortGame>> lists{1};
  std::vector<std::pair<std::size_t, std::size_t>> bars;  // Between the lists: each run's length and place.
  std::vector<ShortGame> terms;                           // Since the last comma or bar.
  bool needs_item = false;
};

class ValueReader {
 public:
  ValueReader(std::string_view text, CanonicalForms& forms, Pace& pace)
      : letters_(text),
        forms_(forms),
        pace_(pace),
        lists_(forms.store()->memory()),
        games_(forms.store()->memory()) {
    std::size_t depth = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
      if ((text[place] == '}' || text[place] == ')') && depth > 0) --depth;
      if ((text[place] == '{' || text[place] == '(') && ++depth > deepest_typed_nesting)
        letters_.fail("a value may be nested " + std::to_string(deepest_typed_nesting) + " deep at most",
                      place);
    }
  }

  ShortGame read() {
    while (const std::optional<std::int64_t> name = read_new_name()) {
      named_[*name] = read_statement();
      if (!letters_.take({";"})) letters_.fail("expected `;`, and then the value itself");
    }
    const ShortGame value = read_statement();
    if (!letters_.at_end()) letters_.fail("`;` may only end a name's value, as in g1={1|0};{g1|*}");
    return value;
  }

 private:
  static constexpr std::size_t most_bars = 32;

  // The number in `g1=`.
  std::optional<std::int64_t> read_new_name() {
    letters_.skip_spaces();
    Letters ahead = letters_;
    if (!ahead.is_digit(1) || !ahead.take({"g"})) return std::nullopt;
    const std::int64_t name = ahead.count();
    ahead.skip_spaces();
    if (!ahead.take({"="})) return std::nullopt;
    if (named_.contains(name)) letters_.fail("this name has a value already");
    letters_ = ahead;
    return name;
  }

  ShortGame read_statement() {
    groups_.assign(1, {.start = letters_.place()});
    for (letters_.skip_spaces(); !letters_.at_end() && !letters_.sees_any(";"); letters_.skip_spaces()) {
      pace_.step(64);
      letters_.sees_any(",|})") ? read_separator() : read_term();
    }
    if (groups_.size() > 1) letters_.fail("this is never closed", groups_.back().start);
    end_item();
    return close();
  }

  Sign read_sign() {
    Sign sign;
    // A minus before a number is its own, as in `-1^`, unless it takes the term from another.
    for (bool follows_term = !groups_.back().terms.empty();; follows_term = false, letters_.skip_spaces()) {
      if (!sign.makes_switch && letters_.take({"+-", "±"})) {
        sign = {.makes_switch = true};  // A switch is its own negative.
      } else if ((follows_term || !letters_.is_digit(1)) && letters_.take({"-"})) {
        sign.negates = !sign.negates;
      } else if (sign.makes_switch || !letters_.take({"+"})) {
        if (follows_term) letters_.fail("expected +, -, a comma or a bar");
        return sign;
      }
    }
  }

  void read_term() {
    const Sign sign = read_sign();
    const std::size_t start = letters_.place();
    if (letters_.take({"{"})) return groups_.push_back({'}', start, sign});
    if (letters_.take({"("})) return groups_.push_back({')', start, sign});
    if (!letters_.is_digit(1) || !letters_.take({"g"}))
      return add_term(signed_value({forms_.simple(read_simple(letters_))}, sign));
    const auto named = named_.find(letters_.count());
    if (named == named_.end()) letters_.fail("this name has no value yet", start);
    add_term(signed_value({named->second}, sign));
  }

  void read_separator() {
    const std::size_t start = letters_.place();
    Group& group = groups_.back();
    group.needs_item |= letters_.sees_any(",");
    end_item();
    if (letters_.take({","})) {
      group.needs_item = true;
    } else if (letters_.sees_any("|")) {
      while (letters_.take({"|"})) {
      }
      if (letters_.place() - start > most_bars) letters_.fail("too many bars in a row", start);
      group.bars.emplace_back(letters_.place() - start, start);
      group.lists.emplace_back();
    } else {
      if (group.closer == 0 || !letters_.take({std::string_view(&group.closer, 1)}))
        letters_.fail("this closes nothing that is open");
      const ShortGame value = close();
      groups_.pop_back();
      add_term(value);
    }
  }

  void add_term(ShortGame term) { groups_.back().terms.push_back(term); }

  void end_item() {
    Group& group = groups_.back();
    if (group.needs_item && group.terms.empty()) letters_.fail("expected a value");
    if (!group.terms.empty()) group.lists.back().push_back(forms_.total(group.terms, pace_));
    group.terms.clear();
    group.needs_item = false;
  }

  ShortGame close() {
    const Group& group = groups_.back();
    if (!group.bars.empty()) return signed_value(between(group, 0, group.bars.size()), group.sign);
    const std::vector<ShortGame>& list = group.lists[0];
    if (group.closer == '}' && !group.sign.makes_switch)
      letters_.fail("these braces need a bar between Left's options and Right's", group.start);
    if (list.empty()) letters_.fail("expected a value", group.start);
    if (list.size() > 1 && !group.sign.makes_switch)
      letters_.fail("a list of options needs braces and a bar", group.start);
    return signed_value(list, group.sign);
  }

  // The options from one list to another. The longest run of bars between them parts Left from Right.
  std::vector<ShortGame> between(const Group& group, std::size_t first, std::size_t last) {
    if (first == last) return group.lists[first];
    std::size_t main = first;
    for (std::size_t bar = first; bar < last; ++bar) {
      if (group.bars[bar].first > group.bars[main].first) main = bar;
    }
    for (std::size_t bar = main + 1; bar < last; ++bar) {
      if (group.bars[bar].first == group.bars[main].first)
        letters_.fail("two bars of one length: add braces, or make the outer bar longer",
                      group.bars[bar].second);
    }
    return {game_of({between(group, first, main), between(group, main + 1, last)})};
  }

  // A long text has the same few games again and again.
  ShortGame game_of(CanonicalForms::Options options) {
    record_.assign(1, static_cast<ShortGame>(options[0].size()));
    for (const std::vector<ShortGame>& list : options)
      record_.insert(record_.end(), list.begin(), list.end());
    const std::uint32_t place = lists_.intern(record_);
    if (place == games_.size()) games_.push_back(forms_.with_options(std::move(options), pace_));
    return games_[place];
  }

  // Only a switch has more than one game.
  ShortGame signed_value(const std::vector<ShortGame>& games, Sign sign) {
    if (!sign.makes_switch) return sign.negates ? forms_.negative(games[0], pace_) : games[0];
    CanonicalForms::Options options{games, {}};
    for (const ShortGame game : games) options[1].push_back(forms_.negative(game, pace_));
    if (sign.negates) std::swap(options[0], options[1]);
    return forms_.with_options(std::move(options), pace_);
  }

  Letters letters_;
  CanonicalForms& forms_;
  Pace& pace_;
  std::vector<Group> groups_;
  std::map<std::int64_t, ShortGame> named_;
  std::vector<ShortGame> record_;  // The count of Left's options, and then all options.
  Interner<ShortGame> lists_;      // Of such records.
  Storage<ShortGame> games_;       // For each.
};

}  // namespace

ShortGame read_value(std::string_view text, CanonicalForms& forms, Pace& pace) {
  return ValueReader(text, forms, pace).read();
}

}  // namespace gamesweep::values
