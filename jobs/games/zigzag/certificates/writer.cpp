#include "jobs/games/zigzag/certificates/writer.hpp"

#include <fcntl.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "jobs/games/zigzag/certificates/checker.hpp"
#include "jobs/games/zigzag/plan/certificate_names.hpp"
#include "jobs/store/certificate_files.hpp"
#include "jobs/store/checksum.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/file_kind.hpp"
#include "solver/zigzag/certificate/certify.hpp"
#include "solver/zigzag/certificate/write_proof.hpp"

namespace gamesweep::jobs {
namespace {

namespace certificate = zigzag::certificate;

// With less, so much would be proved again that the writer might never end.
constexpr std::size_t least_certificate_bytes = std::size_t{2} << 20U;

verify::Claim certified_claim(const ZigzagSetup& setup, Outcome outcome) {
  const BoardSpec& board = *setup.board;
  if (!board.is_graph())
    return certificate::claim_on(board.lattice(), setup.rules(), setup.position, outcome);
  std::vector<std::string> names(board.size());
  for (std::size_t cell = 0; cell < names.size(); ++cell)
    names[cell] = board.cell_text(zigzag::cell_at(cell));
  return certificate::claim_on(std::move(names), setup.rules(), setup.position, outcome);
}

// Those in the folder of progress, which need not exist, that have this text in their names.
std::vector<std::filesystem::path> files_named(const std::filesystem::path& folder, const std::string& text) {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    if (entry.path().filename().string().find(text) != std::string::npos) files.push_back(entry.path());
  }
  return files;
}

// The portions that 0.1 left of a split job. Those of other jobs add nothing.
void adopt_parcels(certificate::Draft& draft, const std::filesystem::path& folder) {
  for (const std::filesystem::path& parcel : files_named(folder, ".parcel-")) {
    const std::size_t before = draft.parts();
    draft.adopt(parcel);
    if (draft.parts() > before) remove(parcel);
  }
}

}  // namespace

CertificateWriter::CertificateWriter(const ZigzagSetup& setup, zigzag::Symmetry symmetry, bool named_by_sweep,
                                     Reservation& memory, JobContext& context)
    : setup_(setup), symmetry_(std::move(symmetry)), context_(context), memory_(memory) {
  if (named_by_sweep) files_.push_back(context.output_folder / certificate_name(setup));
  if (!context.certificate.empty()) files_.push_back(context.certificate);
  for (const std::filesystem::path& file : files_) {
    check_replaceable(file, certificate_kind);
    if (is_stream(file)) continue;
    make_folder(folder_of(resolve_output(file)));
    const Scratch trial(with_suffix(resolve_output(file), scratch_ending(context.progress_folder)));
    const File opened(trial.path(), O_WRONLY | O_CREAT);
  }
}

// Beside the first file, or for a pipe among the temporary files.
std::filesystem::path CertificateWriter::scratch_name(std::string_view ending) const {
  const std::filesystem::path base = is_stream(files_.front())
                                         ? std::filesystem::temp_directory_path() / "gamesweep"
                                         : resolve_output(files_.front());
  return with_suffix(with_suffix(base, ending), scratch_ending(context_.progress_folder));
}

void CertificateWriter::fill(certificate::Draft& draft, zigzag::Solver& solver, const zigzag::Position& image,
                             Outcome outcome, certificate::Portion portion) {
  context_.budget.set_partners(nullptr);  // What a writer searches again is of no use to another.
  if (memory_.bytes() < least_certificate_bytes) memory_.resize(least_certificate_bytes);
  certificate::PartWriter writer{draft,           setup_.board->size(), symmetry_,
                                 context_.budget, memory_.bytes(),      portion};
  writer.may_go_on = !context_.progress_folder.empty();
  certificate::write_proof(solver, image, outcome, writer);
}

std::filesystem::path CertificateWriter::draft_file() const {
  return context_.progress_folder / (std::filesystem::path(certificate_name(setup_)).stem() += ".parts");
}

std::filesystem::path CertificateWriter::portion_file(const Errand& errand) const {
  return with_suffix(draft_file(),
                     ".of-" + std::to_string(errand.count) + "-portion-" + std::to_string(errand.index));
}

bool CertificateWriter::write_portion(zigzag::Solver& solver, const zigzag::Position& image, Outcome outcome,
                                      const Errand& errand) try {
  certificate::Draft draft(portion_file(errand), certified_claim(setup_, outcome), &context_.budget);
  fill(draft, solver, image, outcome, {errand.index, errand.count});
  draft.store();
  return true;
} catch (const Interrupted&) {
  return false;
}

// Once portions are begun their number stays, whatever ranks a later run has.
bool CertificateWriter::join_portions(certificate::Draft& draft, zigzag::Solver& solver,
                                      const zigzag::Position& image, Outcome outcome) {
  constexpr std::uint64_t work_worth_sharing = 1U << 16U;
  const std::string prefix = draft_file().filename().string() + ".of-";
  const std::vector<std::filesystem::path> begun = files_named(context_.progress_folder, prefix);
  if (!begun.empty()) draft.discard();  // It can only be of a joining that was cut short.
  const bool is_wanted =
      !begun.empty() || (draft.parts() == 0 && context_.budget.work() >= work_worth_sharing);
  const std::size_t ranks = is_wanted && context_.helpers != nullptr ? context_.helpers->gather() : 1;
  if (begun.empty() && ranks == 1) return true;

  const std::size_t count =
      begun.empty() ? ranks : std::stoul(begun.front().filename().string().substr(prefix.size()));
  const auto run = [&](Errand errand) { return write_portion(solver, image, outcome, errand); };
  if (ranks > 1 && !context_.helpers->share_out(count, run)) return false;
  for (std::size_t index = 0; index < count; ++index) {
    if (ranks == 1 && !run({index, count})) return false;
  }
  for (std::size_t index = 0; index < count; ++index) draft.adopt(portion_file({index, count}));
  for (const std::filesystem::path& file : files_named(context_.progress_folder, prefix)) remove(file);
  return true;
}

bool CertificateWriter::write(zigzag::Solver& solver, const zigzag::Position& image, Outcome outcome) try {
  std::optional<Scratch> passing;
  if (context_.progress_folder.empty()) passing.emplace(scratch_name(".parts"));
  const std::filesystem::path file = passing ? passing->path() : draft_file();
  const std::filesystem::path bookmark = passing ? "" : with_suffix(file, ".check");
  certificate::Draft draft(file, certified_claim(setup_, outcome), &context_.budget);
  const auto discard = [&] {
    draft.discard();
    std::error_code absent;
    remove(bookmark, absent);
  };
  if (!passing) adopt_parcels(draft, context_.progress_folder);
  if (!passing && !join_portions(draft, solver, image, outcome)) return false;
  fill(draft, solver, image, outcome, {});
  try {
    check_and_publish(draft, bookmark);
  } catch (const verify::Stopped&) {
    draft.store();
    return false;
  } catch (const verify::TooLittleMemory&) {
    draft.store();
    throw OutOfBudget(2 * memory_.bytes());
  } catch (const verify::Rejected& rejection) {
    discard();
    throw std::runtime_error(std::string("its certificate is rejected: ") + rejection.what());
  }
  discard();
  return true;
} catch (const Interrupted&) {
  return false;
}

void CertificateWriter::check_and_publish(const certificate::Draft& draft,
                                          const std::filesystem::path& bookmark) {
  const Scratch written(scratch_name(""));
  Checksum checksum;
  {
    File output(written.path(), O_WRONLY | O_CREAT | O_TRUNC);
    draft.encode([&](std::string_view bytes) {
      checksum.add(std::as_bytes(std::span(bytes)));
      output.write(bytes);
    });
  }
  // The checker's own board, and its facts on a large one, are more than the writer needed.
  const std::size_t wanted = setup_.board->size() * 256 + 8 * verify::bytes_per_fact(setup_.board->size());
  if (setup_.board->size() > zigzag::max_searched_cells && memory_.bytes() < 2 * wanted)
    memory_.resize(2 * wanted);
  constexpr std::uint64_t nodes_per_report = 256;  // They take about as long.
  const verify::Means means = means_of_job(memory_.bytes(), context_.budget, nodes_per_report);
  if (draft.is_stored() && !bookmark.empty()) {
    check_from_bookmark(written.path(), checksum.value(), bookmark, means);
  } else {
    run_checker(written.path(), means).value();
  }
  for (std::size_t place = files_.size(); place-- > 0;) {
    if (place == 0 && !is_stream(files_.front())) {
      move_into_place(written.path(), resolve_output(files_.front()));
    } else {
      copy_certificate(written.path(), files_[place]);
    }
  }
}

}  // namespace gamesweep::jobs
