#include "jobs/store/seal.hpp"

#include <fcntl.h>

#include <array>

#include "jobs/store/checksum.hpp"

namespace gamesweep::jobs {
namespace {

using Signature = std::array<char, 8>;

constexpr Signature hdf5_signature{'\211', 'H', 'D', 'F', '\r', '\n', '\032', '\n'};
constexpr Signature seal_signature{'G', 'S', 'S', 'E', 'A', 'L', '0', '1'};

struct Seal {
  Signature signature;
  std::uint64_t checksum;  // Of all that comes before the seal.
};
static_assert(sizeof(Seal) == 16);

struct SuperblockStart {
  Signature signature;
  std::uint8_t version;
  std::array<std::uint8_t, 2> widths;
  std::uint8_t flags;
};
constexpr std::uint8_t open_for_writing = 1;

}  // namespace

void append_seal(const std::filesystem::path& path) {
  File file(path, O_RDWR | O_APPEND);
  const Seal seal{seal_signature, checksum_of(file, file.size())};
  file.write(std::as_bytes(std::span(&seal, 1)));
}

FileState inspect_seal(const File& file) {
  const std::size_t size = file.size();
  if (size < sizeof(Seal)) return FileState::not_hdf5;
  const auto seal = file.get<Seal>(size - sizeof(Seal));
  const bool is_sealed = seal.signature == seal_signature;
  if (is_sealed && checksum_of(file, size - sizeof(Seal)) == seal.checksum) return FileState::sound;
  const auto start = file.get<SuperblockStart>(0);
  const bool is_hdf5 = start.signature == hdf5_signature;
  if (is_hdf5 && start.version == 3 && (start.flags & open_for_writing) != 0) return FileState::held;
  if (is_sealed) return FileState::damaged;
  return is_hdf5 ? FileState::unsealed : FileState::not_hdf5;
}

}  // namespace gamesweep::jobs
