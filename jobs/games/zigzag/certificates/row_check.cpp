#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include "jobs/boards/board_spec.hpp"
#include "jobs/games/zigzag/certificates/checker.hpp"
#include "jobs/games/zigzag/certificates/claimed_board.hpp"
#include "jobs/games/zigzag/certificates/strip_certificates.hpp"
#include "jobs/games/zigzag/certificates/verify.hpp"
#include "jobs/input/chess_names.hpp"

// What a certificate proves is worded as a row would word it, and must then equal the row.
namespace gamesweep::jobs {
namespace {

using Entries = std::map<std::string, std::string>;

BoardSpec claimed_spec(const verify::Claim& claim, Notation notation) {
  if (claim.grid == verify::Grid::graph) return {claim.names, claimed_edges(claim)};
  return BoardSpec(claimed_lattice(claim), claim.shape.size() == 2 ? notation : Notation::numbers);
}

Entries claimed_entries(const verify::Claim& claim, Notation notation) {
  const BoardSpec board = claimed_spec(claim, notation);
  const auto cell = [&](verify::Cell number) {
    return board.is_graph() ? board.parse_cell(claim.names[number]).value() : zigzag::cell_at(number);
  };
  std::vector<zigzag::Cell> moves(claim.path.size() - 1);
  std::transform(claim.path.begin() + 1, claim.path.end(), moves.begin(), cell);
  return {{"shape", board.shape_text()},
          {"grid", std::string(board.grid_text())},
          {"wrap", std::string(board.wrap_text())},
          {"board", board.board_text()},
          {"stuck", std::string(zigzag::name(static_cast<zigzag::Stuck>(claim.stuck)))},
          {"goal_a", board.cell_text(cell(claim.goals[0]))},
          {"goal_b", board.cell_text(cell(claim.goals[1]))},
          {"start", board.cell_text(cell(claim.path.front()))},
          {"path", board.line_text(moves)},
          {"to_move", moves.size() % 2 == 0 ? "a" : "b"},
          {"outcome", std::array{"first", "second", "draw"}.at(static_cast<std::size_t>(claim.outcome))}};
}

// `3x4` gives `rows` and `cols`, say.
void add_coordinates(Entries& entries, std::string text, char separator,
                     const std::array<const char*, 3>& columns) {
  for (const char* column : columns) {
    const std::size_t end = std::min(text.find(separator), text.size());
    entries[column] = text.substr(0, end);
    text.erase(0, end + 1);
  }
}

Entries proved_entries(const std::filesystem::path& file, const CheckLimits& limits, Notation notation) try {
  Entries entries;
  bool is_strip = false;
  if (const std::optional<Facts> facts = check_strip_certificate(file, limits)) {
    entries.insert(facts->begin(), facts->end());
    is_strip = true;
  } else if (const std::optional<verify::Verified> verified = run_checker(file, means_within(limits))) {
    entries = claimed_entries(verified->claim, notation);
  } else {
    throw verify::Rejected("it is not a gamesweep certificate");
  }
  if (entries["shape"].empty()) return entries;
  add_coordinates(entries, entries["shape"], 'x', {"rows", "cols", "layers"});
  std::string start = entries["start"];
  if (const zigzag::Coordinates point = parse_point(start);
      notation_of(start) == Notation::chess && point.size() == 2)
    start = std::to_string(point[0]) + ',' + std::to_string(point[1]);
  add_coordinates(entries, start, ',', {"start_row", "start_col", "start_layer"});
  if (!is_strip || notation != Notation::chess) return entries;
  for (const char* column : {"goal_a", "goal_b", "start"}) {
    std::string& cell = entries[column];
    cell = chess_name({std::stoll(cell), std::stoll(cell.substr(cell.find(',') + 1))});
  }
  return entries;
} catch (const verify::Rejected& rejection) {
  throw std::runtime_error(file.string() + " is rejected: " + rejection.what());
}

}  // namespace

void check_zigzag_row(const Table& jobs, std::size_t row, const std::filesystem::path& file,
                      const CheckLimits& limits) {
  Entries stated;
  for (std::size_t column = 0; column < jobs.columns().size(); ++column) {
    const Column& described = jobs.columns()[column];
    if (described.role == ColumnRole::key) stated[described.name] = to_text(jobs.at(row, column));
  }
  // These choose what else is computed or shown, and leave the position as it is.
  for (const char* option : {"certificate", "analysis", "strategy", "starts"}) stated.erase(option);
  // A table leaves these out if they are empty, so the certificate must not have them either.
  for (const char* usual :
       {"shape", "grid", "wrap", "board", "stuck", "goal_a", "goal_b", "start", "path", "turned"})
    stated.try_emplace(usual);
  const char* answer = jobs.find("classes") ? "classes" : "outcome";
  stated[answer] = to_text(jobs.at(row, answer));

  Entries proved = proved_entries(file, limits, notation_of(stated["start"]));
  // A certificate calls the player who opens A.
  if (stated.contains("to_move") && stated["to_move"] != proved["to_move"])
    std::swap(proved["goal_a"], proved["goal_b"]);
  stated.erase("to_move");
  for (const auto& [column, entry] : stated) {
    if (entry == proved[column]) continue;
    throw std::runtime_error(file.string() + " proves something else: its " + column + " is `" +
                             proved[column].substr(0, 100) + "`, and the row's is `" + entry.substr(0, 100) +
                             '`');
  }
}

}  // namespace gamesweep::jobs
