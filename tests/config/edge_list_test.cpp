#include "jobs/input/graph/edge_list.hpp"

#include "tests/config/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

using testing::HasSubstr;

EdgeList graph_of(const std::string& text) { return read_edge_list(ScratchFolder().write("input", text)); }
std::string graph_refusal(const std::string& text) {
  return refusal_of([&] { return graph_of(text); });
}

std::string edges_of(const std::string& text) {
  const EdgeList graph = graph_of(text);
  std::string edges;
  for (const auto& [from, to] : graph.edges)
    edges.append(graph.vertices[from]).append(">").append(graph.vertices[to]).append(" ");
  return edges;
}

TEST(EdgeList, LayoutDoesNotMatter) {
  const std::string clean = "a b\nb c\na c\n";
  const std::string dot = R"(/* x */ strict digraph "G" {
    rankdir=LR; node [shape=box]
    a -> b:n -> "c" [label=<<b>]</b>>]; a -> {c}
  })";
  for (const std::string& form :
       std::vector<std::string>{"a,b\nb,c\na,c",
                                "a;b\r\nb;c\r\na;c\r\n",
                                "a\tb\rb\tc\ra\tc",
                                "  a   b \nb \t c\na -> c",
                                "a, b,\nb, c,\n,,\na, c,",
                                "a b\nb,c\na;c",
                                "\"a\",\"b\"\n\"b\",\"c\"\n\"a\",\"c\"",
                                "\xff\xfe" + as_utf16(clean, false),
                                "\xef\xbb\xbfSource,Target\na,b\nb,c\nSource,Target\na,c",
                                "from to\n" + clean,
                                "to,from\nb,a\nc,b\nc,a",
                                "id;from;to;weight\n0;a;b;1,5\n1;b;c;\n2;a;c;2",
                                "A one-way street map\n\n" + clean,
                                "My graph\n" + clean,
                                "Old town\n\n" + clean,
                                "Old town, 1992\nfrom,to\na,b\nb,c\na,c",
                                "sep=;\na;b\nb;c\na;c",
                                "Old town\na,b\nb,c\na,c",
                                "# remark\n% remark\n\na b # remark\n\n// remark\nb c\na c",
                                "a b {}\nb c {}\na c {}",
                                dot}) {
    EXPECT_EQ(edges_of(form), "a>b b>c a>c ") << form;
    EXPECT_EQ(graph_of(form).fingerprint(), graph_of(clean).fingerprint()) << form;
  }
  EXPECT_NE(graph_of("a b\nb c\nc a").fingerprint(), graph_of(clean).fingerprint());
  EXPECT_NE(graph_of("a b\nb d\na d").fingerprint(), graph_of(clean).fingerprint());
}

TEST(EdgeList, AFirstEdgeIsNotTakenForATitle) {
  EXPECT_EQ(edges_of("x y\na b\n"), "x>y a>b ");
  EXPECT_EQ(edges_of("start 1\n1 2\n"), "start>1 1>2 ");
  EXPECT_EQ(edges_of("8 9\n\n1 2\n2 3"), "8>9 1>2 2>3 ");
  EXPECT_EQ(edges_of("source target\nsource a\na target"), "source>target source>a a>target ");
  EXPECT_EQ(edges_of("node1,node2\nnode3,node4"), "node1>node2 node3>node4 ");
  EXPECT_EQ(edges_of("u v\n1 2\n"), "1>2 ");
  EXPECT_EQ(edges_of("Graph 1\n1 2\n"), "1>2 ");
}

TEST(EdgeList, NamesMayHoldOtherSeparators) {
  EXPECT_EQ(edges_of(R"("x"",""y""",end)"), R"(x","y">end )");
  EXPECT_EQ(edges_of("0,0 0,1\n0,1 1,1\n"), "0,0>0,1 0,1>1,1 ");
  EXPECT_EQ(edges_of("Old Town,New Town\nNew Town,\"Port, east\"\n"),
            "Old Town>New Town New Town>Port, east ");
  EXPECT_EQ(edges_of("caf\xe9 b\nb caf\u00e9"), "caf\u00e9>b b>caf\u00e9 ");
}

TEST(EdgeList, RefusesWhatIsNoEdge) {
  EXPECT_THAT(graph_refusal("a b\n\nb\nb c"), HasSubstr("input:3: `b` is not an edge"));
  EXPECT_THAT(graph_refusal("a,b\nNew Town,\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1 2 3\n2 3\n3 4"), HasSubstr("input:1:"));
  EXPECT_THAT(graph_refusal("a b c\nb c d"), HasSubstr("input:1:"));
  EXPECT_THAT(graph_refusal("a,b\n\"b,c\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1,2\n#REF!,3\n2,3"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1,2\n-,-\n2,3"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1,2.0\n2,3.0"), HasSubstr("two vertices"));
  EXPECT_THAT(graph_refusal("# nothing\n"), HasSubstr("no edges"));
  EXPECT_THAT(graph_refusal("from,to\n"), HasSubstr("no edges"));
  EXPECT_THAT(graph_refusal("digraph {\na -> b\nb -> ;\n}"), HasSubstr("input:3: expected a name"));
  EXPECT_THAT(graph_refusal("digraph {\na -> b\n"), HasSubstr("end of the file"));
  EXPECT_THAT(graph_refusal("digraph " + std::string(100'000, '{')), HasSubstr("too deeply"));
}

TEST(EdgeList, DotHasLoneVerticesAndUndirectedEdges) {
  const EdgeList graph = graph_of("graph { lone; {a b} -- subgraph s { c -- d } }");
  EXPECT_TRUE(graph.undirected);
  EXPECT_EQ(graph.vertices.find("lone"), 0);
  EXPECT_EQ(graph.edges.size(), 5);
  EXPECT_FALSE(graph_of("digraph { a -> b }").undirected);
}

TEST(EdgeList, ReadsFilesOfManyBlocks) {
  constexpr std::uint32_t count = 100'000;
  std::string text;
  for (std::uint32_t i = 0; i < count; ++i)
    text += "v" + std::to_string(i) + ",v" + std::to_string(i + 1) + "\r\n";
  const EdgeList graph = graph_of(text);
  ASSERT_EQ(graph.edges.size(), count);
  for (std::uint32_t i = 0; i < count; ++i) {
    ASSERT_EQ(graph.edges[i], (EdgeList::Edge{i, i + 1}));
    ASSERT_EQ(graph.vertices.find("v" + std::to_string(i)), i);
  }
  EXPECT_EQ(graph.vertices.find("w"), std::nullopt);
  EXPECT_THAT(graph_refusal(text + "oops"), HasSubstr("input:100001:"));
}

}  // namespace
}  // namespace gamesweep::jobs
