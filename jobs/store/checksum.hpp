#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "jobs/store/durable_file.hpp"

struct XXH3_state_s;

// XXH3 with 64 bits. Its values are stored in files.
namespace gamesweep::jobs {

std::uint64_t checksum_of(std::string_view bytes);
// Of its first `size` bytes.
std::uint64_t checksum_of(const File& file, std::size_t size);

class Checksum {
 public:
  Checksum();
  void add(std::span<const std::byte> bytes);
  [[nodiscard]] std::uint64_t value() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace gamesweep::jobs
