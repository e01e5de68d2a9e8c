#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/store/durable_file.hpp"
#include "jobs/store/results.hpp"

// A row names its certificate in the column `certificate`, from the folder of the results file. So the
// certificate must go wherever the row goes.
namespace gamesweep::jobs {

// Empty if the row names none. A name is `certificates/` and one more step; a file cannot point elsewhere.
std::string_view certificate_of(const Table& jobs, std::size_t row);

// The certificates that belong beside an output, and the folders where they may be until then.
class CertificateFiles {
 public:
  // `sources` are the results files that the output takes rows from.
  CertificateFiles(const std::filesystem::path& output, std::span<const std::filesystem::path> sources);

  // Beside the output if it is there.
  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const;
  // Makes pending, with a warning, each solved row whose certificate is nowhere. Changes no file.
  void reopen_unproved(Results& results) const;

  // Links or copies a certificate to the output's folder. False if it is nowhere.
  bool bring(std::string_view name) const;  // NOLINT(modernize-use-nodiscard)
  // Those of all solved rows, retained ones too.
  void bring_all(const Results& results) const;

 private:
  std::vector<std::filesystem::path> folders_;  // The output's own is the first.
};

// Atomically, unless `to` is a stream. By a hard link where the file system allows it.
void copy_certificate(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace gamesweep::jobs
