#include "jobs/input/text_file.hpp"
#include "jobs/text/escape.hpp"
#include "tests/config/support.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gamesweep::jobs {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string text_of_file(const std::string& bytes, const std::string& encoding = default_encoding) {
  return read_text_file(ScratchFolder().write("f", bytes), std::size_t{1} << 24U, encoding);
}

template <typename Unit>
std::string bytes_of_units(const std::basic_string<Unit>& units, bool big_endian) {
  std::string bytes;
  for (const Unit unit : units) {
    for (std::size_t i = 0; i < sizeof(Unit); ++i)
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i));
  }
  return bytes;
}

template <typename Unit>
std::basic_string<Unit> many_times(const Unit* line) {
  std::basic_string<Unit> text;
  for (int i = 0; i < 60'000; ++i) text += line;
  return text;
}

// Long enough for the ends of blocks to fall within characters.
TEST(TextFile, ReadsUnicodeByItsMark) {
  const std::string expected = many_times("é中🎲 \n");
  EXPECT_TRUE(text_of_file(expected) == expected);
  EXPECT_TRUE(text_of_file("\ufeff" + expected, "windows-1252") == expected);
  for (const bool big_endian : {false, true}) {
    EXPECT_TRUE(text_of_file(bytes_of_units(u"\ufeff" + many_times(u"é中🎲 \r\n"), big_endian)) == expected);
    EXPECT_TRUE(text_of_file(bytes_of_units(U"\ufeff" + many_times(U"é中🎲 \n"), big_endian)) == expected);
  }
  EXPECT_EQ(text_of_file("\ufeffa\r\n\ufeffb\rc"), "a\nb\nc");
  EXPECT_EQ(text_of_file(""), "");
}

TEST(TextFile, ReadsTheEncodingThatIsNamed) {
  EXPECT_EQ(text_of_file("caf\xe9 \x80", "windows-1252"), "café €");
  EXPECT_EQ(text_of_file("\x93\x8c\x8b\x9e", "shift_jis"), "東京");
  EXPECT_EQ(text_of_file(as_utf16("a b\n", false), "utf-16le"), "a b\n");
  EXPECT_TRUE(text_of_file(many_times("\x80\x80\x80\x80\n"), "cp1252") == many_times("€€€€\n"));
  for (const char* name : {"", "ansi", "../x", "utf-8,swaplfnl"}) EXPECT_FALSE(is_encoding(name)) << name;
  for (const char* name : {"Latin-1", "UTF8", "koi8-r", "macroman"}) EXPECT_TRUE(is_encoding(name)) << name;
}

TEST(TextFile, RefusesOtherBytesWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a\r\nb\rcaf\xe9 x\nd\n", "f:3: "},
      {"a\n\xe2\x82", "f:2: "},
      {many_times("a b c d e f\n") + "\xff\n\n", "f:60001: "},
      {as_utf16("a\nb\n", false), "f:1: this line holds a zero byte"},
      {"\xff\xfe" + as_utf16(many_times("a b\n"), false) + "\x01\xd8" + as_utf16("b\n", false), "f:60001: "},
      {"\xff\xfe" + as_utf16("a\n", false) + "b", "f:2: "}};
  for (const auto& bad : cases) {
    EXPECT_THAT(refusal_of([&] { return text_of_file(bad.first); }),
                AllOf(HasSubstr(bad.second), HasSubstr("`encoding`")));
  }
}

TEST(Text, IsAsWideAsInATerminal) {
  EXPECT_EQ(text_width("cafe\u0301"), 4);
  EXPECT_EQ(text_width("東京 é"), 6);
  EXPECT_EQ(shortened("東京東京", 6), "東...");
  EXPECT_THAT(wrapped_lines("東京東 ab cd", 5), testing::ElementsAre("東京", "東 ab", "cd"));
  EXPECT_THAT(wrapped_lines("東京", 0), testing::ElementsAre("東", "京"));
}

}  // namespace
}  // namespace gamesweep::jobs
