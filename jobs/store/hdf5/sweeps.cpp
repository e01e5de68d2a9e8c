#include "jobs/store/hdf5/sweeps.hpp"

#include <algorithm>
#include <utility>

#include "jobs/store/hdf5/arrays.hpp"
#include "jobs/store/hdf5/tables.hpp"

namespace gamesweep::jobs::h5 {
namespace {

void put_statistics(hid_t parent, const Table& table) {
  const Statistics statistics = statistics_of(table);
  Handle group = create_group(parent, "statistics");
  put_integer(group, "rows", static_cast<std::int64_t>(statistics.rows));
  const auto put_counts = [&](const std::string& prefix, const Statistics::Counts& counts) {
    for (auto [label, count] : counts) {
      std::ranges::replace(label, '-', '_');
      put_integer(group, (prefix + label).c_str(), count);
    }
  };
  put_counts("status_", statistics.statuses);
  put_counts("outcome_", statistics.outcomes);
  put_counts("", statistics.totals);
  put_real(group, "seconds", statistics.seconds);
  group.close();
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

bool is_sweep(hid_t object) {
  return has_attribute(object, "game") && has_attribute(object, "rules_version") &&
         has_attribute(object, "columns");
}

void put_sweep(hid_t parent, const std::string& name, const SweepResults& sweep, const PieceWatcher& watch) {
  Handle group = create_group(parent, name);
  put_text(group, "game", sweep.game);
  put_integer(group, "rules_version", sweep.rules_version);
  put_integer(group, "skipped", static_cast<std::int64_t>(sweep.skipped));
  if (!sweep.claims.empty()) put_text(group, "claims", encode_claims(sweep.claims));
  put_table(group, sweep.table());
  if (sweep.summary) {
    Handle jobs = create_group(group, "_jobs");
    put_table(jobs, sweep.jobs);
    jobs.close();
  }
  put_statistics(group, sweep.table());
  put_arrays(group, sweep, watch);
  group.close();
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
