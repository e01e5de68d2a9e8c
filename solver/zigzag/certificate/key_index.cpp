#include "solver/zigzag/certificate/key_index.hpp"

#include <cassert>

namespace gamesweep::zigzag::certificate {

void KeyIndex::add(const FactKey& key, FactNote note) {
  assert(!key.words.empty() && find(key) == nullptr);
  if (key.words.size() != width_) {
    *this = {};
    width_ = key.words.size();
  }
  if (size() / keys_per_block == blocks_.size()) blocks_.emplace_back(keys_per_block * width_);
  set_words(size(), key.words);
  note.tag = tag_of(key);
  notes_.push_back(note);
  index_.add(note.tag, static_cast<std::uint32_t>(size() - 1));
}

void KeyIndex::keep_if(const std::function<bool(FactNote&)>& wanted) {
  index_.clear();
  std::uint32_t kept = 0;
  for (std::size_t entry = 0; entry < size(); ++entry) {
    if (!wanted(notes_[entry])) continue;
    if (kept != entry) set_words(kept, words(entry));
    index_.add(notes_[entry].tag, kept);
    notes_[kept++] = notes_[entry];
  }
  notes_.resize(kept);
}

void KeyIndex::set_words(std::size_t entry, std::span<const std::uint64_t> words) {
  std::ranges::copy(words, &blocks_[entry / keys_per_block][entry % keys_per_block * width_]);
}

}  // namespace gamesweep::zigzag::certificate
