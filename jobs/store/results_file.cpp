#include "jobs/store/results_file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <system_error>
#include <utility>

#include "jobs/input/text_file.hpp"
#include "jobs/store/content_checksum.hpp"
#include "jobs/store/durable_file.hpp"
#include "jobs/store/hdf5/sweeps.hpp"
#include "jobs/store/provenance.hpp"
#include "jobs/store/seal.hpp"
#include "jobs/store/stale_retry.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/shell.hpp"

namespace gamesweep::jobs {
namespace {

constexpr const char* format_name = "gamesweep results";
constexpr const char* retained_group = "_retained";

std::mutex library_mutex;  // HDF5 is seldom built for threads.

constexpr std::array<std::pair<const char*, std::string Provenance::*>, 9> provenance_texts{{
    {"program_version", &Provenance::program_version},
    {"commit", &Provenance::commit},
    {"config_name", &Provenance::config_name},
    {"config", &Provenance::config_text},
    {"command", &Provenance::command},
    {"host", &Provenance::host},
    {"written", &Provenance::written},
    {"vector_level", &Provenance::vector_level},
    {"history", &Provenance::history},
}};

void put_results(hid_t file, const Results& results) {
  const Provenance& provenance = results.provenance;
  h5::put_text(file, "format", format_name);
  h5::put_integer(file, "format_version", results_format_version);
  for (const auto& [name, text] : provenance_texts) h5::put_text(file, name, as_utf8(provenance.*text));
  h5::put_integer(file, "threads", provenance.threads);
  h5::put_integer(file, "memory_bytes", provenance.memory_bytes);
  h5::put_real(file, "wall_seconds", provenance.wall_seconds);
  h5::put_integer(file, "shard_index", static_cast<std::int64_t>(results.shard.index));
  h5::put_integer(file, "shard_count", static_cast<std::int64_t>(results.shard.count));
  h5::put_integer(file, "content_checksum", static_cast<std::int64_t>(content_checksum(results)));
  if (!provenance.edits.empty()) h5::put_text(file, "edits", provenance.edits);
  if (results.excerpt) {
    h5::put_text(file, "config_file", results.excerpt->config_file);
    h5::put_integer(file, "plan_digest", static_cast<std::int64_t>(results.excerpt->plan_digest));
  }
  for (const SweepResults& sweep : results.sweeps) h5::put_sweep(file, sweep.name, sweep);
  if (results.retained.empty()) return;
  h5::Handle retained = h5::create_group(file, retained_group);
  for (std::size_t table = 0; table < results.retained.size(); ++table)
    h5::put_sweep(retained, "table" + std::to_string(table), results.retained[table]);
  retained.close();
}

std::vector<SweepResults> get_sweeps(hid_t parent, Reading reading) {
  std::vector<SweepResults> sweeps;
  for (const std::string& name : h5::members_of(parent)) {
    if (const h5::Handle member = h5::open_object(parent, name); h5::has_attribute(member, "game"))
      sweeps.push_back(h5::get_sweep(member, name, reading));
  }
  return sweeps;
}

Results get_results(hid_t file, Reading reading) {
  Results results;
  Provenance& provenance = results.provenance;
  for (const auto& [name, text] : provenance_texts) provenance.*text = h5::get_text(file, name);
  provenance.threads = h5::get_integer(file, "threads");
  provenance.memory_bytes = h5::get_integer(file, "memory_bytes");
  provenance.wall_seconds = h5::get_real(file, "wall_seconds");
  results.shard = {static_cast<std::size_t>(h5::get_integer(file, "shard_index")),
                   static_cast<std::size_t>(h5::get_integer(file, "shard_count"))};
  if (results.shard.index >= results.shard.count || results.shard.count > Shard::largest_count) {
    throw h5::Error("its shard numbers are impossible");
  }
  if (h5::has_attribute(file, "edits")) provenance.edits = h5::get_text(file, "edits");
  if (h5::has_attribute(file, "plan_digest")) {
    results.excerpt = {h5::get_text(file, "config_file"),
                       static_cast<std::uint64_t>(h5::get_integer(file, "plan_digest"))};
  }
  if (reading == Reading::heading) return results;
  results.sweeps = get_sweeps(file, reading);
  if (h5::has_member(file, retained_group))
    results.retained = get_sweeps(h5::open_object(file, retained_group), reading);
  for (SweepResults& sweep : results.sweeps) {
    if (results.excerpt && !sweep.claims.empty()) results.excerpt->claims[sweep.name].swap(sweep.claims);
  }
  return results;
}

// For a file that has lost its seal.
void note_if_edited(hid_t file, const std::filesystem::path& path, Results& results) {
  const bool can_tell = h5::has_attribute(file, "content_checksum");
  if (can_tell &&
      static_cast<std::uint64_t>(h5::get_integer(file, "content_checksum")) == content_checksum(results))
    return;
  note_edit(results.provenance, terminal_text(results.provenance.written + " " + path.filename().string()) +
                                    (can_tell ? " was edited" : " was rewritten, and perhaps edited,") +
                                    " by another program");
}

Results read_once(const std::filesystem::path& path, Reading reading) {
  const auto foreign = [&] { return ForeignFile(path.string() + " is not a gamesweep results file"); };
  const FileState state = inspect_seal(File(path, O_RDONLY | O_NONBLOCK));
  if (state == FileState::not_hdf5) throw foreign();
  if (state == FileState::held) {
    throw HeldFile(path.string() +
                   " is open for writing in another program, such as a notebook, or one died while it was. "
                   "Close it there; if nothing has it open, run: " +
                   shell_words({"h5clear", "-s", path.string()}));
  }
  std::string fault = " is damaged: ";
  try {
    if (state == FileState::damaged) throw h5::Error("it does not match its checksum");
    const std::scoped_lock lock(library_mutex);
    const h5::Handle file = h5::open_file(path);
    if (!h5::has_attribute(file, "format") || h5::get_text(file, "format") != format_name) throw foreign();
    if (const auto version = h5::get_integer(file, "format_version"); version != results_format_version) {
      throw ForeignFile(path.string() + " has format version " + std::to_string(version) +
                        ", which needs a newer gamesweep");
    }
    if (state == FileState::unsealed) fault = " was edited by another program, and cannot be read: ";
    if (state == FileState::sound || reading == Reading::heading || reading == Reading::keys)
      return get_results(file, reading);
    Results results = get_results(file, Reading::whole);
    note_if_edited(file, path, results);
    return results;
  } catch (const ForeignFile&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot read " + path.string());
  } catch (const std::exception& error) {
    throw DamagedFile(path.string() + fault + error.what());
  }
}

}  // namespace

std::size_t longest_text(const Table& table, std::size_t column) {
  std::size_t longest = 0;
  for (const std::string& text : table.dictionary(column)) longest = std::max(longest, text.size());
  return longest;
}

Results read_results(const std::filesystem::path& path, Reading reading) {
  Results results = retry_if_stale([&] { return read_once(path, reading); });
  const std::string& edits = results.provenance.edits;
  if (!edits.empty() && (reading == Reading::whole || reading == Reading::answers)) {
    log_warning(path.string() + " may hold false answers (" +
                terminal_text(edits.substr(0, edits.find('\n'))) + "); `run --fresh` solves its jobs again");
  }
  if (reading == Reading::whole && results.excerpt && !results.excerpt->claims.empty())
    log_warning(path.string() + " lists only its own shard's jobs, so its claims wait for the merge");
  return results;
}

void write_results(const Results& results, const std::filesystem::path& path) {
  Replacement replacement(path);
  try {
    const std::scoped_lock lock(library_mutex);
    h5::Handle file = h5::create_file(replacement.draft());
    put_results(file, results);
    file.close();
  } catch (const h5::Error& error) {
    throw std::runtime_error("cannot write " + path.string() + ": " + error.what());
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
  append_seal(replacement.draft());
  replacement.commit();
}

}  // namespace gamesweep::jobs
