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
#include "jobs/store/hdf5/notes.hpp"
#include "jobs/store/hdf5/sweeps.hpp"
#include "jobs/store/seal.hpp"
#include "jobs/store/stale_retry.hpp"
#include "jobs/text/escape.hpp"
#include "jobs/text/log.hpp"
#include "jobs/text/numbers.hpp"
#include "jobs/text/shell.hpp"
#include "solver/core/budget.hpp"

namespace gamesweep::jobs {
namespace {

constexpr const char* format_name = "gamesweep results";

std::recursive_mutex library_mutex;  // HDF5 is seldom built for threads.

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

// The time that writing takes is counted in bytes of arrays. A write that is given up must start anew, so a
// stop waits for as many as fit well within its second.
constexpr std::size_t most_bytes_after_a_stop = 40'000'000;
constexpr std::size_t bytes_for_a_sweep = most_bytes_after_a_stop / 250;

std::size_t bytes_to_write(const std::vector<SweepResults>& sweeps) {
  std::size_t bytes = sweeps.size() * bytes_for_a_sweep;
  for (const SweepResults& sweep : sweeps) {
    for (const Array& array : sweep.arrays)
      bytes += std::visit([](const auto& values) { return std::span(values).size_bytes(); }, array.values);
  }
  return bytes;
}

void put_results(hid_t file, const Results& results, const std::atomic<bool>* stop) {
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
  if (results.excerpt) {
    h5::put_text(file, "config_file", results.excerpt->config_file);
    h5::put_integer(file, "plan_digest", static_cast<std::int64_t>(results.excerpt->plan_digest));
  }
  std::size_t left = bytes_to_write(results.sweeps) + bytes_to_write(results.retained);
  const h5::PieceWatcher watch = [&](std::size_t bytes) {
    if (left > most_bytes_after_a_stop && stop != nullptr && *stop) throw Interrupted();
    left -= bytes;
  };
  const auto put_sweep = [&](hid_t parent, const std::string& name, const SweepResults& sweep) {
    watch(bytes_for_a_sweep);
    h5::put_sweep(parent, name, sweep, watch);
  };
  for (const SweepResults& sweep : results.sweeps) put_sweep(file, sweep.name, sweep);
  if (results.retained.empty()) return;
  h5::Handle retained = h5::create_group(file, h5::retained_group);
  for (std::size_t table = 0; table < results.retained.size(); ++table)
    put_sweep(retained, "table" + std::to_string(table), results.retained[table]);
  retained.close();
}

std::vector<SweepResults> get_sweeps(hid_t parent, Reading reading) {
  std::vector<SweepResults> sweeps;
  for (const std::string& name : h5::members_of(parent)) {
    if (const h5::Handle member = h5::open_object(parent, name); h5::is_sweep(member))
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
  if (h5::has_attribute(file, "plan_digest")) {
    results.excerpt = {h5::get_text(file, "config_file"),
                       static_cast<std::uint64_t>(h5::get_integer(file, "plan_digest"))};
  }
  if (reading == Reading::heading) return results;
  results.sweeps = get_sweeps(file, reading);
  if (h5::has_member(file, h5::retained_group))
    results.retained = get_sweeps(h5::open_object(file, h5::retained_group), reading);
  for (SweepResults& sweep : results.sweeps) {
    if (results.excerpt && !sweep.claims.empty()) results.excerpt->claims[sweep.name].swap(sweep.claims);
  }
  return results;
}

// Throws EditedFile unless the answers are those that gamesweep found.
Results get_unedited(hid_t file, FileState state, const std::filesystem::path& path, Reading reading) {
  const auto edited = [&](const std::string& cause) {
    return EditedFile(
        path.string() + cause +
        ". Its answers are not used: `gamesweep run` with this --output sets it aside and solves "
        "them again. Or restore it from a copy, or move it away");
  };
  // Version 0.1 went on with such answers, and left this mark, which does not say which they are.
  if (h5::has_attribute(file, "edits"))
    throw edited(" took answers from a file that another program had changed");
  if (state == FileState::sound) return get_results(file, reading);
  if (!h5::has_attribute(file, "content_checksum"))
    throw edited(" was rewritten by another program, and has no checksum to show that it is unchanged");
  try {
    Results results = get_results(file, Reading::whole);
    if (static_cast<std::uint64_t>(h5::get_integer(file, "content_checksum")) == content_checksum(results))
      return results;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::system_error&) {
    throw;
  } catch (const std::exception& error) {
    throw edited(std::string(" was changed by another program, and cannot be read: ") + error.what());
  }
  throw edited(" was changed by another program");
}

// Returns `use(file, state)`, if the file is one of ours.
template <typename Use>
auto with_results_file(const std::filesystem::path& path, const Use& use) {
  const auto foreign = [&] { return ForeignFile(path.string() + " is not a gamesweep results file"); };
  const FileState state = inspect_seal(File(path, O_RDONLY | O_NONBLOCK));
  if (state == FileState::not_hdf5) throw foreign();
  if (state == FileState::held) {
    throw HeldFile(path.string() +
                   " is open for writing in another program, such as a notebook, or one died while it was. "
                   "Close it there; if nothing has it open, run: " +
                   shell_words({"h5clear", "-s", path.string()}));
  }
  try {
    if (state == FileState::damaged) throw h5::Error("it does not match its checksum");
    const std::scoped_lock lock(library_mutex);
    const h5::Handle file = h5::open_file(path);
    if (!h5::has_attribute(file, "format") || h5::get_text(file, "format") != format_name) throw foreign();
    if (const auto version = h5::get_integer(file, "format_version"); version != results_format_version) {
      throw ForeignFile(path.string() + " has format version " + std::to_string(version) +
                        ", which needs a newer gamesweep");
    }
    return use(file, state);
  } catch (const EditedFile&) {
    throw;
  } catch (const ForeignFile&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot read " + path.string());
  } catch (const std::exception& error) {
    throw DamagedFile(path.string() + " is damaged: " + error.what());
  }
}

// Takes over the notes of the file that the draft will replace. Returns why that file must be kept, if it
// must.
std::string take_over(const std::filesystem::path& path, hid_t draft, const Results& results) try {
  if (!std::filesystem::exists(path) || std::filesystem::is_empty(path)) return "";
  return with_results_file(path, [&](hid_t old, FileState state) -> std::string {
    std::vector<std::string> left;
    if (state != FileState::sound || h5::has_attribute(old, h5::notes_mark))
      left = h5::carry_notes(old, draft, results);
    get_unedited(old, state, path, Reading::heading);
    if (left.empty()) return "";
    return "has " + counted(left.size(), "note") + " with no place in the new tables, such as " +
           terminal_text(left.front());
  });
} catch (const EditedFile&) {
  return "has answers that another program may have changed, which are not used";
} catch (const HeldFile&) {
  return "is open for writing in another program";
} catch (const DamagedFile&) {
  return "cannot be read whole";
} catch (const ForeignFile&) {
  return "was replaced by a file of another kind";
}

// Gives the file a second name where it can, so that readers never miss the first.
void set_aside(const std::filesystem::path& path, const std::string& reason) {
  std::filesystem::path aside;
  for (int number = 1; aside.empty() || exists(symlink_status(aside)); ++number)
    aside = with_suffix(path, ".aside-" + std::to_string(number));
  std::error_code cannot_link;
  std::filesystem::create_hard_link(path, aside, cannot_link);
  if (cannot_link) std::filesystem::rename(path, aside);
  log_warning(path.string() + " " + reason + "; it is kept as " + aside.string());
}

}  // namespace

std::size_t longest_text(const Table& table, std::size_t column) {
  std::size_t longest = 0;
  for (const std::string& text : table.dictionary(column)) longest = std::max(longest, text.size());
  return longest;
}

Results read_results(const std::filesystem::path& path, Reading reading) {
  Results results = retry_if_stale([&] {
    return with_results_file(
        path, [&](hid_t file, FileState state) { return get_unedited(file, state, path, reading); });
  });
  if (reading == Reading::whole && results.excerpt && !results.excerpt->claims.empty())
    log_warning(path.string() + " lists only its own shard's jobs, so its claims wait for the merge");
  return results;
}

void write_results(const Results& results, const std::filesystem::path& path, const std::atomic<bool>* stop) {
  Replacement replacement(path);
  std::error_code absent;
  const auto last_change = std::filesystem::last_write_time(path, absent);
  std::string reason_to_keep;
  try {
    const std::scoped_lock lock(library_mutex);
    h5::Handle file = h5::create_file(replacement.draft());
    put_results(file, results, stop);
    reason_to_keep = take_over(path, file, results);
    file.close();
  } catch (const h5::Error& error) {
    throw std::runtime_error("cannot write " + path.string() + ": " + error.what());
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
  append_seal(replacement.draft());
  if (const auto change = std::filesystem::last_write_time(path, absent); !absent && change != last_change)
    reason_to_keep = "was changed while its next version was being written";
  if (!reason_to_keep.empty()) set_aside(path, reason_to_keep);
  replacement.commit();
}

}  // namespace gamesweep::jobs
