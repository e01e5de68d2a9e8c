#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace gamesweep::bench {

// A network's weights, as the initialiser that the solver includes. Each layer is rows of whole numbers.
using Layer = std::vector<std::vector<long>>;

// All its numbers, in order.
std::vector<int> read_weights(const std::filesystem::path& file);
void write_weights(const std::filesystem::path& file, std::string_view heading,
                   const std::vector<Layer>& layers, const std::vector<long>& output);

}  // namespace gamesweep::bench
