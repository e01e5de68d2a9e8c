#include "solver/zigzag/general/move_order.hpp"

#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace gamesweep::zigzag {
namespace {

// An order is saved as those of its words that are not 0.
struct OrderWord {
  std::uint64_t offset = 0;
  std::uint64_t bits = 0;
};
static_assert(std::has_unique_object_representations_v<MoveOrder> && sizeof(MoveOrder) == 663'552,
              "Another order needs another `MoveOrders::layout`.");

}  // namespace

MoveOrder* MoveOrders::of(std::size_t thread, std::uint64_t nodes) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<MoveOrder>& order = orders_[thread];
  if (!order && nodes >= 500 && reservation_.try_resize(reservation_.bytes() + sizeof(MoveOrder)))
    order = std::make_unique<MoveOrder>();
  return order.get();
}

void MoveOrders::save(ProgressWriter& writer) const {
  std::vector<OrderWord> words;
  for (const auto& [thread, order] : orders_) {
    if (!order) continue;
    words.clear();
    const auto bytes = std::as_bytes(std::span(order.get(), 1));
    for (OrderWord word; word.offset < bytes.size(); word.offset += sizeof word.bits) {
      std::memcpy(&word.bits, &bytes[word.offset], sizeof word.bits);
      if (word.bits != 0) words.push_back(word);
    }
    writer.put(layout);
    writer.put(std::uint64_t{thread});
    writer.put(std::uint64_t{words.size()});
    writer.write(std::as_bytes(std::span(words)));
  }
}

void MoveOrders::restore_one(ProgressReader& reader) {
  const auto thread = reader.take<std::uint64_t>();
  std::vector<OrderWord> words(reader.take<std::uint64_t>());
  reader.take_all(std::span(words));
  MoveOrder* order = of(thread, UINT64_MAX);
  if (order == nullptr) return;
  const auto bytes = std::as_writable_bytes(std::span(order, 1));
  std::ranges::fill(bytes, std::byte{0});
  for (const OrderWord& word : words) std::memcpy(&bytes[word.offset], &word.bits, sizeof word.bits);
}

}  // namespace gamesweep::zigzag
