#include "jobs/report/terminal/play.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <istream>
#include <ostream>
#include <sstream>

#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

constexpr std::string_view command_help =
    "Commands: hint (the value of each move), undo, help, quit. `move NAME` plays a move with such a name.\n";

std::string stripped(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r");
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(" \t\r") + 1 - first));
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

// In the order of `Outcome`.
constexpr std::array<std::string_view, 4> prospects{"I ran out of time, so this may not be best.",
                                                    "I can force a win.", "You can force a win.",
                                                    "Best play draws."};

class Session {
 public:
  Session(Match& match, std::istream& in, std::ostream& out, const PlayOptions& options)
      : match_(match), in_(in), out_(out), options_(options) {}

  void run() {
    help();
    out_ << (options_.person_first ? "You move first.\n" : "I move first.\n");
    if (!persons_turn() && !match_.ending()) show_position();
    reply();
    for (std::string line; read(line) && obey(line);) {
    }
    out_ << "Goodbye.\n";
  }

 private:
  [[nodiscard]] bool persons_turn() const { return (moves_made_ % 2 == 0) == options_.person_first; }

  [[nodiscard]] Budget thinking_time() const {
    if (!options_.seconds_per_move) return {};
    const std::chrono::duration<double> time(std::min(*options_.seconds_per_move, 1e9));
    return Budget(nullptr, Budget::Clock::now() + std::chrono::duration_cast<Budget::Clock::duration>(time));
  }

  bool read(std::string& line) {
    out_ << (match_.ending() ? "undo or quit> " : "Your move> ") << std::flush;
    const bool got_line = out_ && std::getline(in_, line);
    line = got_line ? stripped(line) : "";
    if (options_.echo || !got_line) out_ << terminal_text(line) << '\n';
    return got_line;
  }

  // False if the person leaves.
  bool obey(const std::string& line) {
    const std::string command = in_lower_case(line);
    if (command == "quit" || command == "exit") return false;
    if (command == "help") {
      help();
    } else if (command == "undo") {
      undo();
    } else if (match_.ending()) {
      out_ << "The game is over.\n";
    } else if (command == "hint" || command == "hints" || command == "?") {
      hint();
    } else if (!line.empty()) {
      try_move(command.starts_with("move ") ? stripped(line.substr(5)) : line);
    }
    return true;
  }

  void help() {
    std::istringstream lines(match_.instructions());
    for (std::string line; std::getline(lines, line);) out_ << terminal_text(line) << '\n';
    out_ << command_help;
  }

  void try_move(const std::string& move) {
    try {
      match_.play(move);
    } catch (const IllegalMove& error) {
      out_ << "Illegal move: " << terminal_text(error.what()) << ".\n";
      return;
    }
    ++moves_made_;
    reply();
  }

  void reply() {
    if (!persons_turn() && !match_.ending()) {
      out_.flush();
      Budget budget = thinking_time();
      const RatedMove best = match_.best_move(budget);
      match_.play(best.move);
      ++moves_made_;
      out_ << "I play " << terminal_text(best.move) << '.';
      if (!match_.ending()) out_ << ' ' << prospects[static_cast<std::size_t>(best.value)];
      out_ << '\n';
    }
    show_position();
  }

  void hint() {
    Budget budget = thinking_time();
    print_hints(out_, match_.hints(budget));
  }

  // Back to before the person's last move.
  void undo() {
    if (moves_made_ <= (options_.person_first ? 0U : 1U)) {
      out_ << "There is nothing to undo.\n";
      return;
    }
    do {
      match_.undo();
      --moves_made_;
    } while (!persons_turn());
    out_ << "Your last move is taken back.\n";
    show_position();
  }

  void show_position() {
    out_ << '\n';
    if (std::optional<BoardFigure> board = match_.board()) {
      print_figures(out_, {{.content = std::move(*board)}}, options_.style);
    }
    out_ << terminal_text(match_.position()) << '\n';
    if (const std::optional<Ending> ending = match_.ending()) {
      const bool person_won = (ending->outcome == Outcome::first) == persons_turn();
      out_ << terminal_text(ending->reason) << ' '
           << (ending->outcome == Outcome::draw ? "It is a draw."
               : person_won                     ? "You win."
                                                : "I win.")
           << '\n';
    }
  }

  Match& match_;
  std::istream& in_;
  std::ostream& out_;
  const PlayOptions& options_;
  std::size_t moves_made_ = 0;
};

}  // namespace

void print_hints(std::ostream& out, const Hints& hints) {
  std::size_t width = 0;
  for (const RatedMove& move : hints.moves) width = std::max(width, text_width(terminal_text(move.move)));
  for (const RatedMove& move : hints.moves) {
    const std::string name = terminal_text(move.move);
    out << "  " << name << std::string(width + 2 - text_width(name), ' ') << move_value_name(move.value);
    out << (move.detail.empty() ? "" : " (" + terminal_text(move.detail) + ")") << '\n';
  }
  if (!hints.complete) out << "  ... and more.\n";
}

void play_match(Match& match, std::istream& in, std::ostream& out, const PlayOptions& options) {
  Session(match, in, out, options).run();
}

}  // namespace gamesweep::jobs
