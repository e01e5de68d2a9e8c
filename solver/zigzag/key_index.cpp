#include "solver/zigzag/key_index.hpp"

#include <cassert>

namespace gamesweep::zigzag::certificate {

void KeyIndex::add(const FactKey& key, FactNote note) {
  assert(!key.words.empty() && find(key) == nullptr && size() < vacant / 2);
  if (key.words.size() != width_) {
    *this = {};
    width_ = key.words.size();
  }
  if (4 * size() >= 3 * slots_.size()) rebuild_slots(std::max(2 * slots_.size(), keys_per_block));
  if (size() / keys_per_block == blocks_.size()) blocks_.emplace_back(keys_per_block * width_);
  set_words(size(), key.words);
  note.tag = tag_of(key);
  notes_.push_back(note);
  insert(size() - 1);
}

void KeyIndex::keep_if(const std::function<bool(FactNote&)>& wanted) {
  std::size_t kept = 0;
  for (std::size_t entry = 0; entry < size(); ++entry) {
    if (!wanted(notes_[entry])) continue;
    if (kept != entry) set_words(kept, words(entry));
    notes_[kept++] = notes_[entry];
  }
  notes_.resize(kept);
  rebuild_slots(slots_.size());
}

void KeyIndex::set_words(std::size_t entry, std::span<const std::uint64_t> words) {
  std::ranges::copy(words, &blocks_[entry / keys_per_block][entry % keys_per_block * width_]);
}

void KeyIndex::insert(std::size_t entry) {
  std::size_t place = home(notes_[entry].tag);
  while (slots_[place].entry != vacant) place = next(place);
  slots_[place] = {notes_[entry].tag, static_cast<std::uint32_t>(entry)};
}

void KeyIndex::rebuild_slots(std::size_t count) {
  slots_ = HugeVector<Slot>();  // First, so that the old and the new are never held together.
  slots_.resize(count);
  for (std::size_t entry = 0; entry < size(); ++entry) insert(entry);
}

}  // namespace gamesweep::zigzag::certificate
