#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "jobs/games/zigzag/plan/methods.hpp"
#include "solver/zigzag/strips/strip_solver.hpp"

namespace gamesweep::jobs {

// To the file of that name in the output folder unless it is empty, and to the context's if it has one.
// False, with no file touched, if the budget ends.
bool write_strip_certificates(strips::StripSolver& solver, const StripJob& job, const std::string& name,
                              const JobContext& context);

// See `Game::check_certificate`.
std::optional<Facts> check_strip_certificate(const std::filesystem::path& file, std::size_t memory);

}  // namespace gamesweep::jobs
