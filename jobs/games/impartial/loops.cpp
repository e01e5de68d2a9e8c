#include <set>
#include <sstream>

#include "jobs/games/impartial/games.hpp"
#include "jobs/games/impartial/octal_costs.hpp"
#include "jobs/games/impartial/settings.hpp"
#include "jobs/positions/sweeps.hpp"
#include "jobs/store/file_kind.hpp"
#include "solver/core/pace.hpp"
#include "solver/impartial/loop_game.hpp"
#include "solver/impartial/loop_graph.hpp"
#include "solver/impartial/octal/position.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::Circle;
using impartial::Heap;
using impartial::LoopBoard;
using impartial::LoopGraph;

std::vector<std::string> circle_names() { return {"any", "three"}; }
std::string circle_name(Circle circle) { return circle_names()[static_cast<std::size_t>(circle)]; }
Column circle_column() {
  return key_column("circle", ColumnType::category, "How many loops a move circles", circle_names());
}

// The product of some boards and the variants.
template <typename Base>
class CircleSweep : public Base {
 public:
  template <typename Columns>
  CircleSweep(const Columns& columns, const Parameters& parameters)
      : Base(columns, read_convention(parameters)), circles_(parameters["circle"].choices(circle_names())) {}

  [[nodiscard]] std::size_t size() const override { return circles_.size() * boards(); }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    return octal_estimate(loop_code(circle(job)), largest_region(job % boards()), boards(),
                          this->convention());
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    auto values = std::make_shared<impartial::OctalSequence>(loop_code(circle(job)), memory);
    return workspace_with(std::move(values), this->convention(), memory);
  }

 protected:
  // Once the boards are known.
  void check_sizes(const Parameters& parameters, std::string_view key, Heap largest) const {
    parameters.count_jobs({size()});
    for (std::size_t job = 0; this->is_misere() && job < size(); job += boards()) {
      check_misere_heap(parameters[key], loop_code(circle(job)), impartial::region_heap(largest));
    }
  }
  [[nodiscard]] Circle circle(std::size_t job) const { return static_cast<Circle>(circles_[job / boards()]); }
  [[nodiscard]] std::shared_ptr<const impartial::OctalSequence> values_for(std::size_t job,
                                                                           JobContext& context) const {
    const auto& values = solver_of<impartial::OctalSequence>(context);
    values->reach(impartial::region_heap(largest_region(job % boards())), context.budget);
    return values;
  }

 private:
  [[nodiscard]] virtual std::size_t boards() const = 0;
  [[nodiscard]] virtual Heap largest_region(std::size_t board) const = 0;

  std::vector<std::size_t> circles_;
};

PositionColumns loop_columns(bool nested, bool drawn) {
  std::vector<Column> keys{
      nested ? key_column("position", ColumnType::text, "Numbers are small loops, brackets drawn ones")
             : key_column("loops", ColumnType::integer, "The number of loops on the board"),
      circle_column()};
  std::vector<Column> extras{
      answer_column("move_count", ColumnType::integer,
                    "Moves that differ in their region or in the number circled"),
      answer_column("longest_game", ColumnType::integer, "The most moves that a game can have")};
  if (drawn) {
    keys.push_back(
        key_column("dot_file", ColumnType::text, "The file with the game graph, beside the results"));
    extras.push_back(
        answer_column("positions", ColumnType::integer, "The number of positions in the game graph"));
  }
  return {std::move(keys), Answers::grundy_and_genus,
          "How many to circle; 2:5 is five inside the second bracket, 0:5 on the board", extras};
}

// Labels hold only digits and brackets, so nothing needs escaping.
void write_dot(const LoopGraph& graph, const std::filesystem::path& file) {
  constexpr FileKind kind{"a game graph", "digraph loop_the_loop {\n"};
  std::ostringstream dot;
  dot << kind.opening << "  node [shape=box];\n";
  for (std::size_t index = graph.nodes.size(); index-- > 0;) {
    const LoopGraph::Node& node = graph.nodes[index];
    dot << "  \"" << node.text << "\" [label=\"" << node.text
        << (node.next_player_wins ? "\\nN\"" : "\\nP\", style=filled") << "];\n";
    for (const std::size_t next : node.successors) {
      dot << "  \"" << node.text << "\" -> \"" << graph.nodes[next].text
          << (graph.nodes[next].next_player_wins ? "\";\n" : "\" [style=bold];\n");
    }
  }
  dot << "}\n";
  save_file(file, kind, dot.view());
}

class LoopBoards final : public CircleSweep<PositionSweep> {
 public:
  explicit LoopBoards(const Parameters& parameters)
      : CircleSweep(loop_columns(parameters.has("position"), parameters["dot"].boolean()), parameters),
        draws_(parameters["dot"].boolean()) {
    if (parameters.has("position")) {
      std::set<std::string> seen;
      for (const Setting& item : parameters["position"].items()) {
        LoopBoard board = read_setting(item, [&] { return LoopBoard(item.text()); });
        if (seen.insert(board.text()).second) nested_.push_back(std::move(board));
      }
    } else {
      loops_ = parameters["loops"].integers(0, LoopBoard::most_loops);
    }
    Heap largest = nested_.empty() ? static_cast<Heap>(loops_.back()) : 0;
    for (const LoopBoard& board : nested_) largest = std::max(largest, board.largest_region());
    check_sizes(parameters, nested_.empty() ? "loops" : "position", largest);
    for (std::size_t index = 0; draws_ && index < boards(); ++index) {
      if (!has_small_graph(board(index)))
        parameters["dot"].fail("a game graph is drawn for at most 14 loops");
    }
  }

  [[nodiscard]] Row own_key(std::size_t job) const override {
    Row key{nested_.empty() ? Value(loops_[job % boards()]) : Value(board(job).text()),
            circle_name(circle(job))};
    if (draws_) key.emplace_back(dot_file(job));
    return key;
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    return loop_position(values_for(job, context), circle(job), board(job));
  }

 private:
  [[nodiscard]] std::size_t boards() const override { return nested_.size() + loops_.size(); }
  [[nodiscard]] Heap largest_region(std::size_t index) const override {
    return board(index).largest_region();
  }
  [[nodiscard]] LoopBoard board(std::size_t job) const {
    return nested_.empty() ? LoopBoard(static_cast<Heap>(loops_[job % boards()])) : nested_[job % boards()];
  }
  [[nodiscard]] std::string dot_file(std::size_t job) const {
    return (is_misere() ? "loop-the-loop-misere-" : "loop-the-loop-") + circle_name(circle(job)) + "-" +
           board(job).text() + ".dot";
  }

  void fill_extras(std::size_t job, const positions::Position& /*position*/, JobContext& context,
                   Row& values) const override {
    const LoopBoard start = board(job);
    values.push_back(integer(start.move_count(circle(job))));
    values.push_back(integer(start.longest_game(circle(job))));
    if (!draws_) return;
    const LoopGraph graph = loop_graph(start, circle(job), context.budget, convention());
    if (!context.is_rehearsal) write_dot(graph, context.output_folder / dot_file(job));
    values.push_back(integer(graph.nodes.size()));
  }

  bool draws_;
  Integers loops_;
  std::vector<LoopBoard> nested_;
};

std::vector<Column> losing_start_columns() {
  return {
      key_column("max_loops", ColumnType::integer, "The largest board of a search for losing starts"),
      circle_column(),
      answer_column("losing_starts", ColumnType::text,
                    "The boards from 4 loops on that the second player wins; `...` after 100"),
      answer_column("losing_count", ColumnType::integer, "Their number"),
      answer_column("last_losing_start", ColumnType::integer, "The largest of them"),
      answer_column("largest_value", ColumnType::integer, "The largest Grundy value of any of the boards")};
}

class LosingStarts final : public CircleSweep<ConventionSweep> {
 public:
  explicit LosingStarts(const Parameters& parameters)
      : CircleSweep(losing_start_columns(), parameters),
        limits_(parameters["max_loops"].integers(4, LoopBoard::most_loops)) {
    check_sizes(parameters, "max_loops", static_cast<Heap>(limits_.back()));
  }

  [[nodiscard]] Row own_key(std::size_t job) const override {
    return {limits_[job % boards()], circle_name(circle(job))};
  }

 private:
  [[nodiscard]] std::size_t boards() const override { return limits_.size(); }
  [[nodiscard]] Heap largest_region(std::size_t index) const override {
    return static_cast<Heap>(limits_[index]);
  }

  void fill(std::size_t job, JobContext& context, Answer& answer) const override {
    const auto values = values_for(job, context);
    const Heap limit = largest_region(job % boards());
    // One period of boards stands for all that follow. In misère play it does for a subtraction game, whose
    // heaps equal Nim heaps.
    const std::optional<impartial::Period>& period = values->known_period();
    const bool repeats = period && (!is_misere() || values->code().is_subtraction());
    const Heap first_repeated = repeats ? std::max<Heap>(period->start + 2, 4) : limit + 1;
    const Heap length = repeats ? period->length : 1;

    Pace pace(context.budget);
    std::set<Heap> listed;
    std::uint64_t count = 0;
    std::uint64_t largest = 0;
    Heap last = 0;
    for (Heap loops = 4; loops <= limit && loops < first_repeated + length; ++loops) {
      const Heap heap = impartial::region_heap(loops);
      const std::uint64_t value =
          number(is_misere() ? in_misere_play(octal_position(values, {heap}), context)->genus().misere()
                             : values->at(heap));
      largest = std::max(largest, value);
      pace.step(is_misere() ? 500 : 1);
      if (value != 0) continue;
      const Heap returns = loops < first_repeated ? 0 : (limit - loops) / length;
      count += 1 + returns;
      last = std::max(last, loops + returns * length);
      for (Heap turn = 0; turn <= std::min<Heap>(returns, most_listed_moves); ++turn) {
        listed.insert(loops + turn * length);
        if (listed.size() > most_listed_moves) listed.erase(std::prev(listed.end()));
      }
    }
    std::string starts;
    for (const Heap loops : listed) append_word(starts, std::to_string(loops));
    if (count > listed.size()) append_word(starts, "...");
    answer.values = {starts, integer(count), count > 0 ? integer(last) : Value{}, integer(largest)};
  }

  Integers limits_;
};

std::unique_ptr<Sweep> plan_loops(const Parameters& parameters) {
  parameters.exclude("loops", "position");
  for (const char* key : {"loops", "position", "dot"}) parameters.exclude("max_loops", key);
  if (parameters.has("max_loops")) return std::make_unique<LosingStarts>(parameters);
  return std::make_unique<LoopBoards>(parameters);
}

}  // namespace

Game loop_game() {
  return with_misere_play(
      {.name = "loop-the-loop",
       .summary = "Draw a loop around some of the loops in a region",
       .rules =
           "A move draws a loop around at least three, but not all, of the loops in one region. The new loop "
           "counts as one loop of that region, and its inside is a new region. Whoever cannot move loses.",
       .keys = {{"loops", "", "The number of loops on a fresh board"},
                {"position", "", "A game under way: 2(3) is five loops after three were circled"},
                {"max_loops", "", "Lists the fresh boards up to this size that the second player wins"},
                {"circle", "any", "any, or three for the variant in which a move circles exactly three"},
                {"dot", "false",
                 "Writes the game graph with N and P labels as a DOT file, for up to 14 loops"}},
       .columns = joined_columns(
           {loop_columns(false, true).list(), loop_columns(true, true).list(), losing_start_columns()}),
       .plan = plan_loops,
       .option_columns = {{"dot_file"}}});
}

}  // namespace gamesweep::jobs
