#include "jobs/games/impartial/views/chess_match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

#include "jobs/game/match.hpp"
#include "jobs/game/parameters.hpp"
#include "jobs/input/chess_names.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

// In capitals, as the column `square` has them.
std::string square_name(ChessSquare square) {
  std::string name = chess_name(square);
  for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return name;
}

// Renames each `row,col`. A step such as `-1,0` is no square.
std::string with_square_names(std::string_view text) {
  std::string renamed;
  while (!text.empty()) {
    const std::size_t length =
        std::max<std::size_t>(1, std::min(text.find_first_not_of("0123456789,-"), text.size()));
    const std::string_view word = text.substr(0, length);
    const std::size_t comma = word.find(',');
    const bool is_pair = comma != std::string_view::npos && word.find('-') == std::string_view::npos;
    const auto row = is_pair ? parse_integer(word.substr(0, comma)) : std::nullopt;
    const auto col = is_pair ? parse_integer(word.substr(comma + 1)) : std::nullopt;
    renamed += row && col ? square_name({*row, *col}) : std::string(word);
    text.remove_prefix(length);
  }
  return renamed;
}

class ChessMatch final : public Match {
 public:
  ChessMatch(std::unique_ptr<Match> match, bool chess) : match_(std::move(match)), chess_(chess) {}

  [[nodiscard]] std::string instructions() const override {
    return match_->instructions() + " Chess names work too, with the corner at A1.";
  }
  [[nodiscard]] std::string position() const override { return shown(match_->position()); }
  [[nodiscard]] std::optional<Ending> ending() const override { return match_->ending(); }

  [[nodiscard]] std::vector<std::string> moves(std::size_t limit) const override {
    std::vector<std::string> names = match_->moves(limit);
    for (std::string& name : names) name = shown(name);
    return names;
  }

  Hints hints(Budget& budget) override {
    Hints hints = match_->hints(budget);
    for (RatedMove& rated : hints.moves) rated.move = shown(rated.move);
    return hints;
  }

  RatedMove best_move(Budget& budget) override {
    RatedMove best = match_->best_move(budget);
    best.move = shown(best.move);
    return best;
  }

  void play(std::string_view move) override {
    const std::optional<ChessSquare> square = parse_chess_name(move);
    try {
      match_->play(square ? fmt::format("{},{}", square->row, square->col) : std::string(move));
    } catch (const IllegalMove& error) {
      throw IllegalMove(square || chess_ ? with_square_names(error.what()) : error.what());
    }
    chess_ |= square.has_value();
  }

  void undo() override { match_->undo(); }

  [[nodiscard]] Identity identity() const override { return match_->identity(); }
  [[nodiscard]] std::function<void()> bookmark() override { return match_->bookmark(); }
  [[nodiscard]] std::vector<Reason> reasons(const Hints& hints, Budget& budget) const override {
    std::vector<Reason> found = match_->reasons(hints, budget);
    for (Reason& reason : found) reason.text = shown(reason.text);
    return found;
  }

 private:
  [[nodiscard]] std::string shown(const std::string& text) const {
    return chess_ ? with_square_names(text) : text;
  }

  std::unique_ptr<Match> match_;
  bool chess_;
};

}  // namespace

Game with_chess_names(Game game) {
  game.start_match = [start = game.start_match](const Parameters& parameters, MemoryPool& memory,
                                                Budget& budget) {
    std::unique_ptr<Match> match = start(parameters, memory, budget);
    return std::make_unique<ChessMatch>(std::move(match),
                                        parameters.has("square") && parameters["square"].has_chess_names());
  };
  return game;
}

}  // namespace gamesweep::jobs
