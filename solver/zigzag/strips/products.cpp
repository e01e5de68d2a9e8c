#include "solver/zigzag/strips/products.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

// Here a term is the set of all arrivals that it implies, as bits. One term then makes another needless
// exactly if it is a subset of it, and the conjunction of two is their union.
namespace gamesweep::zigzag::strips {
namespace {

using Bits = std::span<const std::uint64_t>;

bool has_bit(Bits bits, std::uint32_t bit) { return (bits[bit / 64] >> (bit % 64) & 1) != 0; }

int size_of(Bits bits) {
  int size = 0;
  for (const std::uint64_t word : bits) size += std::popcount(word);
  return size;
}

// Terms by their weakest arrivals, in a tree of common beginnings, for the question whether a set holds one.
class TermTree {
 public:
  void clear() { nodes_.assign(1, Node{}); }
  [[nodiscard]] std::size_t bytes() const { return nodes_.capacity() * sizeof(Node); }

  void insert(Words term) {
    std::uint32_t parent = 0;
    for (const std::uint32_t bit : term) {
      std::uint32_t node = nodes_[parent].child;
      while (node != 0 && nodes_[node].bit != bit) node = nodes_[node].sibling;
      if (node == 0) {
        node = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({bit, 0, nodes_[parent].child});
        nodes_[parent].child = node;
      }
      parent = node;
    }
    nodes_[parent].child = whole;
  }

  // The branch that succeeds moves to the front, since the next set will be much like this one.
  bool has_subset_of(Bits set, std::uint32_t parent = 0) {
    const std::uint32_t first = nodes_[parent].child;
    if (first == whole) return true;
    for (std::uint32_t node = first, before = 0; node != 0; before = node, node = nodes_[node].sibling) {
      if (!has_bit(set, nodes_[node].bit) || !has_subset_of(set, node)) continue;
      if (before != 0) {
        nodes_[before].sibling = std::exchange(nodes_[node].sibling, first);
        nodes_[parent].child = node;
      }
      return true;
    }
    return false;
  }

 private:
  static constexpr std::uint32_t whole = ~0U;  // In place of a child: a term ends here.

  struct Node {
    std::uint32_t bit = 0;
    std::uint32_t child = 0;
    std::uint32_t sibling = 0;
  };

  std::vector<Node> nodes_ = std::vector<Node>(1);
};

class Multiplication {
 public:
  Multiplication(Words sum, std::size_t most_terms, Types& types, MemoryPool& memory, Meter& meter)
      : most_terms_(most_terms), types_(types), meter_(meter), reservation_(memory) {
    each_term(sum, [&](Words product) { factors_.insert(factors_.end(), product.begin(), product.end()); });
    sort_distinct(factors_);
    for (const std::uint32_t factor : factors_) {
      each_term(types.terms(Formula{factor}),
                [&](Words term) { arrivals_.insert(arrivals_.end(), term.begin(), term.end()); });
    }
    sort_distinct(arrivals_);
    width_ = arrivals_.size() / 64 + 1;
    close_upwards();
    for (const std::uint32_t factor : factors_) add_choices(Formula{factor});
    expand_all(sum);
  }

  Formula result() {
    tidy();
    std::vector<std::vector<std::uint32_t>> terms;
    for (std::size_t place = 0; place < kept_.size(); place += width_) {
      std::vector<std::uint32_t>& term = terms.emplace_back();
      for (const std::uint32_t bit : weakest(Bits(kept_).subspan(place, width_)))
        term.push_back(by_bit_[bit]);
      std::ranges::sort(term);
    }
    std::ranges::sort(terms);
    std::vector<std::uint32_t> words;
    for (const std::vector<std::uint32_t>& term : terms) {
      words.push_back(static_cast<std::uint32_t>(term.size()));
      words.insert(words.end(), term.begin(), term.end());
    }
    return types_.formula(words);
  }

 private:
  using Sets = std::vector<std::uint64_t>;  // Of `width_` words each.

  static void sort_distinct(std::vector<std::uint32_t>& numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  }
  static std::size_t place_in(const std::vector<std::uint32_t>& numbers, std::uint32_t number) {
    return static_cast<std::size_t>(std::ranges::lower_bound(numbers, number) - numbers.begin());
  }
  [[nodiscard]] Bits set_at(const Sets& sets, std::size_t place) const {
    return Bits(sets).subspan(place * width_, width_);
  }
  void unite(std::uint64_t* set, Bits other) const {
    for (std::size_t word = 0; word < width_; ++word) set[word] |= other[word];
  }
  void charge(std::size_t sets) { reservation_.resize(reservation_.bytes() + sets * width_ * 8); }

  // The places of the sets, smaller sets first.
  [[nodiscard]] std::vector<std::uint32_t> by_size(const Sets& sets) const {
    std::vector<int> sizes(sets.size() / width_);
    for (std::size_t place = 0; place < sizes.size(); ++place) sizes[place] = size_of(set_at(sets, place));
    std::vector<std::uint32_t> places(sizes.size());
    std::iota(places.begin(), places.end(), 0U);
    std::ranges::stable_sort(places, {}, [&](std::uint32_t place) { return sizes[place]; });
    return places;
  }

  // Gives each arrival a bit, below those of all that it implies.
  void close_upwards() {
    const std::size_t count = arrivals_.size();
    charge(2 * count);
    std::vector<std::vector<std::uint32_t>> implied(count);
    for (std::size_t worse = 0; worse < count; ++worse) {
      meter_.tick();
      for (std::uint32_t better = 0; better < count; ++better) {
        if (types_.implies(ArrivalId{arrivals_[worse]}, ArrivalId{arrivals_[better]}))
          implied[worse].push_back(better);
      }
    }
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t place) { return implied[place].size(); });
    bit_of_.resize(count);
    for (std::uint32_t bit = 0; bit < count; ++bit) {
      bit_of_[order[bit]] = bit;
      by_bit_.push_back(arrivals_[order[bit]]);
    }
    closures_.resize(count * width_);
    for (std::size_t worse = 0; worse < count; ++worse) {
      for (const std::uint32_t better : implied[worse])
        closures_[bit_of_[worse] * width_ + bit_of_[better] / 64] |= std::uint64_t{1} << bit_of_[better] % 64;
    }
  }

  void add_choices(Formula factor) {
    Sets& sets = choices_.emplace_back();
    each_term(types_.terms(factor), [&](Words term) {
      charge(1);
      sets.resize(sets.size() + width_);
      for (const std::uint32_t id : term)
        unite(&sets[sets.size() - width_], set_at(closures_, bit_of_[place_in(arrivals_, id)]));
    });
  }

  // The arrivals of a set that imply the others. Valid until the next call.
  Words weakest(Bits set) {
    weakest_.clear();
    seen_.assign(width_, 0);
    for (std::size_t word = 0; word < width_; ++word) {
      while (const std::uint64_t left = set[word] & ~seen_[word]) {
        weakest_.push_back(static_cast<std::uint32_t>(64 * word) +
                           static_cast<std::uint32_t>(std::countr_zero(left)));
        unite(seen_.data(), set_at(closures_, weakest_.back()));
      }
    }
    return weakest_;
  }

  // Products with small fixed parts go first, since their terms make most others needless.
  void expand_all(Words sum) {
    Sets fixed;
    std::vector<std::vector<const Sets*>> open;
    each_term(sum, [&](Words product) {
      if (std::ranges::count(product, number(Formula::never)) > 0) return;
      charge(1);
      fixed.resize(fixed.size() + width_);
      open.emplace_back();
      for (const std::uint32_t factor : product) {
        const Sets& sets = choices_[place_in(factors_, factor)];
        if (sets.size() == width_) {
          unite(&fixed[fixed.size() - width_], sets);
        } else {
          open.back().push_back(&sets);
        }
      }
      std::ranges::sort(open.back(), {}, &Sets::size);
    });
    fixed_bytes_ = reservation_.bytes();
    for (const std::uint32_t place : by_size(fixed)) {
      stack_.resize((open[place].size() + 1) * width_);
      std::ranges::copy(set_at(fixed, place), stack_.begin());
      tries_left_ = most_terms_ == SIZE_MAX ? SIZE_MAX : most_terms_ * tries_per_term;
      expand(stack_.data(), open[place]);
    }
  }

  [[nodiscard]] bool holds_one_of(const std::uint64_t* set, const Sets& sets) const {
    for (std::size_t place = 0; place < sets.size(); place += width_) {
      std::size_t word = 0;
      while (word < width_ && (sets[place + word] & ~set[word]) == 0) ++word;
      if (word == width_) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_too_large(Bits set) const { return too_large_ && size_of(set) >= *too_large_; }

  void expand(std::uint64_t* set, std::span<const Sets* const> factors) {
    meter_.tick();
    if (tries_left_ == 0) return;
    --tries_left_;
    if (is_too_large({set, width_}) || tree_.has_subset_of({set, width_})) return;
    while (!factors.empty() && holds_one_of(set, *factors.front())) factors = factors.subspan(1);
    if (factors.empty()) {
      keep({set, width_});
      if (kept_.size() > tidy_above_) tidy();
      return;
    }
    const Sets& sets = *factors.front();
    std::uint64_t* next = set + width_;
    for (std::size_t place = 0; place < sets.size(); place += width_) {
      for (std::size_t word = 0; word < width_; ++word) next[word] = set[word] | sets[place + word];
      expand(next, factors.subspan(1));
    }
  }

  void keep(Bits set) {
    const std::size_t needed = fixed_bytes_ + 2 * (tree_.bytes() + 8 * kept_.capacity());
    if (needed > reservation_.bytes()) reservation_.resize(needed);
    kept_.insert(kept_.end(), set.begin(), set.end());
    tree_.insert(weakest(set));
  }

  // Drops the terms that later ones have made needless.
  void tidy() {
    const Sets sets = std::exchange(kept_, {});
    tree_.clear();
    for (const std::uint32_t place : by_size(sets)) {
      meter_.tick();
      if (!tree_.has_subset_of(set_at(sets, place))) keep(set_at(sets, place));
      if (kept_.size() / width_ < most_terms_) continue;
      too_large_ = size_of(set_at(sets, place));
      break;
    }
    tidy_above_ = 2 * kept_.size() + 256 * width_;
  }

  // In a bound, one product of many factors could otherwise take minutes for terms that are dropped anyway.
  static constexpr std::size_t tries_per_term = 20;

  std::size_t most_terms_;
  std::size_t tries_left_ = 0;    // For the product at hand.
  std::optional<int> too_large_;  // Once there are `most_terms_`: the size of the largest.
  Types& types_;
  Meter& meter_;
  Reservation reservation_;
  std::size_t fixed_bytes_ = 0;
  std::vector<std::uint32_t> factors_;   // Sorted.
  std::vector<Sets> choices_;            // The terms of each factor.
  std::vector<std::uint32_t> arrivals_;  // Sorted.
  std::vector<std::uint32_t> bit_of_;    // For each of `arrivals_`.
  std::vector<std::uint32_t> by_bit_;
  std::size_t width_ = 1;
  Sets closures_;  // For each bit.
  Sets kept_;
  std::size_t tidy_above_ = 1024;
  TermTree tree_;  // Of `kept_`.
  Sets stack_;
  Sets seen_;
  std::vector<std::uint32_t> weakest_;
};

}  // namespace

Formula multiply_out(Words sum, std::size_t most_terms, Types& types, MemoryPool& memory, Meter& meter) {
  return Multiplication(sum, most_terms, types, memory, meter).result();
}

}  // namespace gamesweep::zigzag::strips
