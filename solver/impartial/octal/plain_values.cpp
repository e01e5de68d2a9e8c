#include "solver/impartial/octal/plain_values.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gamesweep::impartial {
namespace {

constexpr std::uint32_t plain_layout = 0x504c'0001;  // "PL", version 1.

void insert_bit(std::vector<std::uint64_t>& bits, std::size_t value) {
  bits[value / 64] |= std::uint64_t{1} << value % 64;
}

void insert_bits(std::vector<std::uint64_t>& bits, std::span<const std::uint64_t> more) {
  for (std::size_t word = 0; word < more.size(); ++word) bits[word] |= more[word];
}

// Bit i of the word becomes bit i ^ `shift`.
std::uint64_t with_places_xored(std::uint64_t word, std::size_t shift) {
  std::uint64_t low = ~std::uint64_t{0};
  for (std::size_t step = 32; step > 0; step /= 2) {
    low ^= low << step;
    if ((shift & step) != 0) word = (word >> step & low) | (word & low) << step;
  }
  return word;
}

}  // namespace

void PlainValues::Sets::put(std::size_t total, BitsView bits) {
  starts_.resize(total + 1);
  words_.resize(starts_[total] + bits.size());
  std::ranges::copy(bits, words_.begin() + starts_[total]);
  starts_.push_back(words_.size());
}

PlainValues::PlainValues(OctalCode code, MemoryPool& memory)
    : code_(std::move(code)),
      values_(memory),
      kept_words_(code_.triple_splits().empty() ? 4 : SIZE_MAX),
      pairs_(memory),
      latest_pairs_(code_.largest_take() + 1),
      triples_(memory),
      repeated_options_(code_.repeating()) {}

const PlainValues::Bits& PlainValues::find_pairs(std::size_t total) {
  Bits& bits = latest_pairs_[total % latest_pairs_.size()];
  bits.assign(words_, 0);
  for (std::size_t part = 1; 2 * part <= total; ++part)
    insert_bit(bits, values_[part] ^ values_[total - part]);
  return bits;
}

// The heaps of each value are chained, smallest first, so that only pairs with this value are visited.
std::vector<bool> PlainValues::totals_with(Nimber value, Heap most) const {
  if (is_kept(value) || code_.splits().empty()) return {};
  std::vector<bool> totals(most + 1);
  if (number(value) >= 64 * words_) return totals;
  std::vector<std::uint32_t> first(64 * words_);
  std::vector<std::uint32_t> next(most + 1);
  for (auto heap = static_cast<std::uint32_t>(most); heap > 0; --heap)
    next[heap] = std::exchange(first[values_[heap]], heap);
  for (Heap part = 1; 2 * part <= most; ++part) {
    for (Heap other = first[values_[part] ^ number(value)]; other != 0 && part + other <= most;
         other = next[other])
      totals[part + other] = true;
  }
  return totals;
}

// Three heaps are the smallest of them and a pair. XOR with its value moves whole words by the high bits, and
// places within a word by the low six, which is done once for all the parts that share them.
void PlainValues::add_triples(std::size_t total) {
  Bits by_low_bits(64 * words_);
  for (std::size_t part = 1; 3 * part <= total; ++part) {
    const BitsView pairs = pairs_[total - part];
    const std::size_t first = values_[part] % 64 * words_ + values_[part] / 64;
    for (std::size_t word = 0; word < pairs.size(); ++word) by_low_bits[first ^ word] |= pairs[word];
  }
  Bits bits(words_);
  for (std::size_t word = 0; word < by_low_bits.size(); ++word) {
    if (by_low_bits[word] != 0) bits[word % words_] |= with_places_xored(by_low_bits[word], word / words_);
  }
  triples_.put(total, bits);
}

// To take k + r from a heap leaves what taking k leaves of a heap that is r smaller, so r repeating digits
// only add to the options of that heap.
PlainValues::Bits PlainValues::options_of(std::size_t heap) {
  Bits options(words_);
  Bits& repeated = repeated_options_.empty() ? options : repeated_options_[heap % code_.repeating()];
  repeated.resize(words_);
  for (const std::size_t take : code_.splits()) {
    if (take > heap) break;
    insert_bits(repeats(take) ? repeated : options, latest_pairs_[(heap - take) % latest_pairs_.size()]);
    if (!code_.is_unequal(take)) continue;
    options[0] &= ~std::uint64_t{1};  // This take is the first, so only its own splits have been entered.
    for (std::size_t part = 1; 2 * part < heap; ++part)
      options[0] |= values_[part] == values_[heap - part] ? 1 : 0;
  }
  for (const std::size_t take : code_.triple_splits()) {
    if (take < heap) insert_bits(repeats(take) ? repeated : options, triples_[heap - take]);
  }
  for (const std::size_t take : code_.takes()) {
    if (take < heap) insert_bit(repeats(take) ? repeated : options, values_[heap - take]);
  }
  insert_bits(options, repeated);
  if (code_.may_empty(heap)) insert_bit(options, 0);
  return options;
}

std::size_t PlainValues::extend() {
  const std::size_t heap = values_.size();
  std::size_t work = 50 + words_ * code_.largest_take();
  if (!code_.splits().empty() || !code_.triple_splits().empty()) {
    pairs_.put(heap, BitsView(find_pairs(heap)).first(std::min(words_, kept_words_)));
    work += heap;
  }
  if (!code_.triple_splits().empty()) {
    add_triples(heap);
    work += heap * words_;
  }
  const Bits options = options_of(heap);
  std::size_t value =
      64 * (std::ranges::find_if(options, [](auto word) { return ~word != 0; }) - options.begin());
  while (has(options, value)) ++value;
  values_.push_back(static_cast<std::uint32_t>(value));
  words_ = std::max(words_, std::bit_ceil(value / 64 + 1));
  return work;
}

// What a failed `extend` left beyond the values is made again by the next.
void PlainValues::save(ProgressWriter& writer) const {
  writer.put(plain_layout);
  writer.put(std::uint64_t{words_});
  values_.save(writer);
  pairs_.save(writer);
  triples_.save(writer);
  for (const Bits& bits : repeated_options_) {
    writer.put(std::uint64_t{bits.size()});
    writer.write(std::as_bytes(std::span(bits)));
  }
}

void PlainValues::restore(ProgressReader& reader) {
  if (!reader.take_layout(plain_layout)) return;
  words_ = reader.take<std::uint64_t>();
  values_.restore(reader);
  pairs_.restore(reader);
  triples_.restore(reader);
  for (std::size_t back = 1; back <= std::min(code_.largest_take(), values_.size()); ++back)
    find_pairs(values_.size() - back);
  for (Bits& bits : repeated_options_) {
    bits.resize(reader.take<std::uint64_t>());
    reader.take_all(std::span(bits));
  }
}

}  // namespace gamesweep::impartial
