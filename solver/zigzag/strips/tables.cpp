#include "solver/zigzag/strips/tables.hpp"

#include <algorithm>
#include <utility>

namespace gamesweep::zigzag::strips {

std::size_t Interner::place_of(Words words) const {
  std::uint64_t hash = words.size();
  for (const std::uint32_t word : words) hash = (hash ^ (hash >> 31) ^ word) * 0x9e3779b97f4a7c15U;
  const std::size_t last = index_.size() - 1;
  std::size_t place = hash >> 32 & last;
  while (index_[place] != 0 && !std::ranges::equal((*this)[index_[place] - 1], words))
    place = (place + 1) & last;
  return place;
}

void Interner::grow_index() {
  const std::size_t places = std::max<std::size_t>(2 * index_.size(), 64);
  if (places > std::size_t{1} << 31) throw OutOfBudget(2 * reservation_.bytes());
  // A place takes four bytes, and every second one has a start of eight.
  reservation_.resize(reservation_.bytes() + 8 * (places - index_.size()));
  starts_.reserve(places / 2);
  index_.assign(places, 0);
  for (std::uint32_t number = 0; number < size(); ++number) index_[place_of((*this)[number])] = number + 1;
}

std::uint32_t Interner::intern(Words words) {
  if (2 * starts_.size() == index_.size()) grow_index();
  std::uint32_t& entry = index_[place_of(words)];
  if (entry != 0) return entry - 1;
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() <= words.size()) {
    const std::size_t room = std::max({words.size() + 1, reservation_.bytes() / 16, std::size_t{256}});
    reservation_.resize(reservation_.bytes() + room * sizeof(std::uint32_t));
    blocks_.emplace_back().reserve(room);
  }
  std::vector<std::uint32_t>& block = blocks_.back();
  block.push_back(static_cast<std::uint32_t>(words.size()));
  starts_.push_back(&block.back());
  block.insert(block.end(), words.begin(), words.end());
  entry = size();
  return entry - 1;
}

void Interner::save(ProgressWriter& writer) const {
  writer.put(size());
  for (const std::uint32_t* start : starts_) writer.write(std::as_bytes(std::span(start, *start + 1)));
}

bool Interner::restore(ProgressReader& reader) {
  std::uint32_t count = 0;
  if (!reader.get(count)) return false;
  std::vector<std::uint32_t> words;
  for (std::uint32_t number = 0, length = 0; number < count; ++number) {
    if (!reader.get(length)) return false;
    words.resize(length);
    if (length > 0 && !reader.read(std::as_writable_bytes(std::span(words)))) return false;
    if (intern(words) != number) return false;
  }
  return true;
}

void Memo::insert(std::uint64_t key, std::uint32_t value) {
  if (2 * count_ >= entries_.size()) {
    const std::size_t places = std::max<std::size_t>(2 * entries_.size(), 64);
    reservation_.resize((places + entries_.size()) * sizeof(Entry));
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(places))) {
      if (entry.used) entries_[place_of(entry.key)] = entry;
    }
    reservation_.resize(places * sizeof(Entry));
  }
  entries_[place_of(key)] = {key, value, true};
  ++count_;
}

void Memo::clear() {
  entries_ = std::vector<Entry>();
  count_ = 0;
  reservation_.resize(0);
}

}  // namespace gamesweep::zigzag::strips
