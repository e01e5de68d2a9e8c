#include "solver/impartial/pruning.hpp"

#include <bit>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace gamesweep::impartial {
namespace {

constexpr std::size_t most_packed_twigs = 32;

// Twigs are held in the order of the text, parents first, so that no pass needs recursion.
class Garden final : public Position {
 public:
  explicit Garden(std::string text) : text_(std::make_shared<const std::string>(std::move(text))), twigs_(1) {
    twigs_.reserve(text_->size() / 2 + 1);
    std::size_t open = 0;
    for (std::size_t place = 0; place < text_->size(); ++place) {
      if ((*text_)[place] == '(') {
        twigs_.push_back({open, place});
        open = twigs_.size() - 1;
      } else {
        Twig& twig = twigs_[open];
        twig.last = place;
        twigs_[twig.parent].crown ^= twig.crown + 1;  // The colon principle.
        open = twig.parent;
      }
    }
  }

  [[nodiscard]] std::string text() const override { return text_->empty() ? "bare ground" : *text_; }
  [[nodiscard]] std::optional<Nimber> grundy() const override { return Nimber{twigs_[0].crown}; }

  // A tree can be cut down at once, and each other move leaves a tree. With that move to 0 the mex rule holds
  // in misère play, so a tree equals a Nim heap there too.
  [[nodiscard]] std::vector<Component> components() const override {
    std::vector<Component> trees;
    for (std::size_t index = 1; index < twigs_.size(); ++index) {
      if (twigs_[index].parent == 0) trees.push_back(nim_component(Nimber{twigs_[index].crown + 1}));
    }
    return trees;
  }

  [[nodiscard]] std::vector<Part> parts() const override {
    std::vector<Part> all;
    for (const Twig& twig : std::span(twigs_).subspan(1)) {
      if (twig.parent == 0)
        all.push_back({text_->substr(twig.first, twig.last + 1 - twig.first), Nimber{twig.crown + 1}});
    }
    return all;
  }

  // The wanted value of a crown fixes the value that each twig in it would have to get. A twig gets 0 by
  // being cut, and v > 0 by a move that gives its own crown the value v - 1.
  [[nodiscard]] std::vector<Move> find_moves(const MoveQuery& query) const override {
    std::vector<std::optional<std::uint64_t>> wanted_crown(twigs_.size());
    if (query.value) wanted_crown[0] = number(*query.value);
    std::vector<Move> found;
    for (std::size_t index = 1; index < twigs_.size() && found.size() < query.limit; ++index) {
      const Twig& twig = twigs_[index];
      if (query.value) {
        if (!wanted_crown[twig.parent]) continue;
        const std::uint64_t wanted =
            *wanted_crown[twig.parent] ^ twigs_[twig.parent].crown ^ (twig.crown + 1);
        if (wanted != 0) {
          wanted_crown[index] = wanted - 1;
          continue;
        }
      }
      found.push_back({std::to_string(index), [text = text_, twig] {
                         return std::make_shared<Garden>(text->substr(0, twig.first) +
                                                         text->substr(twig.last + 1));
                       }});
    }
    return found;
  }

 private:
  struct Twig {
    std::size_t parent = 0;
    std::size_t first = 0;  // The places of its brackets.
    std::size_t last = 0;
    std::uint64_t crown = 0;  // The value of all that grows from it.
  };

  std::shared_ptr<const std::string> text_;
  std::vector<Twig> twigs_;  // Entry 0 is the ground.
};

PackedGarden pack_levels(const std::vector<std::size_t>& levels) {
  PackedGarden garden = 0;
  // Before a twig stand the `(` of all earlier twigs, and the `)` of those that are not its ancestors.
  for (std::size_t twig = 0; twig < levels.size(); ++twig) garden |= 1ULL << (63 - (2 * twig - levels[twig]));
  return garden;
}

}  // namespace

std::string read_garden(std::string_view text) {
  std::string garden;
  std::size_t open = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char letter = text[place];
    if (std::string_view(" \t\r\n").find(letter) != std::string_view::npos) continue;
    if (letter != '(' && (letter != ')' || open == 0)) {
      throw std::invalid_argument("character " + std::to_string(place + 1) + " of the garden " +
                                  (letter == ')' ? "closes no twig" : "is not a round bracket"));
    }
    open = letter == '(' ? open + 1 : open - 1;
    garden += letter;
  }
  if (open != 0)
    throw std::invalid_argument("the garden lacks " + std::to_string(open) + " closing bracket(s)");
  return garden;
}

PositionPtr garden_position(std::string_view text) { return std::make_shared<Garden>(read_garden(text)); }

std::string unpack_garden(PackedGarden garden) {
  std::string text(2 * static_cast<std::size_t>(std::popcount(garden)), ')');
  for (std::size_t place = 0; place < text.size(); ++place) {
    if ((garden >> (63 - place) & 1) != 0) text[place] = '(';
  }
  return text;
}

// The successor rule of Beyer and Hedetniemi on the twigs' heights: the last twig above the ground moves
// down beside its parent, and the stretch from that parent on is repeated to the end.
std::vector<PackedGarden> all_gardens(std::size_t twigs) {
  std::vector<PackedGarden> gardens;
  gardens.reserve(count_gardens(twigs));
  std::vector<std::size_t> levels(twigs);
  std::iota(levels.begin(), levels.end(), 0);
  while (true) {
    gardens.push_back(pack_levels(levels));
    std::size_t moved = twigs;
    while (moved > 0 && levels[moved - 1] == 0) --moved;
    if (moved-- == 0) return gardens;
    std::size_t parent = moved;
    while (levels[parent] + 1 != levels[moved]) --parent;
    for (std::size_t twig = moved; twig < twigs; ++twig) levels[twig] = levels[twig - (moved - parent)];
  }
}

// A garden is a multiset of trees, and a tree of n twigs is a stem under a garden of n - 1.
std::uint64_t count_gardens(std::size_t twigs) {
  if (twigs > most_packed_twigs) throw std::length_error("too many twigs to list every garden");
  std::vector<std::uint64_t> gardens(twigs + 1);
  gardens[0] = 1;
  for (std::size_t size = 1; size <= twigs; ++size) {
    for (std::size_t tree = 1; tree <= size; ++tree) {
      for (std::size_t used = tree; used <= size; used += tree)
        gardens[size] += tree * gardens[tree - 1] * gardens[size - used];
    }
    gardens[size] /= size;
  }
  return gardens[twigs];
}

}  // namespace gamesweep::impartial
