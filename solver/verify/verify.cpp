#include "solver/verify/verify.hpp"

#include <string>
#include <vector>

#include "solver/verify/frames.hpp"
#include "solver/verify/machine.hpp"
#include "solver/verify/parts.hpp"

namespace gamesweep::verify {
namespace {

// Calls `work.template operator()<Size>()` with the first of the sizes that has room for the cells.
template <typename Work>
auto with_size(std::size_t cells, const Work& work) {
  if (cells <= 64) return work.template operator()<64>();
  if (cells <= 128) return work.template operator()<128>();
  if (cells <= 256) return work.template operator()<256>();
  if (cells <= max_cells_for_long_proofs) return work.template operator()<max_cells_for_long_proofs>();
  return work.template operator()<max_cells>();
}

// The players who need a proof, in the order of format 1.
std::vector<std::size_t> heroes_of(const Game& game) {
  const Outcome outcome = game.claim().outcome;
  std::vector<std::size_t> heroes;
  if (const std::optional<Outcome> result = game.outcome_if_over()) {
    require(outcome == *result, "the game is over, with another outcome");
    return heroes;
  }
  if (outcome != Outcome::second) heroes.push_back(game.mover());
  if (outcome != Outcome::first) heroes.push_back(1 - game.mover());
  return heroes;
}

bool is_in_parts(const Source& source) {
  const std::string first = source.read(0, std::min<std::uint64_t>(source.size, magic.size() + 1));
  require(first.starts_with(magic) && source.size > magic.size() + checksum_bytes,
          "it is not a gamesweep certificate");
  const auto version = static_cast<std::uint8_t>(first.back());
  require(version >= 1 && version <= latest_version, "its format is not one that this version reads");
  return version % 2 == 0;
}

Verified check_whole(std::string_view bytes, Means means) {
  Reader reader(without_checksum(bytes).substr(magic.size() + 1));
  const Game game(reader, means.memory);
  Verified verified{game.claim()};
  for (const std::size_t hero : heroes_of(game)) {
    verified.steps += with_size(game.size(), [&]<std::size_t Size>() {
      Machine<Size> machine(game, hero, reader);
      machine.run(means.memory, means);
      machine.conclude();
      return machine.steps();
    });
  }
  require(reader.at_end(), "there is more after the proof");
  return verified;
}

Verified check_in_parts(const Source& source, Means means) {
  const Frame frame = Frame::at(source, magic.size() + 1);
  require_memory(frame.size <= means.memory / 2);
  means.memory -= frame.size;
  const std::string claim = frame.read(source);
  Reader reader(claim);
  const Game game(reader, means.memory);
  require(reader.at_end(), "there is more after the claim");
  const std::vector<std::size_t> heroes = heroes_of(game);
  return with_size(game.size(), [&]<std::size_t Size>() -> Verified {
    if constexpr (Size > max_cells_for_long_proofs) {
      throw Rejected("so large a board has no proof in parts");
    } else {
      return PartChecker<Size>(game, source, means).check(frame.end(), heroes);
    }
  });
}

}  // namespace

std::size_t bytes_per_fact(std::size_t cells) {
  return with_size(cells, []<std::size_t Size>() { return fact_bytes<Size>; });
}

Verified check_certificate(const Source& source, const Means& means) {
  if (is_in_parts(source)) return check_in_parts(source, means);
  require_memory(source.size <= means.memory);
  Means rest = means;
  rest.memory -= source.size;
  return check_whole(source.read(0, source.size), rest);
}

Verified check_certificate(std::string_view bytes, std::size_t memory) {
  const Source source{bytes.size(), [&](std::uint64_t offset, std::size_t count) {
                        return std::string(bytes.substr(offset, count));
                      }};
  return is_in_parts(source) ? check_in_parts(source, {memory}) : check_whole(bytes, {memory});
}

}  // namespace gamesweep::verify
