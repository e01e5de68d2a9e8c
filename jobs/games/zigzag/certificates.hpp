#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/games/zigzag/setup.hpp"
#include "solver/zigzag/certificate/proof_log.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::jobs {

// Where a sweep puts the job's certificate, from the folder of its results.
std::string certificate_name(const ZigzagSetup& setup);

// The certificate of one job. Make it before the search, so that the search leaves it some memory.
class CertificateWriter {
 public:
  // `symmetry` leads to the image of `setup` that is solved. Throws if one of the files cannot be made.
  CertificateWriter(const ZigzagSetup& setup, const zigzag::Symmetry& symmetry, bool named_by_sweep,
                    JobContext& context);

  // False, with no file touched, if the budget ends.
  bool write(zigzag::Solver& solver, const zigzag::Position& image, Outcome outcome);

 private:
  const ZigzagSetup& setup_;
  std::vector<std::filesystem::path> files_;
  zigzag::certificate::ProofLog log_;
};

}  // namespace gamesweep::jobs
