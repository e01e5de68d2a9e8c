#include "tests/config/graph_support.hpp"

namespace gamesweep::jobs {
namespace {

using testing::AllOf;
using testing::HasSubstr;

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
}

TEST(EdgeList, ReadsWhatProgramsAndPeopleWrite) {
  for (const char* form : {"a b 2.5\nb c -1e3\na c 7",
                           "a b\nb c 2\na c",
                           "a,b,1\nb,c,\na,c,2",
                           "a;b;1,5\nb;c;2,5\na;c;3",
                           "a b {'weight': 2, 'kind': 'x y'}\nb c {'weight': 2, 'kind': '}'}\na c {}",
                           "a,b,{'w': 1, 'v': 2}\nb,c,{}\na,c,{}",
                           "a --> b\nb ==> c\na \u2192 c",
                           "a->b->c\nc <- a",
                           "a -> b [label=x];\nb -> c;\na -> c;",
                           "a -> b 2.5\nb -> c : 1\na -> c 3",
                           "('a', 'b')\n('b', 'c')\n('a', 'c')",
                           "[a, b, 2],\n[b, c, 3],\n[a, c, 4],",
                           "[('a', 'b'), ('b', 'c', {'w': 1}),\n ('a', 'c')]",
                           "[\n  [\n    \"a\",\n    \"b\"\n  ],\n  [\"b\", \"c\"], [\"a\", \"c\"]\n]\n",
                           "\"V1\",\"V2\"\n\"a\",\"b\"\n\"b\",\"c\"\n\"a\",\"c\"",
                           "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n\"3\",\"a\",\"c\"",
                           "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"a\" \"c\"",
                           ",0,1\n0,a,b\n1,b,c\n2,a,c",
                           "from,to,note\na,b,\"two\nlines, \"\"x\"\"\"\nb,c,\na,c,# 1",
                           "a\nb\nc\na b\nb c\na c"}) {
    const Warned read = warned([&] { return edges_of(form); });
    EXPECT_EQ(read.result, "a>b b>c a>c ") << form;
    EXPECT_EQ(read.warnings, "") << form;
  }
  EXPECT_EQ(edges_of("Old Town,b,2\nb,New Town,3"), "Old Town>b b>New Town ");
  EXPECT_EQ(edges_of("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}"), "(0, 0)>(0, 1) (0, 1)>(1, 1) ");
  EXPECT_EQ(edges_of("[(0,0),(0,1)]\n[(0,1),(1,1)]"), "(0,0)>(0,1) (0,1)>(1,1) ");
  EXPECT_EQ(edges_of("(0,0)|(0,1)\n(0,1)|(1,1)"), "(0,0)>(0,1) (0,1)>(1,1) ");
  EXPECT_EQ(edges_of("\"Room: 1\" \"Room: 2\""), "Room: 1>Room: 2 ");
  EXPECT_EQ(edges_of("```csv\na,b\n```"), "a>b ");
  EXPECT_THAT(warned([] { return edges_of("a,b,1\nb,c,2\nTotal,,3"); }).warnings, HasSubstr("`Total`"));
  EXPECT_EQ(edges_of("{1,2} {1}\n{1} {}"), "{1,2}>{1} {1}>{} ");
  for (const char* form : {"a -- b", "a - b", "a <-> b", "{a, b}"})
    EXPECT_TRUE(graph_of(form).undirected) << form;
}

TEST(EdgeList, ReadsAdjacencyListsAndLoneVertices) {
  for (const char* form :
       {"a: b c\nb: c\nc:\nd:", "a: b, c\nb: c\nd", "a: [b, c]\nb: [c]\nd: []", "# x\na b c\nb c\nc\nd",
        "a,b,c\nb,c\nc\nd", "a b\na c\nb c\nd", "a,b\na,c\nb,c\nd,", "a,b,1\na,c,1\nb,c,1\nd,,"}) {
    EXPECT_EQ(edges_of(form), "a>b a>c b>c ") << form;
    EXPECT_EQ(graph_of(form).vertices.find("d"), 3) << form;
  }
  EXPECT_EQ(edges_of("Old Town: New Town\nNew Town: a, b"), "Old Town>New Town New Town>a New Town>b ");
  EXPECT_EQ(edges_of("(0, 0): [(0, 1), (1, 0)]\n(0, 1): []"), "(0, 0)>(0, 1) (0, 0)>(1, 0) ");
  EXPECT_EQ(edges_of("1 2 3\n2 3\n3"), "1>2 1>3 2>3 ");
  EXPECT_EQ(edges_of("a -> b, c\nb -> c", {GraphFormat::adjacency}), "a>b a>c b>c ");
}

TEST(EdgeList, AHashIsPartOfANameWhereNamesHaveSpaces) {
  const Warned read = warned([] {
    return edges_of(
        "# a remark, or two\n#7,berth #2 # why\nquay,#7\nberth #A,quay\nquay,berth #A\n\"#x\",quay");
  });
  EXPECT_EQ(read.result, "#7>berth #2 quay>#7 berth #A>quay quay>berth #A #x>quay ");
  EXPECT_EQ(read.warnings, "");
  EXPECT_EQ(edges_of("berth #1,berth #2"), "berth #1>berth #2 ");
  EXPECT_EQ(edges_of("a b #c,d\n#1 2\nb c"), "a>b b>c ");
}

TEST(EdgeList, KeepsOneReadingAndNamesTheOther) {
  struct Case {
    std::string text;
    std::string edges;
    std::string key;
    GraphOptions other;
    std::string other_edges;
  };
  const GraphOptions header{.header = true};
  const std::vector<Case> cases{
      {"0,1\n0,2\n2,3\n2,1", "0>1 0>2 2>3 2>1 ", "`header: true`", header, "0>2 2>3 2>1 "},
      {"4 3\n1 2\n2 3\n1 4", "4>3 1>2 2>3 1>4 ", "`header: true`", header, "1>2 2>3 1>4 "},
      {"3\n0 1\n1 2", "0>1 1>2 ", "`header: true`", header, "0>1 1>2 "},
      {"Von,Nach\na,b\nb,c", "Von>Nach a>b b>c ", "`header: true`", header, "a>b b>c "},
      {"u v\n1 2\n2 3", "1>2 2>3 ", "`header: false`", {.header = false}, "u>v 1>2 2>3 "},
      {"1 2 3\n2 3 4", "1>2 2>3 ", "`format: adjacency`", {GraphFormat::adjacency}, "1>2 1>3 2>3 2>4 "},
      {"a,b,road\nb,c,rail", "a>b b>c ", "`format: edges`", {GraphFormat::edges}, "a>b b>c "},
      {"a,b\nb,c\nNew Town", "a>b b>c New>Town ", "`format: csv`", {GraphFormat::csv}, "a>b b>c "},
      {"a,b\n#b,c\nb,d", "a>b b>d ", "`format: csv`", {GraphFormat::csv}, "a>b #b>c b>d "},
      {"1,2\n#2,3\n2,4", "1>2 2>4 ", "`format: csv`", {GraphFormat::csv}, "1>2 #2>3 2>4 "},
      {"a -> b, c\nb -> c", "a>b, c b>c ", "`format: adjacency`", {GraphFormat::adjacency}, "a>b a>c b>c "},
      {"a b\nb\nb c", "a>b b>c ", "`format: adjacency`", {GraphFormat::adjacency}, "a>b b>c "}};
  for (const Case& each : cases) {
    const Warned usual = warned([&] { return edges_of(each.text); });
    EXPECT_EQ(usual.result, each.edges) << each.text;
    EXPECT_THAT(usual.warnings, HasSubstr(each.key)) << each.text;
    const Warned settled = warned([&] { return edges_of(each.text, each.other); });
    EXPECT_EQ(settled.result, each.other_edges) << each.text;
    EXPECT_EQ(settled.warnings, "") << each.text;
  }
}

TEST(EdgeList, WarnsOfNamesThatLookAlike) {
  const std::vector<std::pair<std::string, std::string>> twins{{"Mill", "mill"},
                                                               {"\u00c9cole", "\u00e9cole"},
                                                               {"Old Town", "Old  Town"},
                                                               {"Old Town", "Old\u00a0Town"},
                                                               {"mill.", "mill"},
                                                               {"mill\u200b", "mill"},
                                                               {"007", "7"}};
  for (const auto& [one, other] : twins) {
    const Warned read =
        warned([text = std::string("x,").append(one).append("\n").append(other).append(",x")] {
          return edges_of(text);
        });
    EXPECT_THAT(read.warnings, AllOf(HasSubstr("differ only"), HasSubstr('`' + other + '`'))) << one;
  }
  EXPECT_EQ(warned([] { return edges_of("1_12 11_2\n11_2 -1\n-1 1\n1 V1\nV1 V2"); }).warnings, "");
  EXPECT_EQ(edges_of("x cafe\u0301\ncaf\u00e9 x"), "x>caf\u00e9 caf\u00e9>x ");
  EXPECT_EQ(edges_of("x cafe\u0301"), "x>cafe\u0301 ");
}

TEST(EdgeList, AQuotedFieldMayCrossTheEndOfABlock) {
  std::string text = "from,to,note\n";
  for (int i = 0; i < 20'000; ++i) text += "a,b,\"one\ntwo\nthree\nfour\nfive\nsix,seven\"\n";
  EXPECT_EQ(graph_of(text).edges.size(), 20'000);
  EXPECT_THAT(graph_refusal(text + ",b,c"), HasSubstr("input:120002:"));
}

TEST(EdgeList, RefusesWhatIsNoEdge) {
  EXPECT_THAT(graph_refusal("a b\n\nb c d\nb c"), HasSubstr("input:3: `b c d` is not an edge"));
  EXPECT_THAT(graph_refusal("a,b\n,New Town\nb,c"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("a b\nb #7\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("a,b\nPort, east,b\nb,c\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("4 3\n1 2 5\n2 3 5\n1 4 5"), HasSubstr("`header: true`"));
  EXPECT_THAT(graph_refusal("a-b\nb-c\n"), HasSubstr("no edges"));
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
  EXPECT_THAT(graph_refusal(text + "oops,a,b"), HasSubstr("input:100001:"));
}

}  // namespace
}  // namespace gamesweep::jobs
