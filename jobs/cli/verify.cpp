#include "solver/verify/verify.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <iostream>
#include <system_error>

#include "jobs/cli/resource_flags.hpp"
#include "jobs/store/durable_file.hpp"

namespace gamesweep::jobs {
namespace {

// Stops at the first block of anything that is no certificate, however long it is.
std::string read_certificate(const std::string& path, std::size_t most_bytes) {
  const File file(path, O_RDONLY);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (verify::magic.starts_with(std::string_view(bytes).substr(0, verify::magic.size()))) {
    const ssize_t count = ::read(file.descriptor(), block.data(), block.size());
    if (count == 0) break;
    if (count < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);
    if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > most_bytes) throw verify::Rejected("it needs more memory than is allowed");
  }
  return bytes;
}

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
    text += ' ' + word;
  }
  return text;
}

void print_claim(const verify::Claim& claim) {
  constexpr std::array grids{"square", "king", "hex", "hex-acute", "honeycomb", "graph"};
  constexpr std::array stuck_rules{"draw", "loses", "wins", "keep-reachable"};
  constexpr std::array outcomes{"first", "second", "draw"};
  std::cout << "game: zigzag";
  for (std::size_t axis = 0; axis < claim.shape.size(); ++axis)
    std::cout << (axis == 0 ? "\nshape: " : "x") << claim.shape[axis];
  std::cout << "\ngrid: " << grids.at(static_cast<std::size_t>(claim.grid));
  if (!claim.holes.empty()) std::cout << "\nholes:" << claimed_cells(claim, claim.holes);
  for (std::size_t edge = 0; edge < claim.edges.size(); ++edge)
    std::cout << (edge == 0 ? "\nedges:" : ";") << claimed_cells(claim, claim.edges[edge]);
  const std::span path(claim.path);
  std::cout << "\nstuck: " << stuck_rules.at(static_cast<std::size_t>(claim.stuck))
            << "\ngoal_a:" << claimed_cells(claim, std::span(claim.goals).first(1))
            << "\ngoal_b:" << claimed_cells(claim, std::span(claim.goals).last(1))
            << "\nstart:" << claimed_cells(claim, path.first(1));
  if (path.size() > 1) std::cout << "\npath:" << claimed_cells(claim, path.subspan(1));
  std::cout << "\nto_move: " << (path.size() % 2 == 1 ? 'a' : 'b')
            << "\noutcome: " << outcomes.at(static_cast<std::size_t>(claim.outcome)) << '\n';
}

ExitCode verify_certificate(const Arguments& arguments) {
  const std::string& path = arguments.get("CERTIFICATE");
  const std::size_t memory = memory_for_solvers({.memory = memory_from(arguments)});
  try {
    const std::string bytes = read_certificate(path, memory / 4);  // A growing string is briefly there twice.
    const verify::Verified verified = verify::check_certificate(bytes, memory - bytes.size());
    print_claim(verified.claim);
    std::cout << "verified: " << verified.steps << (verified.steps == 1 ? " step\n" : " steps\n");
  } catch (const verify::Rejected& rejection) {
    throw std::runtime_error(path + " is rejected: " + rejection.what());
  }
  return ExitCode::done;
}

const Registration verify_command({
    .name = "verify",
    .summary = "Check a certificate, and print the position and value that it proves",
    .details =
        "`solve --certificate` and `certificates: true` write certificates. The checker does not search, "
        "and shares no code with the searches. The exit code is 1 if the proof does not hold.",
    .options = {{.name = "CERTIFICATE", .help = "A proof of a Zigzag value", .completion = Completion::file},
                memory_option()},
    .action = verify_certificate,
});

}  // namespace
}  // namespace gamesweep::jobs
