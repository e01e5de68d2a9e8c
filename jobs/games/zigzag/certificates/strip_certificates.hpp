#pragma once

#include <optional>
#include <string>

#include "jobs/games/zigzag/plan/reach.hpp"

namespace gamesweep::jobs {

// Where a sweep puts a job's certificate, from the folder of its results.
std::string strip_certificate_name(const strips::Strip& strip, const std::string& shape,
                                   const std::string& start);

// To that file unless its name is empty, and to the context's if it has one. False, with no file touched, if
// the budget ends.
bool write_strip_certificates(const strips::Strip& strip, std::optional<strips::Start> start,
                              const std::string& name, const JobContext& context);

}  // namespace gamesweep::jobs
