#pragma once

#include <string>

#include "jobs/games/zigzag/certificates/strip_certificates.hpp"
#include "jobs/games/zigzag/plan/methods.hpp"
#include "jobs/games/zigzag/solve/result.hpp"
#include "solver/zigzag/strips/strip_solver.hpp"

namespace gamesweep::jobs {

// The ends that the strips of one height, grid and rule share.
class StripWorkspace final : public Workspace {
 public:
  explicit StripWorkspace(MemoryPool& memory) : solver_(memory) {}

  // `certificate` is the name of a file to write, or empty.
  ZigzagResult solve(const StripJob& job, const BoardSpec& board, const std::string& certificate,
                     const JobContext& context);

  [[nodiscard]] bool resumable() const override { return true; }
  [[nodiscard]] bool keeps_all() const override { return true; }
  void save(ProgressWriter& writer) const override {
    solver_.save(writer);
    certificates_.save(writer);
  }
  void restore(ProgressReader& reader) override {
    solver_.restore(reader);
    certificates_.restore(reader);
  }

 private:
  strips::StripSolver solver_;
  StripCertificates certificates_;
};

}  // namespace gamesweep::jobs
