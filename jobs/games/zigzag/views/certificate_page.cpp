#include "jobs/games/zigzag/views/certificate_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "jobs/games/zigzag/certificates/claimed_board.hpp"
#include "jobs/games/zigzag/views/proof_words.hpp"
#include "jobs/input/error.hpp"
#include "jobs/report/page/parts.hpp"
#include "jobs/report/picture/board_layout.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/file_kind.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"
#include "solver/verify/frames.hpp"
#include "solver/verify/game.hpp"
#include "solver/verify/strips/theorem.hpp"

namespace gamesweep::jobs {
namespace {

// Base 64 adds a third, and the rest of the page needs some room.
constexpr std::size_t most_certificate_bytes = html::page_limit / 10 * 7;

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    bits = bits << 8U | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
  }
  if (count > 0) text += digits[bits << (6 - count) & 63U];
  return text;
}

std::string part_json(std::size_t hero, bool concludes, const std::vector<std::string>& cites,
                      std::string_view steps) {
  return fmt::format(R"({{"hero": {}, "concludes": {}, "cites": [{}], "steps": "{}"}})", hero, concludes,
                     fmt::join(cites, ","), base64(steps));
}

// In one piece. The second proof of a draw follows the first in the same steps.
std::vector<std::string> whole_proofs(std::string_view bytes, std::size_t memory) {
  const std::string_view body = verify::without_checksum(bytes).substr(verify::magic.size() + 1);
  verify::Reader reader(body);
  const verify::Game game(reader, memory);
  std::string_view steps = body.substr(body.size() - reader.bytes_left());
  std::vector<std::string> parts;
  if (steps.empty()) return parts;
  if (game.claim().outcome != verify::Outcome::second)
    parts.push_back(part_json(game.mover(), true, {}, std::exchange(steps, {})));
  if (game.claim().outcome != verify::Outcome::first)
    parts.push_back(part_json(1 - game.mover(), true, {}, steps));
  return parts;
}

// A citation is the number of a part, and of one of its kept facts.
std::vector<std::string> proofs_in_parts(std::string_view bytes) {
  const verify::Source source{bytes.size(), [&](std::uint64_t offset, std::size_t count) {
                                return std::string(bytes.substr(offset, count));
                              }};
  std::vector<std::string> parts;
  for (std::uint64_t offset = verify::Frame::at(source, verify::magic.size() + 1).end();
       offset < source.size;) {
    const verify::Frame header = verify::Frame::at(source, offset);
    const verify::Frame steps = verify::Frame::at(source, header.end());
    const std::string numbers = header.read(source);
    const verify::PartHeader fields(numbers);
    std::vector<std::string> cites;
    fields.for_each_citation(parts.size(), [&](std::size_t part, std::uint64_t fact) {
      cites.push_back(fmt::format("[{},{}]", part, fact));
    });
    parts.push_back(part_json(fields.hero(), fields.concludes(), cites, steps.read(source)));
    offset = steps.end();
  }
  return parts;
}

// A BoardSpec would number a graph's vertices anew, and the steps speak of the certificate's numbers.
BoardFigure claimed_board(const verify::Claim& claim, zigzag::Board& board) {
  BoardFigure figure;
  if (claim.grid == verify::Grid::graph) {
    figure = {
        .tiling = Tiling::graph, .marks = std::vector(claim.names.size(), Mark::blank), .names = claim.names};
    for (const auto& [from, to] : claim.edges) figure.edges.emplace_back(from, to);
    board = zigzag::make_graph(claim.names.size(), claimed_edges(claim));
  } else {
    const BoardSpec spec(claimed_lattice(claim));
    figure = board_figure(spec);
    board = spec.board();
  }
  for (const verify::Cell cell : claim.path) figure.marks[cell] = Mark::visited;
  // The script draws the token, wherever it is.
  figure.marks[claim.path.back()] = Mark::blank;
  figure.line = {{claim.path.back(), Mark::token, "The start"}};
  figure.played = true;
  for (const std::size_t player : {0U, 1U}) figure.marks[claim.goals[player]] = goal_mark(player);
  return figure;
}

std::string game_json(const verify::Claim& claim, const zigzag::Board& board, const BoardFigure& figure,
                      const std::vector<std::string>& parts) {
  const picture::BoardLayout layout = picture::lay_out(figure);
  std::vector<std::string> names;
  std::vector<std::string> centres;
  std::vector<std::string> neighbours;
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    names.push_back(json_string(figure.cell_name(cell)));
    centres.push_back(fmt::format("[{:.1f},{:.1f}]", layout.centres[cell].x, layout.centres[cell].y));
    std::string list;
    for (const zigzag::Cell next : board.adjacent[cell])
      list += (list.empty() ? "" : ",") + std::to_string(index(next));
    neighbours.push_back('[' + list + ']');
  }
  const std::string json = fmt::format(
      R"({{"stuck": "{}", "goals": [{}], "path": [{}], "names": [{}], "neighbours": [{}], "centres": [{}], )"
      R"("pitch": {}, "colours": ["{}", "{}"], "tokenColour": "{}", "parts": [{}]}})",
      name(static_cast<zigzag::Stuck>(claim.stuck)), fmt::join(claim.goals, ","), fmt::join(claim.path, ","),
      fmt::join(names, ","), fmt::join(neighbours, ","), fmt::join(centres, ","), layout.pitch,
      style_of(Mark::winner_a).fill, style_of(Mark::winner_b).fill, style_of(Mark::token).fill,
      fmt::join(parts, ","));
  // A vertex's name must not end the script element.
  std::string safe;
  for (const char letter : json) safe += letter == '<' ? std::string("\\u003c") : std::string(1, letter);
  return safe;
}

std::string claimed_rules(const verify::Claim& claim) {
  std::string rules = "stuck: " + std::string(name(static_cast<zigzag::Stuck>(claim.stuck)));
  if (claim.grid == verify::Grid::graph) return rules;
  if (claim.wrap != 0) rules += fmt::format(", wrap: {}", name(static_cast<zigzag::Wrap>(claim.wrap)));
  return fmt::format("{} grid, {}", name(claimed_lattice(claim).grid), rules);
}

std::string controls_html(const verify::Claim& claim) {
  // The reader starts on the side that has to be answered.
  const bool mover_is_a = claim.path.size() % 2 == 1;
  const bool plays_b =
      claim.outcome != verify::Outcome::draw && (claim.outcome == verify::Outcome::first) == mover_is_a;
  // After Back, a browser would otherwise restore the choice but not the game, and tell the script nothing.
  return fmt::format(
      R"(<p><label>You play <select id="side" autocomplete="off"><option>A</option><option{}>B</option>)"
      R"(<option value="both">both sides</option></select></label> <button id="undo">Undo</button> )"
      R"(<button id="restart">Start again</button></p><p id="status" role="status"></p>)",
      plays_b ? " selected" : "");
}

void refuse_page(const std::filesystem::path& file, const std::string& cause) {
  throw ConfigError(
      fmt::format("{} is too large for a page of at most {} MB: {}. `gamesweep verify` checks it, and "
                  "`gamesweep play` plays the position",
                  file.string(), html::page_limit / 1'000'000, cause));
}

std::string position_page(const std::filesystem::path& file, std::size_t memory) {
  if (const std::size_t size = std::filesystem::file_size(file); size > most_certificate_bytes)
    refuse_page(file, fmt::format("it has {}, and a page holds {}", counted(size, "byte"),
                                  grouped(most_certificate_bytes)));
  const std::string bytes = contents_of(file);
  const verify::Verified verified = verify::check_certificate(bytes, memory);
  const verify::Claim& claim = verified.claim;
  zigzag::Board board;
  const BoardFigure figure = claimed_board(claim, board);
  if (!fits_a_figure(board.size(), claim.grid == verify::Grid::graph))
    refuse_page(file, "its board has " + counted(board.size(), "cell"));
  const std::string data = game_json(
      claim, board, figure, verified.parts == 0 ? whole_proofs(bytes, memory) : proofs_in_parts(bytes));

  const std::string title = claim.grid == verify::Grid::graph
                                ? "Zigzag on a graph"
                                : fmt::format("Zigzag on {}", fmt::join(claim.shape, "x"));
  const std::string body =
      html::text_element("h1", title) + html::text_element("p", rules_sentences(claim.stuck)) +
      html::text_element("p", claim_sentence((claim.path.size() - 1) % 2, claim.outcome)) +
      html::text_element(
          R"(p class="note")",
          fmt::format("The answers come from the {} of {}, which the checker accepted. Click a ringed cell "
                      "to move there. A side without a proof just plays on.",
                      counted(verified.steps, "step"), file.filename().string())) +
      controls_html(claim) + html::lone_figure({title, claimed_rules(claim), figure}) +
      R"(<p id="moves"></p>)";
  std::string page = html::document(
      title,
      html::element("main", body) + html::element(R"(script type="application/json" id="certificate")", data),
      certificate_script);
  if (page.size() > html::page_limit) refuse_page(file, "it would take " + counted(page.size(), "byte"));
  return page;
}

}  // namespace

std::string zigzag_certificate_page(const std::filesystem::path& file, std::size_t memory) try {
  const bool of_strip = is_of_kind(file, {.opening = verify::strips::magic});
  return of_strip ? strip_page(file, memory) : position_page(file, memory);
} catch (const verify::Rejected& rejection) {
  throw std::runtime_error(file.string() + " is rejected: " + rejection.what());
}

}  // namespace gamesweep::jobs
