#include "jobs/report/table_writer.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "jobs/text/escape.hpp"

namespace gamesweep::jobs {
namespace {

std::string written(TableFormat format) {
  Table table({{.name = "name", .type = ColumnType::text},
               {.name = "best_n", .type = ColumnType::integer},
               {.name = "time", .type = ColumnType::real, .role = ColumnRole::statistic}});
  table.append({"3,3", std::int64_t{-12}, 0.5});
  table.append({"é|x", Value{}, 12.25});
  std::ostringstream out;
  write_table(out, table, format);
  return out.str();
}

TEST(TableWriter, AlignsTextByCharacters) {
  EXPECT_EQ(written(TableFormat::text),
            "name  best_n    time\n"
            "3,3      -12   0.500\n"
            "é|x           12.250\n");
}

TEST(TableWriter, KeepsNegativeNumbersAndEmptyEntriesInCsv) {
  EXPECT_EQ(written(TableFormat::csv), "name,best_n,time\n\"3,3\",-12,0.5\né|x,,12.25\n");
}

TEST(TableWriter, WritesEmptyEntriesAsNullInJson) {
  EXPECT_EQ(written(TableFormat::json), R"([
  {"name": "3,3", "best_n": -12, "time": 0.5},
  {"name": "é|x", "best_n": null, "time": 12.25}
]
)");
}

TEST(TableWriter, KeepsAPipeInsideItsMarkdownCell) {
  EXPECT_EQ(written(TableFormat::markdown),
            "| name | best_n |   time |\n"
            "|------|-------:|-------:|\n"
            "| 3,3  |    -12 |  0.500 |\n"
            "| é\\|x |        | 12.250 |\n");
}

TEST(Escape, CsvHasNoFormulas) {
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field(" @SUM(A1)"), "' @SUM(A1)");
  EXPECT_EQ(csv_field("-2+3"), "'-2+3");
  EXPECT_EQ(csv_field("+A1"), "'+A1");
  EXPECT_EQ(csv_field("a;=1"), "\"a;=1\"");
  EXPECT_EQ(csv_field("=\"a\""), "\"'=\"\"a\"\"\"");
  EXPECT_EQ(csv_field("-2.5"), "-2.5");
}

TEST(TableWriter, LatexBreaksALongEntryBetweenWords) {
  std::string entry;
  for (int word = 0; word < 20; ++word) entry += "1234567 ";
  Table table({{.name = "line", .type = ColumnType::text}});
  table.append({entry});
  std::ostringstream out;
  write_table(out, table, TableFormat::latex);
  std::istringstream words(out.str());
  int whole = 0;
  for (std::string word; words >> word;) whole += word.find("1234567") != std::string::npos ? 1 : 0;
  EXPECT_EQ(whole, 20);
  EXPECT_NE(out.str().find("shortstack"), std::string::npos);
}

TEST(Escape, MarkupStaysText) {
  EXPECT_EQ(html_text("<a b='c'>&\""), "&#60;a b=&#39;c&#39;&#62;&#38;&#34;");
  EXPECT_EQ(markdown_text("<b>*a* _b_ [c](d)\n"), "&lt;b>\\*a\\* \\_b_ \\[c\\](d)<br>");
  EXPECT_EQ(latex_text("[a_b--\\x"), "{}[a\\_b-{}-\\texttt{\\char92}x");
  EXPECT_EQ(json_string("\"\\\n"), R"("\"\\\u000a")");
  EXPECT_EQ(terminal_text("\x1b[2J\n"), "\\x1b[2J\\n");
}

TEST(Escape, ReplacesBytesThatAreNotUtf8) {
  EXPECT_EQ(json_string("a\xff\xc0\x80z\xe2\x82"), "\"a\uFFFD\uFFFD\uFFFDz\uFFFD\"");
}

TEST(Escape, ShortensBetweenCharacters) {
  EXPECT_EQ(shortened("éééééé", 5), "éé...");
  EXPECT_EQ(shortened("ééééé", 5), "ééééé");
}

}  // namespace
}  // namespace gamesweep::jobs
