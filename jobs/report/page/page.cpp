#include "jobs/report/page/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>

#include "jobs/report/page/parts.hpp"
#include "jobs/report/page/sweep_section.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/numbers.hpp"

namespace gamesweep::jobs {
namespace {

using html::element;
using html::folded;
using html::text_element;

using Sections = std::deque<html::SweepSection>;

std::string provenance_html(const Provenance& provenance) {
  const std::vector<std::pair<std::string_view, std::string>> facts{
      {"Program", fmt::format("gamesweep {}, commit {}", provenance.program_version, provenance.commit)},
      {"Command", shortened(provenance.command, 2000)},
      {"Written", provenance.written},
      {"Host", provenance.host},
      {"Last run",
       fmt::format("{}, {}", duration_text(provenance.wall_seconds), counted(provenance.threads, "thread"))}};
  std::string list;
  for (const auto& [label, value] : facts) list += text_element("dt", label) + text_element("dd", value);
  return element(R"(section id="provenance")",
                 "<h2>Provenance</h2>" + element(R"(dl class="facts")", list) +
                     folded("The config", text_element("pre", shortened(provenance.config_text, 100'000))));
}

std::string navigation_html(const Sections& sections) {
  std::string links;
  for (const html::SweepSection& section : sections)
    links += text_element(fmt::format(R"(a href="#{}")", section.id()), section.name());
  return element("nav", element("div", links + R"(<a href="#provenance">Provenance</a>)"));
}

// How many claims came to each finding, and a link to each that does not hold or was not expected to.
std::string claims_summary(const Sections& sections) {
  std::map<Finding, std::size_t> counts;
  std::size_t total = 0;
  std::string links;
  for (const html::SweepSection& section : sections) {
    for (const html::ClaimCard& card : section.claims()) {
      ++counts[card.verdict.finding];
      ++total;
      const std::string_view kind = html::verdict_class(card.verdict);
      if (kind == "holds" && card.verdict.as_expected) continue;
      links += element(
          fmt::format(R"(li class="{}")", kind),
          text_element(R"(span class="verdict")", name_of(card.verdict.finding)) +
              text_element(fmt::format(R"(a href="#{}")", card.id), card.claim->name) +
              text_element("small", section.name() + (card.verdict.as_expected ? ", as expected" : "")));
    }
  }
  if (total == 0) return "";
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [finding, count] : counts)
    parts.push_back(
        fmt::format("{} {}", count, finding == Finding::holds && count > 1 ? "hold" : name_of(finding)));
  return element(R"(div id="claims")",
                 text_element("b", fmt::format("{}: {}", counted(total, "claim"), fmt::join(parts, ", "))) +
                     (links.empty() ? "" : element("ul", links)));
}

std::string whole_page(const Selection& selection, const Sections& sections) {
  const Provenance& provenance = selection.results.provenance;
  std::string content =
      text_element("h1", provenance.config_name) +
      text_element(
          R"(p class="note")",
          fmt::format("{}, solved by gamesweep {}. Results of {}.", counted(sections.size(), "sweep"),
                      provenance.program_version, provenance.written.substr(0, 10)));
  for (const std::string& warning : {selection.notice, completeness_text(selection.results)}) {
    if (!warning.empty()) content += text_element(R"(p class="warning")", warning);
  }
  content += claims_summary(sections);
  for (const html::SweepSection& section : sections) content += section.markup();
  content += provenance_html(provenance);
  const std::string title =
      provenance.config_name + (selection.condition.empty() ? "" : " where " + selection.condition);
  return html::document(title, navigation_html(sections) + element("main", content));
}

}  // namespace

std::string report_page(const Selection& selection, const Games& games) {
  Sections sections;
  std::vector<html::Portion*> portions;
  for (const SweepResults& sweep : selection.results.sweeps) {
    for (html::Portion* portion :
         sections.emplace_back(sweep, games, selection.condition, sections.size()).portions())
      portions.push_back(portion);
  }
  constexpr std::size_t wrapping = 200;  // The tags that a portion needs once it is not empty.
  const std::size_t bare = whole_page(selection, sections).size() + wrapping * portions.size();
  html::share_out(portions, html::page_limit - std::min(html::page_limit, bare));
  return whole_page(selection, sections);
}

}  // namespace gamesweep::jobs
