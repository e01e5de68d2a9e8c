#include "solver/impartial/one_way.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "jobs/game/graph_keys.hpp"
#include "jobs/games/impartial/games.hpp"
#include "jobs/input/graph/graph_file.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/positions/sweeps.hpp"

namespace gamesweep::jobs {
namespace {

using impartial::OneWayGraph;
using impartial::OneWayLabels;
using impartial::Vertex;

PositionColumns one_way_columns() {
  return {{key_column("graph", ColumnType::text,
                      "The name of the graph's file, with its line if the file has many"),
           key_column("fingerprint", ColumnType::text,
                      "A hash of the graph, so that a changed file is solved anew"),
           key_column("ends", ColumnType::text, "The end points that were asked about, if not all"),
           key_column("start", ColumnType::text, "The vertex on which the token stands")},
          Answers::grundy,
          "The vertices to go to",
          {answer_column("forced_ends", ColumnType::text,
                         "The end points to which the loser can steer against any winning play"),
           answer_column("possible_ends", ColumnType::text,
                         "The end points at which some winning play finishes")}};
}

// In a list, a name with a space or a quote stands in quotes, with its own quotes doubled.
std::string listed_name(std::string_view name) {
  if (name.find_first_of(" \"") == std::string_view::npos && name != "...") return std::string(name);
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

struct NamedGraph {
  std::string file_name;
  std::string fingerprint;
  std::shared_ptr<const VertexNames> names;
  std::shared_ptr<const OneWayGraph> arrows;
  std::vector<Vertex> starts;
  std::vector<Vertex> ends;
  std::string asked_ends;

  [[nodiscard]] std::string end_list(std::uint64_t bits) const {
    std::string list;
    for (std::size_t end = 0; end < ends.size(); ++end) {
      if ((bits >> end & 1) != 0) append_word(list, listed_name((*names)[ends[end]]));
    }
    return list;
  }
};

std::string cycle_text(const VertexNames& names, const std::vector<Vertex>& cycle) {
  std::string text;
  for (std::size_t index = 0; index < std::min(cycle.size(), most_listed_moves); ++index) {
    text += listed_name(names[cycle[index]]) + " -> ";
  }
  if (cycle.size() > most_listed_moves)
    text += "(" + std::to_string(cycle.size() - most_listed_moves) + " more) -> ";
  return text + listed_name(names[cycle.front()]);
}

std::optional<Vertex> vertex_named(const VertexNames& names, const std::string& name) {
  for (const std::string& spelling : spellings_of(name)) {
    if (const auto vertex = names.find(spelling)) return vertex;
  }
  return std::nullopt;
}

std::vector<Vertex> read_vertices(const Setting& setting, const NamedGraph& graph) {
  // A name may have a comma in it.
  const bool is_one = setting.is_scalar() && vertex_named(*graph.names, setting.text());
  std::vector<Vertex> vertices;
  for (const Setting& item : is_one ? std::vector{setting} : setting.items()) {
    const auto add = [&](const std::string& name) {
      const std::optional<Vertex> vertex = vertex_named(*graph.names, name);
      if (!vertex) item.fail(graph.file_name + " has no vertex `" + name + "`");
      vertices.push_back(*vertex);
    };
    if (!item.is_range() || (item.is_scalar() && graph.names->find(item.text()))) {
      add(item.text());
      continue;
    }
    const Integers numbers = item.integers();
    for (std::size_t index = 0; index < numbers.size(); ++index) add(std::to_string(numbers[index]));
  }
  std::ranges::sort(vertices);
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  return vertices;
}

void read_ends(const Parameters& parameters, NamedGraph& graph) {
  const auto is_end = [&](Vertex vertex) { return graph.arrows->successors(vertex).empty(); };
  if (!parameters.has("ends")) {
    for (Vertex vertex = 0; vertex < graph.arrows->size(); ++vertex) {
      if (is_end(vertex)) graph.ends.push_back(vertex);
    }
    if (graph.ends.size() <= OneWayLabels::most_ends) return;
    graph.ends.clear();
    graph.asked_ends = "(none)";
    return;
  }
  const Setting ends = parameters["ends"];
  graph.ends = read_vertices(ends, graph);
  if (graph.ends.size() > OneWayLabels::most_ends) ends.fail("a sweep asks about at most 64 end points");
  for (const Vertex end : graph.ends) {
    if (!is_end(end))
      ends.fail("`" + std::string((*graph.names)[end]) + "` is no end point: an arrow leaves it");
  }
  graph.asked_ends = graph.end_list(~std::uint64_t{0});
}

void direct_edges(EdgeList& list, const Setting& file, const Setting& undirected) {
  if (undirected.choice({"refuse", "forward", "both"}) == 0 && !list.undirected.empty()) {
    const auto [from, to] = list.edges[list.undirected.front()];
    file.fail(
        list.name + " has edges without a direction, such as that between " + cited(list.vertices[from]) +
        " and " + cited(list.vertices[to]) +
        ". Make them arrows, or add `undirected: forward` to lead each from its first vertex to its second, "
        "or `undirected: both` for an arrow each way");
  }
  if (!undirected.is("both")) return;
  list.check_room(list.undirected.size(), file.place());
  for (const std::uint32_t edge : list.undirected)
    list.add_edge(list.edges[edge].from, list.edges[edge].to, Direction::backward);
}

NamedGraph named_graph(EdgeList list, const Setting& file, const Parameters& parameters) {
  direct_edges(list, file, parameters["undirected"]);
  NamedGraph graph{list.name, list.fingerprint()};
  try {
    graph.arrows = std::make_shared<const OneWayGraph>(
        list.vertices.size(), list.edges,
        static_cast<impartial::Cycles>(parameters["cycles"].choice({"refuse", "draw"})));
  } catch (const impartial::CycleError& error) {
    file.fail(graph.file_name + " has a cycle, so play may not end: " +
              cycle_text(list.vertices, error.cycle) + ". With `cycles: draw`, such play is a draw");
  }
  graph.names = std::make_shared<const VertexNames>(std::move(list.vertices));
  const Setting start = parameters["start"];
  if (start.is("all")) {
    graph.starts.resize(graph.arrows->size());
    std::iota(graph.starts.begin(), graph.starts.end(), 0);
  } else {
    graph.starts = read_vertices(start, graph);
  }
  read_ends(parameters, graph);
  return graph;
}

class OneWayStarts final : public PositionSweep {
 public:
  explicit OneWayStarts(const Parameters& parameters)
      : PositionSweep(one_way_columns(), read_convention(parameters)) {
    const Setting files = parameters["graph"];
    std::set<std::pair<std::string, std::string>> seen;
    for (const Setting& file : files.is_list() ? files.items() : std::vector{files}) {
      read_graph_file(file.file(), graph_options(parameters), [&](EdgeList list) {
        NamedGraph graph = named_graph(std::move(list), file, parameters);
        if (!seen.emplace(graph.file_name, graph.fingerprint).second) return;
        firsts_.push_back(firsts_.back() + graph.starts.size());
        graphs_.push_back(std::move(graph));
      });
    }
    parameters.count_jobs({firsts_.back()});
  }

  [[nodiscard]] std::size_t size() const override { return firsts_.back(); }
  [[nodiscard]] Row own_key(std::size_t job) const override {
    const auto [graph, start] = locate(job);
    return {graph.file_name, graph.fingerprint, graph.asked_ends, std::string((*graph.names)[start])};
  }
  [[nodiscard]] JobEstimate own_estimate(std::size_t job) const override {
    const NamedGraph& graph = locate(job).first;
    return {graph.fingerprint + graph.asked_ends, 1e-6 + 1e-8 * static_cast<double>(graph.arrows->arrows()) /
                                                             static_cast<double>(graph.starts.size())};
  }
  [[nodiscard]] std::unique_ptr<Workspace> open_workspace(std::size_t job,
                                                          MemoryPool& memory) const override {
    const NamedGraph& graph = locate(job).first;
    return workspace_with(std::make_shared<OneWayLabels>(graph.arrows, graph.ends, memory, convention()),
                          convention(), memory);
  }
  [[nodiscard]] positions::PositionPtr position(std::size_t job, JobContext& context) const override {
    const auto [graph, start] = locate(job);
    const auto& labels = solver_of<OneWayLabels>(context);
    labels->label(context.budget);
    return one_way_position(
        labels, [names = graph.names](Vertex vertex) { return listed_name((*names)[vertex]); }, start);
  }

  [[nodiscard]] bool may_never_end() const override {
    return std::ranges::any_of(graphs_, [](const NamedGraph& graph) { return graph.arrows->has_cycle(); });
  }

 private:
  [[nodiscard]] std::pair<const NamedGraph&, Vertex> locate(std::size_t job) const {
    const auto index = static_cast<std::size_t>(std::ranges::upper_bound(firsts_, job) - firsts_.begin() - 1);
    return {graphs_[index], graphs_[index].starts[job - firsts_[index]]};
  }

  void fill_extras(std::size_t job, const positions::Position& /*position*/, JobContext& context,
                   Row& values) const override {
    const auto [graph, start] = locate(job);
    const OneWayLabels::Endings endings = solver_of<OneWayLabels>(context)->endings(start);
    values.emplace_back(graph.end_list(endings.forced));
    values.emplace_back(graph.end_list(endings.possible));
  }

  std::vector<NamedGraph> graphs_;
  std::vector<std::size_t> firsts_{0};
};

}  // namespace

Game one_way_game() {
  return with_misere_play(
      {.name = "one-way",
       .summary = "Move a token along the arrows of a graph",
       .rules = "A move takes the token along one arrow, and whoever cannot move loses. The graph may have "
                "no cycle, unless play that neither player need end counts as a draw.",
       .keys = with_graph_keys(
           {{"graph", "", "A file with a directed graph, or a list of files"},
            {"cycles", "refuse", "refuse, or draw: play that neither player need end is a draw"},
            {"undirected", "refuse",
             "An edge without a direction: refuse, forward (as written), or both (an arrow each way)"},
            {"start", "all", "The token's vertex, a list of vertices, or all"},
            {"ends", "", "Up to 64 end points to report on. Without it: all, if they are so few"}}),
       .columns = one_way_columns().list(),
       .plan = [](const Parameters& parameters) -> std::unique_ptr<Sweep> {
         return std::make_unique<OneWayStarts>(parameters);
       }});
}

}  // namespace gamesweep::jobs
