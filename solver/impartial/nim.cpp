#include "solver/impartial/nim.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

class NimHeap final : public Position {
 public:
  explicit NimHeap(Heap size) : size_(size) {}

  [[nodiscard]] std::string text() const override { return "heap " + std::to_string(size_); }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return Nimber{size_}; }
  [[nodiscard]] std::vector<Component> components() const override { return {nim_component(Nimber{size_})}; }

  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<Move> found;
    if (!query.value) {
      for (Heap take = 1; take <= std::min<Heap>(size_, query.limit); ++take) found.push_back(taking(take));
    } else if (number(*query.value) < size_ && query.limit > 0) {
      found.push_back(taking(size_ - number(*query.value)));
    }
    return found;
  }

  [[nodiscard]] std::optional<Move> find_move(std::string_view name) const override {
    const std::vector<Heap> numbers = numbers_in(name);
    if (numbers.empty() || numbers[0] == 0 || numbers[0] > size_) return std::nullopt;
    return if_named(taking(numbers[0]), name);
  }

 private:
  [[nodiscard]] Move taking(Heap take) const {
    return {std::to_string(take), [left = size_ - take] { return std::make_shared<const NimHeap>(left); }};
  }

  Heap size_;
};

}  // namespace

PositionPtr nim_position(const std::vector<Heap>& heaps) {
  std::vector<PositionPtr> parts;
  parts.reserve(heaps.size());
  for (const Heap heap : heaps) {
    if (heap > largest_heap) throw std::invalid_argument("a heap has at most 10^18 objects");
    parts.push_back(std::make_shared<const NimHeap>(heap));
  }
  return parts.size() == 1 ? parts[0] : sum_of(std::move(parts));
}

}  // namespace gamesweep::impartial
