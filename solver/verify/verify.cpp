#include "solver/verify/verify.hpp"

#include <deque>
#include <string>
#include <vector>

#include "solver/verify/logic.hpp"

namespace gamesweep::verify {
namespace {

// A step on a larger board takes too long for there to be many.
constexpr std::size_t max_cells_for_long_proofs = 1024;
constexpr std::uint64_t max_steps_on_large_boards = 16;

// Runs the steps of one proof on a stack of facts. A step can use only facts that are already proved, so
// there is no way to write a cycle.
template <std::size_t Size>
class Machine {
 public:
  Machine(const Game& game, std::size_t hero, Reader& reader)
      : game_(game), logic_(game, hero), in_(reader) {}

  void run(std::size_t memory, std::uint64_t& steps) {
    const std::size_t largest_fact = sizeof(Fact<Size>) + game_.size() * sizeof(Cell);
    for (std::uint64_t number = in_.number(); number != 0; number = in_.number()) {
      ++steps;
      require(Size <= max_cells_for_long_proofs || steps <= max_steps_on_large_boards,
              "there are too many steps for so large a board");
      apply(static_cast<Step>(number % step_codes), number / step_codes);
      Logic<Size>::tidy(top());
      require(kept_bytes_ + 3 * stack_.size() * largest_fact <= memory,
              "it needs more memory than is allowed");
    }
    require(stack_.size() == 1, "the proof does not end with one fact");
    logic_.conclude(top());
  }

 private:
  void apply(Step step, std::uint64_t operand) {
    const std::size_t size = game_.size();
    const auto cell = [&] { return Reader::checked(operand, size); };
    require(operand == 0 || (step != Step::shield && step != Step::keep && step != Step::mirror),
            "a step has an operand too many");
    switch (step) {
      case Step::join:
        if (operand == 0) stack_.emplace_back();
        for (; operand > 1; --operand, stack_.pop_back()) logic_.join(below_top(), top());
        return;
      case Step::move:
        return logic_.move(top(), cell());
      case Step::reply:
        return logic_.reply(top(), cell());
      case Step::shield:
        logic_.shield(below_top(), top());
        return stack_.pop_back();
      case Step::keep:
        kept_bytes_ += sizeof(Fact<Size>) + 48 + top().heads.size() * sizeof(Cell);
        return kept_.push_back(top());
      case Step::recall:
        require(operand < kept_.size(), "it recalls a fact that is not yet proved");
        return stack_.push_back(kept_[kept_.size() - 1 - operand]);
      case Step::halt:
        return logic_.halt(stack_.emplace_back(), cell());
      case Step::pairs: {
        const Cells entries = in_.cells(operand, size);
        return logic_.pairs(stack_.emplace_back(), entries, in_.cells(operand, size));
      }
      case Step::seal: {
        const Cells theirs = in_.cells(operand, size);
        return logic_.seal(top(), theirs, in_.cells(in_.number(), size));
      }
      case Step::dead_end:
        return logic_.dead_end(top(), cell(), in_.below(size));
      case Step::detour:
        return logic_.detour(top(), cell(), in_.below(size));
      case Step::mirror:
        return logic_.mirror(top(), in_.cells(size, size));
      default:
        throw Rejected("there is no such step");
    }
  }

  Fact<Size>& top() { return from_top(0); }
  Fact<Size>& below_top() { return from_top(1); }
  Fact<Size>& from_top(std::size_t depth) {
    require(depth < stack_.size(), "a step has too few facts to work on");
    return stack_[stack_.size() - 1 - depth];
  }

  const Game& game_;
  Logic<Size> logic_;
  Reader& in_;
  std::vector<Fact<Size>> stack_;
  std::deque<Fact<Size>> kept_;
  std::size_t kept_bytes_ = 0;
};

// Uses the first of the sizes that has room for the board.
template <std::size_t Size, std::size_t... Larger>
void check_proof(const Game& game, std::size_t hero, Reader& reader, std::size_t memory,
                 std::uint64_t& steps) {
  if constexpr (sizeof...(Larger) > 0) {
    if (game.size() > Size) return check_proof<Larger...>(game, hero, reader, memory, steps);
  }
  try {
    Machine<Size>(game, hero, reader).run(memory, steps);
  } catch (const Rejected& error) {
    throw Rejected(std::string(error.what()) + " (step " + std::to_string(steps) + ")");
  }
}

// What lies between the version and the checksum.
Reader open_certificate(std::string_view bytes) {
  require(bytes.starts_with(magic) && bytes.size() > magic.size() + 4, "it is not a gamesweep certificate");
  const std::string_view checked = bytes.substr(0, bytes.size() - 4);
  Reader reader(checked.substr(magic.size()));
  require(reader.number() == format_version, "its format is not one that this version reads");
  std::uint32_t stated = 0;
  for (std::size_t place = bytes.size(); place-- > checked.size();)
    stated = stated * 256 + static_cast<std::uint8_t>(bytes[place]);
  require(stated == crc32(checked), "its checksum is wrong, so it is damaged or cut short");
  return reader;
}

}  // namespace

Verified check_certificate(std::string_view bytes, std::size_t memory) {
  Reader reader = open_certificate(bytes);
  const Game game(reader, memory);
  const Outcome outcome = game.claim().outcome;
  std::uint64_t steps = 0;
  if (const std::optional<Outcome> result = game.outcome_if_over()) {
    require(outcome == *result, "the game is over, with another outcome");
  } else {
    const auto check_for = [&](std::size_t hero) {
      check_proof<64, 128, 256, max_cells_for_long_proofs, max_cells>(game, hero, reader, memory, steps);
    };
    if (outcome != Outcome::second) check_for(game.mover());
    if (outcome != Outcome::first) check_for(1 - game.mover());
  }
  require(reader.at_end(), "there is more after the proof");
  return {game.claim(), steps};
}

}  // namespace gamesweep::verify
