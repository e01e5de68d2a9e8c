#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "jobs/game/game.hpp"
#include "jobs/games/zigzag/plan/methods.hpp"
#include "solver/zigzag/strips/strip_solver.hpp"

namespace gamesweep::jobs {

// Writes the certificates of strips, and remembers how far each has been checked. Those that differ only in
// the game that they single out are checked once.
class StripCertificates {
 public:
  // To the file of that name in the output folder unless it is empty, and to the context's if it has one.
  // False, with no file touched, if the budget ends before the checker has accepted it.
  bool write(strips::StripSolver& solver, const StripJob& job, const std::string& name,
             const JobContext& context);

  void save(ProgressWriter& writer) const;
  void restore(ProgressReader& reader);

 private:
  using Digest = std::array<char, 32>;

  void check(const std::string& bytes, const JobContext& context);

  std::map<Digest, std::uint64_t> tests_passed_;
};

// See `Game::check_certificate`.
std::optional<Facts> check_strip_certificate(const std::filesystem::path& file, const CheckLimits& limits);

}  // namespace gamesweep::jobs
