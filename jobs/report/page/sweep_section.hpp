#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/report/digest.hpp"
#include "jobs/report/page/portion.hpp"

namespace gamesweep::jobs::html {

struct ClaimCard {
  const Claim* claim = nullptr;
  Verdict verdict;
  std::string id;  // Of its element.
  Portion counterexample;
};

// One sweep's part of the page. Its portions refer to it, so it stays where it is made.
class SweepSection {
 public:
  SweepSection(const SweepResults& sweep, const Games& games, const std::string& condition,
               std::size_t number);
  SweepSection(const SweepSection&) = delete;
  SweepSection& operator=(const SweepSection&) = delete;

  [[nodiscard]] const std::string& name() const { return sweep_.name; }
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const std::vector<ClaimCard>& claims() const { return claims_; }

  [[nodiscard]] std::vector<Portion*> portions();
  // With as much of each portion as has been shared out.
  [[nodiscard]] std::string markup() const;

 private:
  [[nodiscard]] std::string galleries_markup() const;
  [[nodiscard]] std::string table_markup() const;

  const SweepResults& sweep_;
  std::string id_;
  Figures figures_;
  ColumnSplit columns_;
  std::string tiles_;
  std::vector<ClaimCard> claims_;
  std::vector<Portion> galleries_;
  Portion slowest_;
  Portion first_rows_;  // As a <table>, which needs no script.
  Portion rows_;        // As lines of text, from which the script fills that table.
};

// `holds`, `refuted` or `undecided`: the class that gives a verdict its colour and sign.
std::string_view verdict_class(const Verdict& verdict);

}  // namespace gamesweep::jobs::html
