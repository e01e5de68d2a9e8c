#include "jobs/store/hdf5/node.hpp"

#include <functional>
#include <numeric>

namespace gamesweep::jobs::h5 {
namespace {

std::vector<Attribute> scale_attributes(const std::string& label) {
  return {{"CLASS", FixedText{"DIMENSION_SCALE"}}, {"NAME", FixedText{label}}};
}

}  // namespace

std::size_t Node::entries() const {
  return std::accumulate(extents.begin(), extents.end(), std::size_t{1}, std::multiplies());
}

Node index_scale(const std::string& name, std::size_t size) {
  return {name, Counting{NumberType::int64, size}, {size}, scale_attributes(name)};
}

// netCDF readers know such a scale by these words.
Node scale_without_values(const std::string& name, std::size_t size) {
  return {name,
          NoValues{},
          {size},
          scale_attributes("This is a netCDF dimension but not a netCDF variable. " + std::to_string(size))};
}

std::vector<std::vector<ScaleUse>> scale_uses(const Node& group,
                                              const std::vector<std::uint64_t>& addresses) {
  std::vector<std::vector<ScaleUse>> uses(group.members.size());
  for (std::size_t member = 0; member < group.members.size(); ++member) {
    std::int32_t axis = 0;
    for (const std::size_t scale : group.members[member].scales)
      uses[scale].push_back({addresses[member], axis++});
  }
  return uses;
}

}  // namespace gamesweep::jobs::h5
