#include "jobs/games/zigzag/certificates.hpp"

#include <fcntl.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "jobs/games/zigzag/strategy_text.hpp"
#include "jobs/store/durable_file.hpp"
#include "solver/zigzag/certificate/certify.hpp"

namespace gamesweep::jobs {
namespace {

namespace certificate = zigzag::certificate;

// A link, a pipe or a device must be written through, and not replaced.
bool is_replaceable(const std::filesystem::path& file) {
  const std::filesystem::file_status status = std::filesystem::symlink_status(file);
  return !exists(status) || is_regular_file(status);
}

void prepare_certificate(const std::filesystem::path& file) {
  if (is_directory(file)) throw std::runtime_error("cannot write " + file.string() + ": it is a folder");
  if (!is_replaceable(file)) return;
  make_folder(folder_of(file));
  const Replacement trial(file);
  const File draft(trial.draft(), O_WRONLY | O_CREAT);
}

void save_certificate(const certificate::ProofLog& log, const verify::Claim& claim,
                      const std::filesystem::path& file) {
  std::optional<Replacement> replacement;
  if (is_replaceable(file)) replacement.emplace(file);
  File output(replacement ? replacement->draft() : file, O_WRONLY | O_CREAT | O_TRUNC);
  log.encode(claim, [&](std::string_view bytes) { output.write(bytes); });
  if (replacement) replacement->commit();
}

verify::Claim certified_claim(const ZigzagSetup& setup, Outcome outcome) {
  const BoardSpec& board = *setup.board;
  if (!board.is_graph())
    return certificate::claim_on(board.lattice(), setup.rules(), setup.position, outcome);
  std::vector<std::string> names(board.size());
  for (std::size_t cell = 0; cell < names.size(); ++cell)
    names[cell] = board.cell_text(zigzag::cell_at(cell));
  return certificate::claim_on(std::move(names), setup.rules(), setup.position, outcome);
}

}  // namespace

std::string certificate_name(const ZigzagSetup& setup) {
  const BoardSpec& board = *setup.board;
  std::string name = std::string(board.grid_text()) + '-' + std::string(zigzag::name(setup.stuck));
  if (!board.wrap_text().empty()) name += "-wrap-" + std::string(board.wrap_text());
  // With the goals exchanged, A would open the same game: but two jobs must not write one file.
  if (setup.opener == zigzag::Side::b) name += "-b-opens";
  if (!board.is_graph()) {
    name = board.shape_text() + '-' + name + "-from-" + board.cell_text(setup.position.path.front());
    std::ranges::replace(name, ',', '_');
  }
  // The digest tells apart whatever the words do not.
  const std::string job = name + '\n' + board.board_text() + '\n' + board.line_text(setup.goals) + '\n' +
                          board.line_text(setup.position.path) + '\n' +
                          (setup.strategy ? strategy_text(*setup.strategy) : "");
  return "certificates/" + name.substr(0, 200) + '-' + text_digest(job).substr(0, 16) + ".proof";
}

CertificateWriter::CertificateWriter(const ZigzagSetup& setup, const zigzag::Symmetry& symmetry,
                                     bool named_by_sweep, JobContext& context)
    : setup_(setup), log_(setup.board->size(), symmetry, context.memory, context.budget) {
  if (named_by_sweep) files_.push_back(context.output_folder / certificate_name(setup));
  if (!context.certificate.empty()) files_.push_back(context.certificate);
  for (const std::filesystem::path& file : files_) prepare_certificate(file);
  // The search's table would take all that there is. It can forget, and the certificate cannot.
  const std::size_t available = context.memory.available();
  const bool seems_alone = available > context.memory.capacity() / 4 * 3;
  log_.set_aside(available / (seems_alone ? 2 : 16));
}

bool CertificateWriter::write(zigzag::Solver& solver, const zigzag::Position& image, Outcome outcome) {
  try {
    certificate::log_proof(solver, image, outcome, log_);
  } catch (const certificate::Interrupted&) {
    return false;
  }
  const verify::Claim claim = certified_claim(setup_, outcome);
  for (const std::filesystem::path& file : files_) save_certificate(log_, claim, file);
  return true;
}

}  // namespace gamesweep::jobs
