#include "jobs/input/graph/edge_lines.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "jobs/input/graph/layout_sample.hpp"
#include "jobs/input/graph/table_slips.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

class EdgeLineReader {
 public:
  EdgeLineReader(EdgeLayout layout, Place origin) : layout_(std::move(layout)), place_(std::move(origin)) {}

  // Returns the lines that need more text, since they end within quotes.
  std::string add_lines(std::string_view text, bool is_last) {
    while (!text.empty()) {
      const bool is_above = ++place_.line <= layout_.lines_above;
      if (!is_above && first_line_ != 0 && layout_.take_plain_edge(text, names_)) continue;
      const std::string_view from_here = text;
      bool cut_short = false;
      const std::string_view record = take_record(text, cut_short);
      if (cut_short && !is_last) {
        --place_.line;
        text = from_here;
        break;
      }
      if (!is_above) add_record(record);
      place_.line += static_cast<std::size_t>(std::ranges::count(record, '\n'));
    }
    number_names();
    return std::string(text);
  }

  // The items of `[(1, 2), (2, 3)]`, without the outer brackets.
  void add_items(std::string_view items) {
    constexpr std::size_t batch = 1 << 16;
    place_.line = 1;
    while (!items.empty()) {
      const std::size_t length = group_length(items);
      if (length == 0 && std::string_view(" \t\n,").find(items.front()) == std::string_view::npos)
        throw ConfigError(place_, "expected a pair in brackets, not " + cited(take_line(items)));
      const std::string_view item = items.substr(0, std::max<std::size_t>(length, 1));
      if (length > 0) add_vertices(item);
      place_.line += static_cast<std::size_t>(std::ranges::count(item, '\n'));
      items.remove_prefix(item.size());
      if (names_.size() >= batch) number_names();
    }
    number_names();
  }

  EdgeList finish(bool first_line_is_settled) && {
    const Place origin{place_.file};
    if (graph_.edges.empty()) {
      throw ConfigError(
          origin,
          "there are no edges in this file: write two names a line, such as `a b`, `a,b` or `a -> b`");
    }
    refuse_twin_numbers(graph_.vertices, origin);
    warn_of_total(graph_, origin);
    const std::string_view sign =
        first_line_is_settled ? "" : sign_of_header(graph_, first_names_, counts_columns_);
    if (!sign.empty()) {
      warn_at({origin.file, first_line_},
              "this line is read as a part of the graph, but it " + std::string(sign) +
                  ". Add `header: true` to pass over it, or `header: false` to keep it");
    }
    warn_of_half_edges();
    return std::move(graph_);
  }

 private:
  enum class Doubt : std::uint8_t { comment, words, line_end, remark };

  struct LoneVertex {
    std::size_t line;
    std::size_t name;  // Its place in `names_`, and after numbering its vertex.
  };

  // One example of each kind is enough.
  void doubt(Doubt kind, const std::string& text) {
    if (doubts_.insert(kind).second) warn_at(place_, text);
  }

  void add_record(std::string_view record) {
    const auto [line, doubtful] = layout_.comments.strip(record);
    if (doubtful) {
      doubt(Doubt::comment, "in " + cited(record) +
                                " the `#` is taken to start a comment. If it belongs to a name, add `format: "
                                "csv` or put the name in quotes; if not, put a space after it");
    }
    if (!line.empty() && line != layout_.header)
      add_vertices(line);  // Files that were joined repeat the header.
  }

  void add_vertices(std::string_view line) {
    const EdgeLayout::Reading reading = layout_.read(line, record_);
    Fields& fields = record_.fields;
    if (reading == EdgeLayout::Reading::no_edge ||
        (layout_.separator == Separator::blank && line.find(" #") != std::string_view::npos &&
         line.find('"') == std::string_view::npos))
      fail_line(line);
    if (reading == EdgeLayout::Reading::pair_of_words)
      doubt(Doubt::words, cited(line) +
                              " is read as an edge between its two words. If it is one name, add `format: "
                              "csv` or put it in quotes");
    for (std::string_view& field : fields) {
      if (field.find('\n') != std::string_view::npos)
        doubt(Doubt::line_end, "the name " + cited(field) + " goes on over a line end: is a quote missing?");
      field = with_single_quotes(field);
    }
    if (first_line_ == 0) {
      first_line_ = place_.line;
      counts_columns_ = counts_from_zero(line, layout_.separator);
      first_names_.assign(fields.begin(), fields.end());
    }
    if (fields.size() == 1) return add_lone_vertex(line, fields.front());
    has_edges_ = true;
    for (std::size_t next = 1; next < fields.size(); ++next) {
      const Direction direction = record_.directions[next - 1];
      const std::string_view before = fields[reading == EdgeLayout::Reading::fan ? 0 : next - 1];
      graph_.undirected |= direction == Direction::none;
      names_.push_back(direction == Direction::backward ? fields[next] : before);
      names_.push_back(direction == Direction::backward ? before : fields[next]);
    }
  }

  [[noreturn]] void fail_line(std::string_view line) const {
    if (layout_.shape == EdgeLayout::Shape::headed || layout_.shape == EdgeLayout::Shape::adjacency)
      throw ConfigError(
          place_,
          cited(line) + " is not a vertex with its neighbours, such as `a: b c`. Start a remark with `# `");
    throw ConfigError(place_, cited(line) +
                                  " is not an edge: write two names a line, such as `a b`, and put a name "
                                  "with a space or `#` in quotes. Start a remark with "
                                  "`# `. With more columns, head two of them `from` and `to`, or add "
                                  "`format: edges` (the first two), "
                                  "`format: adjacency` or `header: true`");
  }

  void add_lone_vertex(std::string_view line, std::string_view name) {
    const bool is_list =
        layout_.shape == EdgeLayout::Shape::headed || layout_.shape == EdgeLayout::Shape::adjacency;
    const bool stands_out = layout_.comments.numbered
                                ? !is_numeral(name)
                                : name == line && group_length(name) == 0 &&
                                      name.find_first_of(" \t,;|") != std::string_view::npos;
    if (stands_out && !layout_.comments.is_csv && layout_.shape != EdgeLayout::Shape::headed)
      doubt(Doubt::remark,
            cited(line) + " is read as a vertex without edges. If it is a remark, start it with `# `");
    // Vertices that are listed above the edges are not halves of edges.
    lone_.push_back({has_edges_ && !is_list ? place_.line : 0, names_.size()});
    names_.insert(names_.end(), 2, name);
  }

  // Spreadsheets double a quote within a name.
  std::string_view with_single_quotes(std::string_view field) {
    if (field.find("\"\"") == std::string_view::npos) return field;
    std::string& name = rewritten_.emplace_back(field);
    for (std::size_t at = 0; (at = name.find("\"\"", at)) != std::string::npos; ++at) name.erase(at, 1);
    return name;
  }

  // Many names at once, since that is much faster.
  void number_names() {
    numbers_.clear();
    graph_.vertices.add_all(names_, numbers_);
    graph_.check_room(numbers_.size() / 2 - lone_.size(), place_);
    auto lone = lone_.begin();
    for (std::size_t name = 0; name < numbers_.size(); name += 2) {
      if (lone == lone_.end() || lone->name != name) {
        graph_.edges.push_back({numbers_[name], numbers_[name + 1]});
      } else if (const std::size_t line = (lone++)->line; line != 0) {
        among_edges_.push_back({line, numbers_[name]});
      }
    }
    names_.clear();
    lone_.clear();
    rewritten_.clear();
  }

  void warn_of_half_edges() const {
    if (among_edges_.empty()) return;
    std::vector<bool> has_edge(graph_.vertices.size());
    for (const auto& [from, to] : graph_.edges) has_edge[from] = has_edge[to] = true;
    const auto half =
        std::ranges::find_if(among_edges_, [&](const LoneVertex& lone) { return has_edge[lone.name]; });
    if (half == among_edges_.end()) return;
    warn_at({place_.file, half->line}, cited(graph_.vertices[half->name]) +
                                           " stands alone here, but has edges elsewhere. If no second name "
                                           "is missing, remove the line or add `format: adjacency`");
  }

  EdgeLayout layout_;
  Place place_;
  EdgeList graph_;
  Record record_;
  Fields names_;                       // Two for each edge or lone vertex that is not numbered yet.
  std::deque<std::string> rewritten_;  // Those of `names_` that are not in the text as they are.
  std::vector<LoneVertex> lone_;
  std::vector<LoneVertex> among_edges_;
  std::vector<std::uint32_t> numbers_;
  std::size_t first_line_ = 0;
  std::vector<std::string> first_names_;
  bool counts_columns_ = false;  // The first line does.
  bool has_edges_ = false;
  std::set<Doubt> doubts_;
};

// `[(1, 2), (2, 3)]` on one line or many, but not a line `[(0, 0), (0, 1)]` among others.
bool is_list_of_pairs(std::string_view opening) {
  const std::string_view text = trimmed(opening);
  if (text.size() < 2 || (text.front() != '[' && text.front() != '{') ||
      group_length(trimmed(text.substr(1))) == 0)
    return false;
  const std::size_t length = group_length(text);
  return length == 0 || length == text.size();
}

EdgeList read_list_of_pairs(std::string_view text, const Place& origin) {
  const std::optional<std::string_view> items = inside_brackets(text);
  if (!items) throw ConfigError(origin, "the list of pairs has no closing bracket, or something follows it");
  EdgeLineReader reader(
      {.separator = Separator::comma, .shape = EdgeLayout::Shape::weighted, .bracketed = true}, origin);
  const std::size_t first = text.find_first_of("[{") + 1;
  reader.add_items(text.substr(first, text.find_last_of("]}") - first));
  return std::move(reader).finish(true);
}

}  // namespace

EdgeList read_edge_lines(std::string opening, TextReader& rest, const GraphOptions& options,
                         const Place& origin) {
  if (is_list_of_pairs(opening)) {
    rest.append_rest(opening);
    return read_list_of_pairs(opening, origin);
  }
  std::string block;
  bool has_more = rest.next(block);
  EdgeLayout layout = find_edge_layout(opening, !has_more, options, origin);
  const bool is_settled = options.header.has_value() || !layout.header.empty() ||
                          layout.shape == EdgeLayout::Shape::headed ||
                          layout.shape == EdgeLayout::Shape::adjacency;
  EdgeLineReader reader(std::move(layout), origin);
  for (std::string text = std::move(opening);; has_more = rest.next(block)) {
    text = reader.add_lines(text, !has_more);
    if (!has_more) return std::move(reader).finish(is_settled);
    text += block;
  }
}

}  // namespace gamesweep::jobs
