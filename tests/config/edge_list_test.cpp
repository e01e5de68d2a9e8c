#include "jobs/text/names.hpp"
#include "tests/config/graph_support.hpp"

namespace gamesweep::jobs {
namespace {

using testing::HasSubstr;

TEST(EdgeList, LayoutDoesNotMatter) {
  const std::string clean = "a b\nb c\na c\n";
  const std::string dot = R"(/* x */ strict digraph "G" {
    rankdir=LR; node [shape=box]
    a -> b:n -> "c" [label=<<b>]</b>>]; a -> {c}
  })";
  for (const std::string& form : std::vector<std::string>{
           "a,b\nb,c\na,c", "a;b\r\nb;c\r\na;c\r\n", "a\tb\rb\tc\ra\tc", "  a   b \nb \t c\na c",
           "a\t\tb\nb\tc\na\tc", ",a,b\n,b,c\n,a,c", "a, b,\nb, c,\n,,\na, c,",

           "\"a\",\"b\"\n\"b\",\"c\"\n\"a\",\"c\"", "\xff\xfe" + as_utf16(clean, false),
           "\xef\xbb\xbfSource,Target\na,b\nb,c\nSource,Target\na,c", "from to\n" + clean,
           "to,from\nb,a\nc,b\nc,a", "id;from;to;weight\n0;a;b;1,5\n1;b;c;\n2;a;c;2",
           "Old town\n\nfrom,to\na,b\nb,c\na,c", "| from | to |\n|---|---|\n| a | b |\n| b | c |\n| a | c |",
           "sep=;\na;b\nb;c\na;c",

           "# remark\n% remark\n\na b # remark\n\n// remark\nb c\na c", "a b {}\nb c {}\na c {}", dot}) {
    EXPECT_EQ(edges_of(form), "a>b b>c a>c ") << form;
    EXPECT_EQ(graph_of(form).fingerprint(), graph_of(clean).fingerprint()) << form;
  }
  EXPECT_NE(graph_of("a b\nb c\nc a").fingerprint(), graph_of(clean).fingerprint());
  EXPECT_NE(graph_of("a b\nb d\na d").fingerprint(), graph_of(clean).fingerprint());
}

TEST(EdgeList, AFirstEdgeIsNotTakenForAHeader) {
  EXPECT_EQ(edges_of("a b\nc d\n"), "a>b c>d ");
  EXPECT_EQ(edges_of("start 1\n1 2\n"), "start>1 1>2 ");
  EXPECT_EQ(edges_of("8 9\n\n1 2\n2 3"), "8>9 1>2 2>3 ");
  EXPECT_EQ(edges_of("0 1\n1 2\n2 3"), "0>1 1>2 2>3 ");
  EXPECT_EQ(edges_of("1,2\n2,3\n3,4"), "1>2 2>3 3>4 ");
  EXPECT_EQ(edges_of("u,v\nv,x"), "u>v v>x ");
  EXPECT_EQ(edges_of("u v\nw x"), "u>v w>x ");
  EXPECT_EQ(edges_of("node1,node2\nnode3,node4"), "node1>node2 node3>node4 ");
}

TEST(EdgeList, AHeaderNamesTheColumnsOfTheEnds) {
  for (const char* form :
       {"u,v\nquay,berth", "Start;End\nquay;berth", "from_city,to_city\nquay,berth",
        "#target,source\nberth,quay", "Target ID,kind,Source ID\nberth,x,quay",
        "source_type,source,target_type,target\nstreet,quay,dock,berth",
        "source_id,target_id,source,target\n1,2,quay,berth", "data_source,from,to\nmap,quay,berth",
        "source,from,to\nmap,quay,berth", "from,distance_to_next,to\nquay,3,berth",
        "start,end,source,target\n1,2,quay,berth", ",Von,Nach\n0,quay,berth"})
    EXPECT_EQ(edges_of(form), "quay>berth ") << form;
  EXPECT_EQ(edges_of("source,target,weight\nsource,a,3"), "source>a ");
  EXPECT_EQ(edges_of("id,Von,Nach\n1,a,b", {.edge_columns = {{"Nach", "Von"}}}), "b>a ");
  EXPECT_EQ(edges_of("a pp b", {.edge_columns = {{"1", "3"}}}), "a>b ");
  EXPECT_THAT(edges_of("x,y\na,b", {.edge_columns = {{"x", "z"}}}), HasSubstr("no such column"));
}

TEST(EdgeList, EachEdgeKeepsItsOwnDirection) {
  EXPECT_EQ(edges_of("Source,Target,Type,Id\na,b,Directed,0\nb,c,Undirected,1\nc,d,,2"), "a>b b-c c>d ");
  EXPECT_EQ(edges_of("from,to,directed\na,b,TRUE\nb,c,FALSE"), "a>b b-c ");
  EXPECT_EQ(edges_of("from,to,directed,type\na,b,1,0\nb,c,0,0\nc,d,F,0"), "a>b b-c c-d ");
  EXPECT_EQ(edges_of("a -> b\nlone\nb -- c\nc <-> d <- e"), "a>b b-c c-d e>d ");
  for (const char* form : {"a - b", "{a, b}"}) EXPECT_EQ(edges_of(form), "a-b ") << form;
}

TEST(EdgeList, ALineMayHoldSeveralDrawnEdges) {
  for (const char* form : {"a -> b; c -> d", "a -> b, c -> d", "a->b,c->d;", "{a -> b, c -> d}"})
    EXPECT_EQ(edges_of(form), "a>b c>d ") << form;
  EXPECT_EQ(edges_of("a - b, c - d"), "a-b c-d ");
  EXPECT_EQ(edges_of("0,0 -> 0,1 -> 1,1"), "0,0>0,1 0,1>1,1 ");
  EXPECT_EQ(edges_of("mill -> Old Town\nRoom 1 -> Room 2"), "mill>Old Town Room 1>Room 2 ");
}

TEST(EdgeList, NamesMayHoldOtherSeparators) {
  EXPECT_EQ(edges_of(R"("x"",""y""",end)"), R"(x","y">end )");
  EXPECT_EQ(edges_of("1;1,2\n2;1,2\n1,2;1,2,3"), "1>1,2 2>1,2 1,2>1,2,3 ");
  EXPECT_EQ(edges_of("host:1,host:2"), "host:1>host:2 ");
  EXPECT_EQ(edges_of("[((0, 0), (0, 1))]"), "(0, 0)>(0, 1) ");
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
    EXPECT_EQ(edges_of(form), "a>b b>c a>c ") << form;
  }
  EXPECT_EQ(edges_of("Old Town,b,2\nb,New Town,3"), "Old Town>b b>New Town ");
  EXPECT_EQ(edges_of("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}"), "(0, 0)>(0, 1) (0, 1)>(1, 1) ");
  EXPECT_EQ(edges_of("[(0,0),(0,1)]\n[(0,1),(1,1)]"), "(0,0)>(0,1) (0,1)>(1,1) ");
  EXPECT_EQ(edges_of("(0,0)|(0,1)\n(0,1)|(1,1)"), "(0,0)>(0,1) (0,1)>(1,1) ");
  EXPECT_EQ(edges_of("\"Room: 1\" \"Room: 2\""), "Room: 1>Room: 2 ");
  EXPECT_EQ(edges_of("```csv\na,b\n```"), "a>b ");
  EXPECT_EQ(edges_of("1 2 3\n1 3 2"), "1>2 1>3 ");
  EXPECT_EQ(edges_of("1 2 3\n2 3 0.5"), "1>2 2>3 ");
  EXPECT_EQ(edges_of("{1,2} {1}\n{1} {}"), "{1,2}>{1} {1}>{} ");
}

TEST(EdgeList, ReadsAdjacencyListsAndLoneVertices) {
  for (const char* form : {"a: b c\nb: c\nc:\nd:", "a:b,c\nb:c\nd", "a: b, c\nb: c\nd",
                           "a: [b, c]\nb: [c]\nd: []", "# x\na b c\nb c\nc\nd", "a,b,c\nb,c\nc\nd",
                           "a b\na c\nb c\nd", "a,b\na,c\nb,c\nd,", "a,b,1\na,c,1\nb,c,1\nd,,"}) {
    EXPECT_EQ(edges_of(form), "a>b a>c b>c ") << form;
    EXPECT_EQ(graph_of(form).vertices.find("d"), 3) << form;
  }
  EXPECT_EQ(edges_of("Old Town: New Town\nNew Town: a, b"), "Old Town>New Town New Town>a New Town>b ");
  EXPECT_EQ(edges_of("(0, 0): [(0, 1), (1, 0)]\n(0, 1): []"), "(0, 0)>(0, 1) (0, 0)>(1, 0) ");
  EXPECT_EQ(edges_of("1 2 3\n2 3\n3"), "1>2 1>3 2>3 ");
  EXPECT_EQ(edges_of("a -> b, c\nb -> c", {GraphFormat::adjacency}), "a>b a>c b>c ");
}

TEST(EdgeList, AHashIsPartOfANameWhereNamesHaveSpaces) {
  EXPECT_EQ(
      edges_of("# a remark, or two\n#7,berth #2 # why\nquay,#7\nberth #A,quay\nquay,berth #A\n\"#x\",quay"),
      "#7>berth #2 quay>#7 berth #A>quay quay>berth #A #x>quay ");
  EXPECT_EQ(edges_of("berth #1,berth #2"), "berth #1>berth #2 ");
  EXPECT_EQ(edges_of("a,b # why", {.exact_names = true}), "a>b ");
  EXPECT_EQ(edges_of("a b #c,d\n#1 2\nb c"), "a>b b>c ");
}

// A key as a refusal names it, and what it stands for.
struct Advice {
  std::string key;
  GraphOptions options;
};

TEST(EdgeList, TwoReadingsAreRefusedUntilAKeySettlesThem) {
  const Advice header{"`header: true`", {.header = 1}};
  const Advice no_header{"`header: false`", {.header = 0}};
  const Advice edges{"`format: edges`", {GraphFormat::edges}};
  const Advice csv{"`format: csv`", {GraphFormat::csv}};
  const Advice adjacency{"`format: adjacency`", {GraphFormat::adjacency}};
  const Advice exact{"`names: exact`", {.exact_names = true}};
  const Advice exact_csv{"`format: csv` and `names: exact`",
                         {.format = GraphFormat::csv, .exact_names = true}};
  const Advice blank{"`separator: blank`", {.separator = Separator::blank}};
  const Advice comma{"`separator: comma`", {.separator = Separator::comma}};
  const Advice semicolon{"`separator: semicolon`", {.separator = Separator::semicolon}};
  const Advice outer_columns{"`edge_columns: [1, 3]`", {.edge_columns = {{"1", "3"}}}};
  const Advice columns{"`edge_columns`", {.edge_columns = {{"3", "4"}}}};
  const std::vector<std::pair<std::string, std::vector<std::pair<Advice, std::string>>>> cases{
      {"0,1\n0,2\n2,1", {{header, "0>2 2>1 "}, {no_header, "0>1 0>2 2>1 "}}},
      {"4 3\n1 2\n2 3\n1 4", {{header, "1>2 2>3 1>4 "}, {no_header, "4>3 1>2 2>3 1>4 "}}},
      {"3 2\n1 2 5\n2 3 0.5", {{header, "1>2 2>3 "}}},
      {"3\n0 1\n1 2", {{header, "0>1 1>2 "}, {no_header, "0>1 1>2 "}}},
      {"Von,Nach\na,b", {{header, "a>b "}, {no_header, "Von>Nach a>b "}}},
      {"Graph 1\n1 2", {{header, "1>2 "}, {no_header, "Graph>1 1>2 "}}},
      {"A map of lanes\na b", {{header, "a>b "}}},
      {"Old town, 1992\nto,from\na,b", {{header, "b>a "}}},
      {"Start;End\nStart;a", {{header, "Start>a "}, {no_header, "Start>End Start>a "}}},
      {"1 2 3\n2 3 4", {{edges, "1>2 2>3 "}, {adjacency, "1>2 1>3 2>3 2>4 "}}},
      {"0,0 0,1 1,0\n0,1 1,0 1,1",
       {{edges, "0,0>0,1 0,1>1,0 "}, {adjacency, "0,0>0,1 0,0>1,0 0,1>1,0 0,1>1,1 "}}},
      {"(1, 2), (2, 3)", {{comma, "(1, 2)>(2, 3) "}}},
      {"(1, 2), (2, 3),\n(3, 4), (1, 4)", {{comma, "(1, 2)>(2, 3) (3, 4)>(1, 4) "}}},
      {"1,2;2,3", {{semicolon, "1,2>2,3 "}}},
      {"1,2 2,3", {{blank, "1,2>2,3 "}}},
      {"mill-pond, pond-gate", {{comma, "mill-pond>pond-gate "}}},
      {"a:b,c", {{adjacency, "a>b a>c "}, {edges, "a:b>c "}}},
      {"a:b c\nd:c e", {{adjacency, "a>b a>c d>c d>e "}}},
      {"1 to 2\n1 > 3", {{outer_columns, "1>2 1>3 "}, {edges, "1>to 1>> "}}},
      {"from,to,direction\na,b,reverse", {{edges, "a>b "}}},
      {"from,to,direction\na,b,in", {{edges, "a>b "}}},
      {"from,to,oneway\na,b,-1", {{edges, "a>b "}}},
      {"a,b\nb,c\nc,,2", {{exact, "a>b b>c "}}},
      {"a,b,x", {{edges, "a>b "}, {adjacency, "a>b a>x "}}},
      {"a: b 3\nb: c 4 d 5", {{edges, "a>b b>c b>d "}, {adjacency, "a>b a>3 b>c b>4 b>d b>5 "}}},
      {"a: b(3), c(4)", {{edges, "a>b a>c "}, {exact, "a>b(3) a>c(4) "}}},
      {"a -> b, c", {{adjacency, "a>b a>c "}, {exact, "a>b, c "}}},
      {"a -> [b, c]", {{adjacency, "a>b a>c "}}},
      {"mill -> pond gate\npond -> gate", {{adjacency, "mill>pond mill>gate pond>gate "}}},
      {"1 -> 2 3", {{edges, "1>2 "}, {adjacency, "1>2 1>3 "}, {exact, "1>2 3 "}}},
      {"1,2\n#3,1", {{edges, "1>2 "}, {csv, "1>2 #3>1 "}}},
      {"a,b #c", {{exact, "a>b #c "}}},
      {"a,b\nLot # 5,a", {{exact_csv, "a>b Lot # 5>a "}, {edges, "a>b "}}},
      {"a b 2,5", {{blank, "a>b "}, {comma, "a b 2>5 "}}},
      {"from,to,source,target\na,b,c,d", {{columns, "c>d "}}},
      {"from,to\na,b\nb,\na,c", {{exact, "a>b a>c "}}},
      {"from,to\nb,\na,b", {{exact, "a>b "}}},
      {"from,to,w\na,b,1\nc,,2", {{exact, "a>b "}}},
      {"a,b\nb,c\nNew Town", {{exact, "a>b b>c "}}},
      {"1 2\n2 3\nEND", {{exact, "1>2 2>3 "}}},
      {"1 2, 2 3", {{comma, "1 2>2 3 "}}},
      {"a -> b [dir=back]", {{edges, "a>b "}}},
      {"1. a -> b", {{exact, "1. a>b "}}},
      {"- a -> b", {{exact, "- a>b "}}},
      {"from,to\na,b; c\nb,c", {{exact, "a>b; c b>c "}}},
      {"a,b\nb,NA", {{exact, "a>b b>NA "}}},
      {"a,b\nb,c\nTotal,2", {{exact, "a>b b>c Total>2 "}}}};
  for (const auto& [text, readings] : cases) {
    for (const auto& [advice, expected] : readings) {
      EXPECT_THAT(graph_refusal(text), HasSubstr(advice.key)) << text;
      EXPECT_EQ(edges_of(text, advice.options), expected) << text;
    }
  }
  EXPECT_THAT(edges_of("1,2;2,3;3,4", edges.options), HasSubstr("several edges"));
  EXPECT_EQ(edges_of("Lanes\nof the farm\na b", {.header = 2}), "a>b ");
}

TEST(EdgeList, AnExtensionSettlesWhatItNames) {
  EXPECT_EQ(edges_of("1 2 3", {}, "g.edgelist"), "1>2 ");
  EXPECT_EQ(edges_of("1 2 3", {}, "g.adjlist"), "1>2 1>3 ");
  EXPECT_EQ(edges_of("a:b,c", {}, "g.csv"), "a:b>c ");
  EXPECT_EQ(edges_of("a b 2,5", {}, "g.csv"), "a b 2>5 ");
}

TEST(EdgeList, RefusesNamesThatLookAlike) {
  const std::vector<std::pair<std::string, std::string>> twins{{"Mill", "mill"},
                                                               {"\u00c9cole", "\u00e9cole"},
                                                               {"Old Town", "Old  Town"},
                                                               {"Old Town", "Old\u00a0Town"},
                                                               {"mill.", "mill"},
                                                               {"mill\u200b", "mill"},
                                                               {"007", "7"},
                                                               {"12", "12.0"}};
  for (const auto& [one, other] : twins) {
    const std::string text = std::string("x,").append(one).append("\n").append(other).append(",x");
    EXPECT_THAT(graph_refusal(text), HasSubstr(cited(other) + " may be two vertices")) << one;
    EXPECT_EQ(graph_of(text, {.exact_names = true}).vertices.size(), 3) << one;
  }
  EXPECT_EQ(graph_refusal("1_12 11_2\n11_2 -1\n-1 1\n1 *1\na a'\n_TF TF_\n.TF TF."), "accepted");
  EXPECT_EQ(edges_of("x cafe\u0301\ncaf\u00e9 x"), "x>caf\u00e9 caf\u00e9>x ");
  EXPECT_EQ(edges_of("x cafe\u0301"), "x>cafe\u0301 ");
  EXPECT_EQ(edges_of("\"a\u00a0b\" c"), "a\u00a0b>c ");
}

TEST(EdgeList, AQuotedFieldMayCrossTheEndOfABlock) {
  std::string text = "from,to,note\n";
  for (int i = 0; i < 20'000; ++i) text += "a,b,\"one\ntwo\nthree\nfour\nfive\nsix,seven\"\n";
  EXPECT_EQ(graph_of(text).edges.size(), 20'000);
  EXPECT_THAT(graph_refusal(text + ",b,c"), HasSubstr("input:120002:"));
}

TEST(EdgeList, RefusesWhatIsNoEdge) {
  EXPECT_THAT(graph_refusal("a b\n\nb c d\nb c"), HasSubstr("input:3: `b c d` may be an edge"));
  EXPECT_THAT(graph_refusal("a b\nb,c\nc d"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1 2\n2 -> 3\n3 4"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("from,to\na,b,c"), HasSubstr("more fields than the header"));
  EXPECT_THAT(graph_refusal("a,b\n,New Town\nb,c"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("a b\nb #7\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("a,b\nPort, east,b\nb,c\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("4 3\n1 2 5\n2 3 5\n1 4 5"), HasSubstr("`header: true`"));
  EXPECT_THAT(graph_refusal("a-b\nb-c\n"), HasSubstr("no edges"));
  EXPECT_THAT(graph_refusal("1 2 3\n2 3\n3 4"), HasSubstr("input:1:"));
  EXPECT_THAT(graph_refusal("a b c\nb c d"), HasSubstr("input:1:"));
  EXPECT_THAT(graph_refusal("a,b\n\"b,c\n"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1,2\n#REF!,3\n2,3"), HasSubstr("input:2:"));
  EXPECT_THAT(graph_refusal("1,2\n-,-\n2,3"), HasSubstr("missing"));
  EXPECT_THAT(graph_refusal("1,2.0\n2,3.0"), HasSubstr("two vertices"));
  EXPECT_THAT(graph_refusal("# nothing\n"), HasSubstr("no edges"));
  EXPECT_THAT(graph_refusal("from,to\n"), HasSubstr("no edges"));
  EXPECT_THAT(graph_refusal("digraph {\na -> b\nb -> ;\n}"), HasSubstr("input:3: expected a name"));
  EXPECT_THAT(graph_refusal("digraph {\na -> b\n"), HasSubstr("end of the file"));
  EXPECT_THAT(graph_refusal("digraph " + std::string(100'000, '{')), HasSubstr("too deeply"));
}

TEST(EdgeList, DotHasLoneVerticesAndUndirectedEdges) {
  const EdgeList graph = graph_of("graph { lone; {a b} -- subgraph s { c -- d } }");
  EXPECT_EQ(graph.undirected.size(), 5);
  EXPECT_EQ(graph.vertices.find("lone"), 0);
  EXPECT_EQ(graph.edges.size(), 5);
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
