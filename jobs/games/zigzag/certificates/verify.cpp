#include "jobs/games/zigzag/certificates/verify.hpp"

#include <array>
#include <span>

#include "jobs/games/zigzag/certificates/checker.hpp"
#include "jobs/games/zigzag/certificates/strip_certificates.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

// A name comes from the certificate, and must not pass for other names or for lines of the output.
std::string vertex_word(const std::string& name) {
  std::string word;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte == 127 || letter == '"' || letter == '\\') {
      word.append({'\\', 'x', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]});
    } else {
      word += letter;
    }
  }
  return word.empty() || word.find_first_of(" ;\\") != std::string::npos ? '"' + word + '"' : word;
}

std::string claimed_cells(const verify::Claim& claim, std::span<const verify::Cell> cells) {
  std::string text;
  for (verify::Cell cell : cells) {
    std::string word = claim.grid == verify::Grid::graph ? vertex_word(claim.names[cell]) : "";
    for (std::size_t axis = claim.shape.size(); axis-- > 0; cell /= claim.shape[axis])
      word.insert(0, (axis > 0 ? "," : "") + std::to_string(cell % claim.shape[axis]));
    text += (text.empty() ? "" : " ") + word;
  }
  return text;
}

Facts claimed_facts(const verify::Claim& claim) {
  constexpr std::array grids{"square", "king", "hex", "hex-acute", "honeycomb", "graph", "knight"};
  constexpr std::array wraps{"", "rows", "cols", "both"};
  constexpr std::array stuck_rules{"draw", "loses", "wins", "keep-reachable"};
  constexpr std::array outcomes{"first", "second", "draw"};
  std::string shape;
  for (const auto extent : claim.shape) shape += (shape.empty() ? "" : "x") + std::to_string(extent);
  std::string edges;
  for (const auto& edge : claim.edges) edges += (edges.empty() ? "" : "; ") + claimed_cells(claim, edge);
  const std::span path(claim.path);
  Facts facts{{"game", "zigzag"},
              {"shape", shape},
              {"grid", grids.at(static_cast<std::size_t>(claim.grid))},
              {"wrap", wraps.at(claim.wrap)},
              {"holes", claimed_cells(claim, claim.holes)},
              {"edges", edges},
              {"stuck", stuck_rules.at(static_cast<std::size_t>(claim.stuck))},
              {"goal_a", claimed_cells(claim, std::span(claim.goals).first(1))},
              {"goal_b", claimed_cells(claim, std::span(claim.goals).last(1))},
              {"start", claimed_cells(claim, path.first(1))},
              {"path", claimed_cells(claim, path.subspan(1))},
              {"to_move", path.size() % 2 == 1 ? "a" : "b"},
              {"outcome", outcomes.at(static_cast<std::size_t>(claim.outcome))}};
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  return facts;
}

}  // namespace

std::optional<Facts> check_zigzag_certificate(const std::filesystem::path& file,
                                              const CheckLimits& limits) try {
  if (std::optional<Facts> facts = check_strip_certificate(file, limits)) return facts;
  const std::optional<verify::Verified> verified = run_checker(file, means_within(limits));
  if (!verified) return std::nullopt;
  Facts facts = claimed_facts(verified->claim);
  facts.emplace_back("verified", counted(verified->steps, "step") +
                                     (verified->parts > 0 ? " in " + counted(verified->parts, "part") : ""));
  return facts;
} catch (const verify::Rejected& rejection) {
  throw std::runtime_error(file.string() + " is rejected: " + rejection.what());
}

}  // namespace gamesweep::jobs
