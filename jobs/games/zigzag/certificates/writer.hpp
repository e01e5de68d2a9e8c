#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jobs/game/helpers.hpp"
#include "jobs/games/zigzag/plan/setup.hpp"
#include "solver/zigzag/certificate/part_writer.hpp"
#include "solver/zigzag/solver.hpp"

namespace gamesweep::jobs {

// The certificate of one job. Make it before the search, so that a bad name for it costs no time.
class CertificateWriter {
 public:
  // `symmetry` leads to the image of `setup` that is solved. Throws if one of the files cannot be made.
  CertificateWriter(const ZigzagSetup& setup, zigzag::Symmetry symmetry, bool named_by_sweep,
                    Reservation& memory, JobContext& context);

  // Writes the certificate, checks it, and only then puts it in place. False, with those files untouched, if
  // the budget ends: a run then keeps the draft with its saved progress.
  bool write(zigzag::Solver& solver, const zigzag::Position& image, Outcome outcome);

  // For a rank that `write` has sent an errand: writes the lemmas of that portion into a draft of their own,
  // or goes on with it. False if the budget ends.
  bool write_portion(zigzag::Solver& solver, const zigzag::Position& image, Outcome outcome,
                     const Errand& errand);

 private:
  // False if the budget ends.
  bool join_portions(zigzag::certificate::Draft& draft, zigzag::Solver& solver, const zigzag::Position& image,
                     Outcome outcome);
  [[nodiscard]] std::filesystem::path draft_file() const;
  [[nodiscard]] std::filesystem::path portion_file(const Errand& errand) const;
  void fill(zigzag::certificate::Draft& draft, zigzag::Solver& solver, const zigzag::Position& image,
            Outcome outcome, zigzag::certificate::Portion portion);
  void check_and_publish(const zigzag::certificate::Draft& draft, const std::filesystem::path& bookmark);
  [[nodiscard]] std::filesystem::path scratch_name(std::string_view ending) const;

  const ZigzagSetup& setup_;
  zigzag::Symmetry symmetry_;
  JobContext& context_;
  std::vector<std::filesystem::path> files_;
  Reservation& memory_;
};

}  // namespace gamesweep::jobs
