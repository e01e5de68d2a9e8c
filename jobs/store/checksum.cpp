#include "jobs/store/checksum.hpp"

#include <xxhash.h>

#include <algorithm>
#include <new>
#include <vector>

namespace gamesweep::jobs {

std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t checksum_of(const File& file, std::size_t size) {
  Checksum checksum;
  std::vector<std::byte> block;
  for (std::size_t offset = 0; offset < size; offset += block.size()) {
    block.resize(std::min<std::size_t>(size - offset, 1 << 16));
    file.read(offset, block);
    checksum.add(block);
  }
  return checksum.value();
}

Checksum::Checksum() : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

void Checksum::add(std::span<const std::byte> bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

std::uint64_t Checksum::value() const { return XXH3_64bits_digest(state_.get()); }

}  // namespace gamesweep::jobs
