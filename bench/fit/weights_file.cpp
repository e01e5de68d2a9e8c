#include "bench/fit/weights_file.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace gamesweep::bench {

std::vector<int> read_weights(const std::filesystem::path& file) {
  std::ifstream stream(file);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::vector<int> numbers;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("//")) continue;
    std::ranges::replace_if(
        line, [](char letter) { return std::string_view("{},").find(letter) != std::string_view::npos; },
        ' ');
    std::istringstream words(line);
    for (int number = 0; words >> number;) numbers.push_back(number);
  }
  return numbers;
}

void write_weights(const std::filesystem::path& file, std::string_view heading,
                   const std::vector<Layer>& layers, const std::vector<long>& output) {
  std::ofstream stream(file);
  const auto write_row = [&](const std::vector<long>& row) {
    stream << '{';
    for (const long weight : row) stream << weight << ',';
    stream << '}';
  };
  stream << "// " << heading << '\n';
  for (const Layer& layer : layers) {
    stream << "{{\n";
    for (const std::vector<long>& row : layer) {
      write_row(row);
      stream << ",\n";
    }
    stream << "}},\n";
  }
  write_row(output);
  if (!(stream << '\n').flush()) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace gamesweep::bench
