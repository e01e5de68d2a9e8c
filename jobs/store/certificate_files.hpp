#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

// A file that is removed with the object.
class Scratch {
 public:
  explicit Scratch(std::filesystem::path path) : path_(std::move(path)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// For the name of a half-written certificate, which no other run may share. The next run with this progress
// folder gets the same ending, and so clears up after a kill.
std::string scratch_ending(const std::filesystem::path& progress_folder = {});

// A pipe or a device, which must be written through and not replaced.
bool is_stream(const std::filesystem::path& file);
// Atomically and durably, within one folder.
void move_into_place(const std::filesystem::path& from, const std::filesystem::path& to);
// Atomically, unless `to` is a stream. By a hard link where the file system allows it.
void copy_certificate(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace gamesweep::jobs
