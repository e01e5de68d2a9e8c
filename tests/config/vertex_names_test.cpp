#include "jobs/input/graph/vertex_names.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace gamesweep::jobs {
namespace {

// Names of every length around the longest that fits in a slot, which differ in one byte or by zeros.
TEST(VertexNames, KeepsApartNamesThatAreNearlyAlike) {
  std::mt19937 random(6);
  std::vector<std::string> texts(5000);
  for (std::string& text : texts) {
    text.assign(random() % 15, '\0');
    if (!text.empty()) text[random() % text.size()] = static_cast<char>(random() % 4 * 85);
  }
  VertexNames names;
  std::vector<std::uint32_t> numbers;
  names.add_all({texts.begin(), texts.end()}, numbers);
  std::map<std::string, std::size_t> expected;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    ASSERT_EQ(numbers[i], expected.emplace(texts[i], expected.size()).first->second);
    ASSERT_EQ(names[numbers[i]], texts[i]);
    ASSERT_EQ(names.find(texts[i]), numbers[i]);
  }
  EXPECT_EQ(names.find("other"), std::nullopt);
}

}  // namespace
}  // namespace gamesweep::jobs
