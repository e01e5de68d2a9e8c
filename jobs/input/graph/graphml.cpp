#include <expat.h>

#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/input/graph/readers.hpp"
#include "jobs/input/graph/spelling.hpp"
#include "jobs/text/names.hpp"

namespace gamesweep::jobs {
namespace {

// Expat lists names and values in turn. Empty if the element has no such attribute.
std::string_view attribute(const char** attributes, std::string_view name) {
  for (; *attributes != nullptr; attributes += 2) {
    if (name == attributes[0]) return attributes[1];
  }
  return "";
}

class GraphmlReader {
 public:
  // The text has been decoded already, whatever encoding it declares.
  explicit GraphmlReader(Place origin)
      : origin_(std::move(origin)), parser_(XML_ParserCreate("UTF-8"), &XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          guarded(self, [&](GraphmlReader& reader) { reader.open(reader.local_name(name), attributes); });
        },
        [](void* self, const char* name) {
          guarded(self, [&](GraphmlReader& reader) { reader.close(reader.local_name(name)); });
        });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
      guarded(self, [&](GraphmlReader& reader) {
        if (reader.in_name_) reader.name_.append(text, static_cast<std::size_t>(length));
      });
    });
  }

  void feed(std::string_view text, bool is_last) {
    constexpr std::size_t piece = std::size_t{1} << 20;
    do {
      const std::string_view part = text.substr(0, piece);
      text.remove_prefix(part.size());
      const XML_Status status = XML_Parse(parser_.get(), part.data(), static_cast<int>(part.size()),
                                          is_last && text.empty() ? 1 : 0);
      if (thrown_) std::rethrow_exception(thrown_);
      if (status != XML_STATUS_OK)
        fail(std::string("not valid XML: ") + XML_ErrorString(XML_GetErrorCode(parser_.get())));
    } while (!text.empty());
  }

  EdgeList finish(const GraphOptions& options) && {
    // Names that nodes declare are no slips.
    if (nodes_ < graph_.vertices.size()) settle_spellings(graph_, options, origin_);
    if (ids_only_count_ && names_.size() == graph_.vertices.size()) graph_.vertices = std::move(names_);
    return std::move(graph_);
  }

 private:
  // An exception must not pass through expat.
  template <typename Action>
  static void guarded(void* self, Action action) {
    GraphmlReader& reader = *static_cast<GraphmlReader*>(self);
    try {
      if (!reader.thrown_) action(reader);
    } catch (...) {
      reader.thrown_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] Place place() const { return {origin_.file, XML_GetCurrentLineNumber(parser_.get())}; }
  [[noreturn]] void fail(const std::string& cause) const { throw ConfigError(place(), cause); }

  // Without the prefix that the root has. Elements with other prefixes belong to other languages.
  std::string_view local_name(std::string_view element) {
    if (!prefix_) prefix_ = element.substr(0, element.find(':') + 1);
    return element.starts_with(*prefix_) ? element.substr(prefix_->size()) : element;
  }

  std::uint32_t vertex(const char** attributes, std::string_view key) {
    const std::string_view id = attribute(attributes, key);
    if (id.empty()) fail("the attribute " + cited(key) + " is missing");
    return graph_.vertices.add(id);
  }

  void open(std::string_view element, const char** attributes) {
    if (element == "edge") {
      const std::string_view directed = attribute(attributes, "directed");
      if (directed_.empty()) fail("an edge stands outside the graph");
      const bool is_arrow = directed.empty() ? directed_.back() : directed == "true" || directed == "1";
      graph_.check_room(1, origin_);
      const std::uint32_t from = vertex(attributes, "source");
      graph_.add_edge(from, vertex(attributes, "target"), is_arrow ? Direction::forward : Direction::none);
    } else if (element == "node") {
      ++nodes_;
      node_ = vertex(attributes, "id");
      ids_only_count_ = ids_only_count_ && graph_.vertices[node_] == 'n' + std::to_string(node_);
    } else if (element == "data") {
      in_name_ = ids_only_count_ && !name_key_.empty() && attribute(attributes, "key") == name_key_;
    } else if (element == "key" && attribute(attributes, "for") == "node" &&
               attribute(attributes, "attr.name") == "name") {
      name_key_ = attribute(attributes, "id");
    } else if (element == "graph") {
      if (directed_.empty() && std::exchange(has_graph_, true))
        fail("a second graph starts here: give each its own file");
      directed_.push_back(attribute(attributes, "edgedefault") == "directed");
    } else if (element == "hyperedge") {
      fail("a hyperedge is not read");
    }
  }

  void close(std::string_view element) {
    if (element == "graph") directed_.pop_back();
    if (element != "data" || !std::exchange(in_name_, false)) return;
    ids_only_count_ = !name_.empty() && names_.add(std::exchange(name_, "")) == node_;
  }

  Place origin_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  std::exception_ptr thrown_;
  EdgeList graph_;
  std::optional<std::string> prefix_;
  std::size_t nodes_ = 0;
  bool has_graph_ = false;
  std::vector<bool> directed_;  // For each open graph: a node may hold one.

  // igraph writes the ids n0, n1... and keeps the names as data.
  bool ids_only_count_ = true;
  std::string name_key_;
  std::uint32_t node_ = 0;
  bool in_name_ = false;
  std::string name_;
  VertexNames names_;
};

}  // namespace

EdgeList read_graphml(GraphSource& source) {
  GraphmlReader reader(source.origin);
  do {
    reader.feed(source.text, false);
  } while (source.rest.next(source.text));
  reader.feed("", true);
  return std::move(reader).finish(source.options);
}

}  // namespace gamesweep::jobs
