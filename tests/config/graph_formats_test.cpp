#include <random>

#include "tests/config/graph_support.hpp"

namespace gamesweep::jobs {
namespace {

using testing::HasSubstr;

const char* const sample_gml = R"(Creator "x" graph [ directed 1 # remark
  edge [ source 0 target 1 graphics [ Line [ x 1 ] ] ]
  node [ id 0 label "a &amp; b" ] node [ id 1 label "caf&#233;" ] node [ id 2 label "c" ] ])";
const char* const sample_graphml = R"(<?xml version="1.0" encoding="ISO-8859-1"?>
<graphml><key id="v" for="node" attr.name="name"/><graph edgedefault="directed">
<node id="n0"><data key="v">a &amp; b</data></node><node id="n1"><data key="v">café</data></node>
<node id="n2"><data key="v">c</data></node><edge source="n0" target="n1"/></graph></graphml>)";

TEST(GraphFormats, GmlAndGraphmlNameVerticesByTheirLabels) {
  for (const char* text : {sample_gml, sample_graphml}) {
    EXPECT_EQ(edges_of(text), "a & b>café ");
    EXPECT_EQ(graph_of(text).vertices.find("c"), 2);
  }
  const std::string twice =
      R"(graph [ node [ id 4 label "x" ] node [ id 5 label "x" ] edge [ source 4 target 5 ] ])";
  EXPECT_EQ(edges_of(twice), "4-5 ");

  const std::string by_ids =
      R"(<graphml><graph edgedefault="directed"><edge source="a" target="b" directed="false"/></graph></graphml>)";
  EXPECT_EQ(edges_of(by_ids), "a-b ");
  const std::string crossed =
      "graph [ node [ id 0 label 1 ] node [ id 1 label 1 ] edge [ source 0 target 1 ] ]";
  EXPECT_THAT(graph_refusal(crossed), HasSubstr("`names: exact`"));
  EXPECT_EQ(edges_of(crossed, {.exact_names = true}), "0-1 ");
}

TEST(GraphFormats, GmlHasNamedEntitiesAndEdgesWithTheirOwnDirection) {
  EXPECT_EQ(edges_of(R"(graph [ node [ id 0 label "Z&uuml;rich" ] node [ id 1 label "&nbsp;&yuml;&x;" ]
                        edge [ source 0 target 1 directed 0 ] edge [ source 1 target 0 ] directed 1 ])"),
            "Zürich-\u00a0ÿ&x; \u00a0ÿ&x;>Zürich ");
  EXPECT_EQ(edges_of("graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 directed 1 ] ]"), "0>1 ");
}

TEST(GraphFormats, GraphmlMayHaveAPrefixAndNamesThatLookAlike) {
  EXPECT_EQ(
      edges_of(R"(<g:graphml xmlns:g="x"><g:graph edgedefault="directed"><g:node id="a"/><g:node id="A"/>
                        <y:edge/><g:edge source="a" target="A"/></g:graph></g:graphml>)"),
      "a>A ");
  EXPECT_THAT(
      graph_refusal(R"(<graphml><graph><node id="a"/><edge source="a" target="A"/></graph></graphml>)"),
      HasSubstr("two vertices"));
}

TEST(GraphFormats, DimacsNumbersEveryVertex) {
  const EdgeList arcs = graph_of("c x\np sp 5 2\na 2 1 7\nc y\na 2 3 1\n");
  EXPECT_EQ(arcs.vertices.size(), 5);
  EXPECT_EQ(arcs.edges, (std::vector<EdgeList::Edge>{{1, 0}, {1, 2}}));
  EXPECT_TRUE(arcs.undirected.empty());
  EXPECT_EQ(edges_of("p edge 2 1\nd 2 L2\nx SEED 7\nv 0.5 1\ne 1 2"), "1-2 ");
  EXPECT_EQ(edges_of("p sp 2 3\na 1 2", {.header = 1}), "1>2 ");
  EXPECT_EQ(edges_of("p tw 3 1\n1 3"), "1-3 ");
  EXPECT_EQ(edges_of("c p\np q\n"), "c>p p>q ");
}

// The three graphs are the worked examples of nauty's `formats.txt`.
TEST(GraphFormats, NautysFilesHoldManyGraphs) {
  EXPECT_EQ(edges_of("DQc"), "0-2 1-3 0-4 3-4 ");
  EXPECT_EQ(edges_of(">>sparse6<<:Fa@x^\n"), "0-1 0-2 1-2 5-6 ");
  // SageMath leaves out the `&`.
  EXPECT_EQ(edges_of("DI?AO?"), "0>2 0>4 3>1 3>4 ");
  EXPECT_EQ(edges_of("AO"), "0>1 ");
  EXPECT_EQ(edges_of("A_"), "0-1 ");
  EXPECT_EQ(edges_of("A_", {}, "loop.d6"), "0>0 ");
  EXPECT_EQ(edges_of("&DI?AO?"), "0>2 0>4 3>1 3>4 ");
  const std::vector<EdgeList> graphs = graphs_of("DQc\n&DI?AO?\n~??~" + std::string(326, '?'));
  ASSERT_EQ(graphs.size(), 3);
  EXPECT_EQ(graphs[0].name + graphs[2].name + graph_of("DQc\n").name, "input:1input:3input");

  EXPECT_EQ(graphs[2].vertices.size(), 63);
}

TEST(GraphFormats, DotFollowsItsGrammar) {
  EXPECT_EQ(edges_of("digraph { node [skew=-.5]; subgraph s {a} subgraph s {b} -> c }"), "a>c b>c ");
  EXPECT_EQ(edges_of("digraph { subgraph s {a} subgraph t { subgraph s {b} -> c } }"), "b>c ");
  EXPECT_EQ(edges_of("digraph { \"a\" + \"b\" -> \"c\\\nd\\\\\" -> -.5 [label=\"x\" + \"y\"] }"),
            "ab>cd\\\\ cd\\\\>-.5 ");
}

TEST(GraphFormats, DotsArrowsAreReadAsDrawn) {
  EXPECT_EQ(edges_of("digraph { a -> b -> c [dir=back]; c -> d [dir=both]; d -> e [dir=none]; e -> f }"),
            "b>a c>b c-d d-e e>f ");
  EXPECT_EQ(edges_of("graph { a -- b [dir=forward]; node [dir=back]; b -- c }"), "a>b b-c ");
  EXPECT_EQ(edges_of("digraph { a -> b; edge [dir=back]; b -> c; { c -> d; d -> e [dir=forward] } }"),
            "a>b c>b d>c d>e ");
  EXPECT_EQ(edges_of("digraph { subgraph s { edge [dir=back] } a -> b; subgraph s { c -> d } -> e }"),
            "a>b d>c c>e d>e ");
}

TEST(GraphFormats, FaultsAndOtherFormatsAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"*Vertices 2\n1 \"a\"\n2 \"b\"\n*Arcs\n1 2", "Pajek"},
      {"%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2", "Matrix Market"},
      {"<?xml version=\"1.0\"?>\n<gexf/>", "GEXF"},
      {"{\"nodes\": [], \"links\": []}", "JSON"},
      {"{1: [2, 3], 2: [3]}", "Python dictionary"},
      {"a 2\nb {}\nc {}\nb 0\nc 0", "multiline adjacency"},
      {"graph TD\n  A --> B", "Mermaid"},
      {"1 mill\n2 pond\n#\n1 2", "Trivial Graph Format"},
      {"# ed\nbob 2\nflo 2\n# bob\nflo 1", "LGL"},
      {"1 1 0\n0 1 1\n0 0 1", "adjacency matrix"},
      {"[[0, 1, 1], [0, 0, 1], [0, 0, 0]]", "adjacency matrix"},
      {"0 1 1\n0 0 1\n0 0 0", "adjacency matrix"},
      {",a,b,c\na,0,1,1\nb,0,0,1\nc,0,0,0", "adjacency matrix"},
      {"\x1f\x8b\x08", "gzip"},
      {"PK\x03\x04", "spreadsheet"},
      {"p cnf 2 1\n1 -2 0", "CNF"},
      {"p sp 3 3\na 1 2 1\n", "announces 3 edges, but there are 1"},
      {"p sp 3 1\na 0 2 1\n", "input:2: `0` is not a vertex"},
      {"graph [ node [ id 0 ] edge [ source 0 target 9 ] ]", "which no node has"},
      {"graph [ node [ id 0 ]\n", "closing `]`"},
      {"<graphml><graph>\n<node id=\"a\"></graph>", "input:2: not valid XML"},
      {"<graphml><graph><node id=\"a\"/></graph><graph/></graphml>", "second graph"},
      {"digraph { a } digraph { b }", "second graph"},
      {">>graph6<<DQc\nDQ", "input:2: `DQ` is not a graph"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(graph_refusal(text), HasSubstr(cause)) << text;
}

TEST(GraphFormats, DamagedFilesAreReadOrRefused) {
  const std::vector<std::string> samples{sample_gml,
                                         sample_graphml,
                                         "p sp 3 1\na 1 2 1\n",
                                         ":Fa@x^\nDQc\n",
                                         "a: b, c\nb: [c]\n",
                                         "from,to,w\n\"a\",b #1,2\n#7,b,\n",
                                         "[(1, 2), ('a', 3, {'w': 1})]",
                                         "a -> b -> c [x=1];\nc <- d\n",
                                         "a b {'w': 1}\n(0, 0) c 2\nd\n"};
  const std::string letters = " \n\t:-,[]{}()<>'\"#%~?\\.a1;|";
  std::mt19937 random(1992);
  std::size_t accepted = 0;

  for (std::size_t round = 0; round < 900; ++round) {
    std::string text = samples[round % samples.size()];
    for (std::size_t edits = 1 + random() % 3; edits > 0; --edits)
      text.replace(random() % text.size(), random() % 3, random() % 2, letters[random() % letters.size()]);
    const std::string refusal = graph_refusal(text);
    accepted += refusal == "accepted" ? 1 : 0;
    EXPECT_THAT(refusal, testing::AnyOf("accepted", HasSubstr("input:"))) << text;
  }

  EXPECT_GT(accepted, 150);
}

}  // namespace
}  // namespace gamesweep::jobs
