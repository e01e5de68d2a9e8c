#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/budget.hpp"
#include "solver/verify/format.hpp"
#include "solver/zigzag/certificate/encoding.hpp"
#include "solver/zigzag/rules.hpp"

namespace gamesweep::zigzag::certificate {

struct Part {
  std::string header;
  std::string steps;
  std::string keys;  // Of its costliest lemmas, for a writer that goes on later. No part of the certificate.
};

// A certificate in the making. While each proof is one part it stays in memory, and becomes format 1.
// Otherwise the parts go to a file as they come: a line with the draft's version, a frame with the claim, and
// three frames for each part. Failures of that file throw std::system_error.
class Draft {
 public:
  // The keys of some lemmas of one part.
  using KeysSink = std::function<void(std::size_t part, std::string_view keys)>;

  // Takes up the whole parts of the file, if that is a draft for this claim. Whatever reads a file, here and
  // below, throws Interrupted if the budget ends.
  Draft(std::filesystem::path file, verify::Claim claim, const Budget* budget = nullptr);

  // With those in memory, so this is the number of the next.
  [[nodiscard]] std::size_t parts() const { return stored_ + whole_.size(); }
  [[nodiscard]] bool is_stored() const { return stored_ > 0; }
  [[nodiscard]] bool is_concluded(Side hero) const { return concluded_[static_cast<std::size_t>(hero)]; }

  void add(Part part);
  // Adds the parts of another draft for this claim. A part cites others by their distance, so none changes.
  void adopt(const std::filesystem::path& other);
  // Moves what is in memory to the file.
  void store();
  void discard();

  // A part has only its costliest keys, which is what a kill leaves. A writer that is stopped puts those of
  // all its lemmas into a second file, or it would prove much of them again. The parts are stored.
  void save_lemmas(Side hero, const std::function<void(const KeysSink&)>& list) const;
  void drop_lemmas(Side hero) const;
  // Those of both files.
  void for_each_keys(Side hero, const KeysSink& visit) const;
  // Hands over the certificate, piece by piece.
  void encode(const ByteSink& write) const;

 private:
  // Stops at the first part that is damaged, and returns where that begins. 0 if the file is no such draft.
  std::uint64_t read_parts(const std::filesystem::path& file, const std::function<void(Part)>& visit) const;
  [[nodiscard]] std::filesystem::path lemma_file(Side hero) const;
  [[nodiscard]] std::string opening(std::string_view first_bytes) const;
  void note(const Part& part);
  void append(const Part& part);

  std::filesystem::path file_;
  verify::Claim claim_;
  const Budget* budget_;
  std::vector<Part> whole_;  // Empty once a part is stored.
  std::size_t stored_ = 0;
  std::array<bool, 2> concluded_{};
};

}  // namespace gamesweep::zigzag::certificate
