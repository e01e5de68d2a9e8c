#include "jobs/store/hdf5/sweeps.hpp"

#include <algorithm>
#include <utility>

#include "jobs/store/hdf5/arrays.hpp"
#include "jobs/store/hdf5/tables.hpp"

namespace gamesweep::jobs::h5 {
namespace {

Node statistics_node(const Table& table) {
  const Statistics statistics = statistics_of(table);
  Node group{.name = "statistics", .attributes = {{"rows", static_cast<std::int64_t>(statistics.rows)}}};
  const auto add_counts = [&](const std::string& prefix, const Statistics::Counts& counts) {
    for (auto [label, count] : counts) {
      std::ranges::replace(label, '-', '_');
      group.attributes.push_back({prefix + label, count});
    }
  };
  add_counts("status_", statistics.statuses);
  add_counts("outcome_", statistics.outcomes);
  add_counts("", statistics.totals);
  group.attributes.push_back({"seconds", statistics.seconds});
  return group;
}

Table get_job_table(hid_t group, const std::vector<hsize_t>* rows = nullptr) {
  Table table = get_table(group, rows);
  if (!ends_with_status(table.columns())) throw Error("a table does not end with `status` and `seconds`");
  if (std::ranges::count(table.codes(table.columns().size() - 2), Table::empty_code) > 0) {
    throw Error("a row has no status");
  }
  return table;
}

}  // namespace

Node sweep_node(const std::string& name, const SweepResults& sweep) {
  Node group{.name = name,
             .attributes = {{"game", sweep.game},
                            {"rules_version", std::int64_t{sweep.rules_version}},
                            {"skipped", static_cast<std::int64_t>(sweep.skipped)}}};
  if (!sweep.claims.empty()) group.attributes.push_back({"claims", encode_claims(sweep.claims)});
  add_table(group, sweep.table());
  if (sweep.summary) add_table(group.members.emplace_back(Node{"_jobs"}), sweep.jobs);
  group.members.push_back(statistics_node(sweep.table()));
  add_arrays(group, sweep);
  return group;
}

SweepResults get_sweep(hid_t group, const std::string& name, Reading reading) {
  const bool has_summary = has_member(group, "_jobs");
  const auto rows = reading == Reading::answers && !has_summary ? few_tried_rows(group) : std::nullopt;
  SweepResults sweep{.name = name,
                     .game = get_text(group, "game"),
                     .rules_version = static_cast<int>(get_integer(group, "rules_version")),
                     .skipped = static_cast<std::size_t>(get_integer(group, "skipped")),
                     .jobs = get_job_table(group, rows ? &*rows : nullptr)};
  if (has_attribute(group, "claims")) sweep.claims = decode_claims(get_text(group, "claims"));
  if (has_summary) sweep.summary = std::exchange(sweep.jobs, get_job_table(open_object(group, "_jobs")));
  if (reading != Reading::keys) get_arrays(group, sweep);
  if (!rows) return sweep;
  for (auto& [array, row] : sweep.array_rows)
    row = static_cast<std::size_t>(std::ranges::lower_bound(*rows, row) - rows->begin());
  return sweep;
}

}  // namespace gamesweep::jobs::h5
