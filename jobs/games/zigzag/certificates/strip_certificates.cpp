#include "jobs/games/zigzag/certificates/strip_certificates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "jobs/games/zigzag/certificates/checker.hpp"
#include "jobs/games/zigzag/plan/class_text.hpp"
#include "jobs/store/file_kind.hpp"
#include "solver/verify/strips/theorem.hpp"
#include "solver/verify/verify.hpp"
#include "solver/zigzag/strips/certificate.hpp"

namespace gamesweep::jobs {
namespace {

using verify::strips::Theorem;

constexpr std::uint64_t checks_layout = 0x0001'736b'6365'6863;  // "checks", 1

Outcome outcome_from(std::optional<verify::Outcome> outcome) {
  return outcome ? static_cast<Outcome>(static_cast<int>(*outcome) + 1) : Outcome::unknown;
}

strips::OutcomeTable proved_table(const Theorem& theorem) {
  const auto cycle = [](verify::strips::Classes classes) {
    return strips::Cycle{static_cast<std::size_t>(classes.from), static_cast<std::size_t>(classes.period)};
  };
  strips::OutcomeTable table{static_cast<int>(theorem.rows), cycle(theorem.before), cycle(theorem.after)};
  for (const auto outcome : theorem.outcomes) table.outcomes.push_back(outcome_from(outcome));
  return table;
}

// `2`, or `2+4i`.
std::string class_name(const strips::Cycle& cycle, std::size_t least, char variable) {
  const std::size_t step = cycle.step_of(least);
  if (step == 0) return std::to_string(least);
  return fmt::format("{}+{}{}", least, step == 1 ? "" : std::to_string(step), variable);
}

Facts facts_of_every_length(const Theorem& theorem) {
  const auto goal = [&](std::size_t player) {
    return goal_text({static_cast<int>(theorem.goals.at(player).row), theorem.goals.at(player).col == 1});
  };
  const strips::OutcomeTable table = proved_table(theorem);
  Facts facts{
      {"rows", std::to_string(theorem.rows)}, {"cols", "all"}, {"goal_a", goal(0)}, {"goal_b", goal(1)}};
  if (theorem.upright) facts.emplace_back("turned", "rows and columns are exchanged");
  facts.emplace_back("classes", classes_text(table));
  for (const strips::Start& start : table.least_starts()) {
    if (start.place.row == 0) {
      facts.emplace_back(fmt::format("{} columns before the start and {} after",
                                     class_name(table.before, start.place.col, 'i'),
                                     class_name(table.after, start.columns_after(), 'j')),
                         "");
    }
    const Outcome outcome = table.at(start);
    facts.back()
        .second.append(start.place.row == 0 ? "" : " ")
        .append(outcome == Outcome::unknown ? "-" : name(outcome));
  }
  return facts;
}

Facts facts_of_example(const Theorem& theorem) {
  const auto text = [&](verify::strips::Point point, char between) {
    return fmt::format("{}{}{}", theorem.upright ? point.col : point.row, between,
                       theorem.upright ? point.row : point.col);
  };
  const std::int64_t cols = theorem.example_cols;
  return {{"shape", text({theorem.rows, cols}, 'x')},
          {"goal_a", text(theorem.goal(0, cols), ',')},
          {"goal_b", text(theorem.goal(1, cols), ',')},
          {"start", text(theorem.example_start, ',')},
          {"to_move", "a"},
          {"outcome", std::string(name(outcome_from(theorem.outcome(cols, theorem.example_start))))}};
}

}  // namespace

bool StripCertificates::write(strips::StripSolver& solver, const StripJob& job, const std::string& name,
                              const JobContext& context) try {
  if (name.empty() && context.certificate.empty()) return true;
  const std::optional<strips::OutcomeTable> table = solver.solve_all(job.strip, context.budget);
  if (!table) return false;
  const std::optional<std::string> bytes =
      certify_strip(solver, job.strip, *table, job.start, context.budget);
  if (!bytes) return false;
  check(*bytes, context);
  if (!name.empty()) save_file(context.output_folder / name, certificate_kind, *bytes);
  if (!context.certificate.empty()) save_file(context.certificate, certificate_kind, *bytes);
  return true;
} catch (const verify::Stopped&) {
  return false;
}

void StripCertificates::check(const std::string& bytes, const JobContext& context) {
  constexpr std::uint64_t steps_per_test = 32;
  const std::size_t memory = context.memory.available();
  try {
    Digest digest{};
    text_digest(verify::strips::without_example(bytes)).copy(digest.data(), digest.size());
    verify::strips::check_theorem(bytes, means_of_job(memory, context.budget, steps_per_test),
                                  tests_passed_[digest]);
  } catch (const verify::TooLittleMemory&) {
    throw OutOfBudget(2 * memory);
  } catch (const verify::Rejected& rejection) {
    throw std::runtime_error(std::string("its certificate is rejected: ") + rejection.what());
  }
}

void StripCertificates::save(ProgressWriter& writer) const {
  writer.put(checks_layout);
  for (const auto& [digest, tests] : tests_passed_) {
    writer.put(digest);
    writer.put(tests);
  }
}

void StripCertificates::restore(ProgressReader& reader) {
  std::uint64_t number = 0;
  if (!reader.get(number) || number != checks_layout) return;
  for (Digest digest{}; reader.get(digest) && reader.get(number);)
    tests_passed_[digest] = std::max(tests_passed_[digest], number);
}

std::optional<Facts> check_strip_certificate(const std::filesystem::path& file,
                                             const CheckLimits& limits) try {
  // Looking at a pipe would take its first bytes from the checker of other certificates.
  if (std::error_code unreadable; !is_regular_file(file, unreadable)) return std::nullopt;
  std::ifstream stream(file, std::ios::binary);
  std::string bytes(verify::strips::magic.size(), '\0');
  if (!stream.read(bytes.data(), std::ssize(bytes)) || bytes != verify::strips::magic) return std::nullopt;
  const std::size_t size = file_size(file);
  if (size > limits.memory / 2) throw verify::TooLittleMemory();
  bytes.resize(size);
  if (!stream.seekg(0).read(bytes.data(), std::ssize(bytes)))
    throw std::runtime_error("cannot read " + file.string());
  std::uint64_t tests_passed = 0;
  const Theorem theorem = verify::strips::check_theorem(
      bytes, means_within({limits.memory - size, 1, limits.budget}), tests_passed);
  Facts facts = theorem.example_cols == 0 ? facts_of_every_length(theorem) : facts_of_example(theorem);
  facts.insert(facts.begin(),
               {{"game", "zigzag"},
                {"grid", std::string(zigzag::grid_names.at(static_cast<std::size_t>(theorem.grid)))},
                {"stuck", std::string(zigzag::stuck_names.at(static_cast<std::size_t>(theorem.stuck)))}});
  facts.emplace_back("verified", "every start of every length");
  return facts;
} catch (const verify::Rejected& rejection) {
  throw std::runtime_error(file.string() + " is rejected: " + rejection.what());
}

}  // namespace gamesweep::jobs
