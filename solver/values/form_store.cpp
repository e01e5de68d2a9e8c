#include "solver/values/form_store.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <tuple>

namespace gamesweep::values {
namespace {

constexpr std::uint32_t forms_layout = 0x4346'0001;  // "CF", version 1.
using SimpleWords = std::array<ShortGame, sizeof(SimpleGame) / sizeof(ShortGame)>;
static_assert(sizeof(SimpleGame) == 32, "its bytes are its key, so it has no padding");

Form simple_form(const SimpleGame& game) {
  const Bound number(game.number);
  Form form{number, number, nullptr, {}, game.ups, game.nimber};
  if (game.is_number()) return form;
  // Up plus a nimber is positive, unless that is star. So is any larger multiple of up.
  const std::int64_t needed = game.nimber == Nimber{1} ? 2 : 1;
  if (game.ups < needed) form.lower = number.previous();
  if (game.ups > -needed) form.upper = number.next();
  return form;
}

}  // namespace

// A number is at least a game that is no number just if no option of Left's is at least that number.
Form Form::with_options(std::span<const ShortGame> options, std::size_t left_count, const FormStore& store) {
  Form form{.first_option = options.data(),
            .option_counts = {static_cast<std::uint32_t>(left_count),
                              static_cast<std::uint32_t>(options.size() - left_count)}};
  Bound best_for_left = Bound::lowest();
  Bound best_for_right = -Bound::lowest();
  for (const ShortGame option : form.options(Player::left))
    best_for_left = std::max(best_for_left, store[option].lower);
  for (const ShortGame option : form.options(Player::right))
    best_for_right = std::min(best_for_right, store[option].upper);
  for (const ShortGame option : options) form.nimber = std::max(form.nimber, store[option].nimber);
  form.upper = best_for_left.next();
  form.lower = best_for_right.previous();
  return form;
}

FormStore::FormStore(MemoryPool& memory) : share_(memory), records_(memory) { add(SimpleGame{}); }

ShortGame FormStore::add(const SimpleGame& game) {
  constexpr std::int64_t limit = std::int64_t{1} << 62U;
  if (game.ups >= limit || game.ups <= -limit || game.nimber >= Nimber{limit})
    throw std::overflow_error("the ups or the nimber in a value reach 2^62");
  std::array<ShortGame, 1 + std::tuple_size_v<SimpleWords>> record{};
  std::ranges::copy(std::bit_cast<SimpleWords>(game), record.begin() + 1);
  const std::scoped_lock lock(mutex_);
  return add_record(record);
}

ShortGame FormStore::add(std::span<const ShortGame> options, std::size_t left_count) {
  assert(0 < left_count && left_count < options.size());
  const std::scoped_lock lock(mutex_);
  scratch_.assign(1, static_cast<ShortGame>(left_count));
  scratch_.insert(scratch_.end(), options.begin(), options.end());
  return add_record(scratch_);
}

ShortGame FormStore::add_record(Record record) {
  if (const std::optional<std::uint32_t> known = records_.find(record)) return ShortGame{*known};
  if (records_.size() >= INT32_MAX) throw std::length_error("there are over 2^31 different values");
  const auto [block, place] = locate(records_.size());
  // Pages that were never written take no memory, so a large block is charged as it fills.
  share_.resize((records_.size() + 1) * sizeof(Form));
  if (place == 0) blocks_[block].reserve(std::size_t{1} << (block + first_block_bits));
  const std::uint32_t number = records_.intern(record);
  blocks_[block].push_back(form_of(records_[number]));
  return ShortGame{number};
}

Form FormStore::form_of(Record record) const {
  const auto left_count = static_cast<std::size_t>(record[0]);
  if (left_count > 0) return Form::with_options(record.subspan(1), left_count, *this);
  SimpleWords words;
  std::ranges::copy(record.subspan(1), words.begin());
  return simple_form(std::bit_cast<SimpleGame>(words));
}

bool FormStore::precedes(ShortGame first, ShortGame second) const {
  const auto outline = [](const Form& form) {
    return std::tie(form.upper, form.lower, form.option_counts, form.ups, form.nimber);
  };
  while (first != second) {
    const Form& one = (*this)[first];
    const Form& another = (*this)[second];
    if (const auto order = outline(one) <=> outline(another); order != 0) return order < 0;
    // They are not simple, so they differ in an option.
    const auto [in_one, in_another] = std::ranges::mismatch(one.all_options(), another.all_options());
    first = *in_one;
    second = *in_another;
  }
  return false;
}

void FormStore::save(ProgressWriter& writer) const {
  const std::scoped_lock lock(mutex_);
  writer.put(forms_layout);
  records_.save(writer);
}

bool FormStore::restore(ProgressReader& reader) {
  if (!reader.take_layout(forms_layout)) return false;
  const std::scoped_lock lock(mutex_);
  return Interner<ShortGame>::read_saved(
      reader, [&](Record record) { return static_cast<std::uint32_t>(add_record(record)); });
}

}  // namespace gamesweep::values
