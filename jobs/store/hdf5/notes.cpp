#include "jobs/store/hdf5/notes.hpp"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>

#include "jobs/store/hdf5/arrays.hpp"
#include "jobs/store/hdf5/copier.hpp"
#include "jobs/store/hdf5/sweeps.hpp"
#include "jobs/store/hdf5/tables.hpp"
#include "jobs/store/job_index.hpp"

namespace gamesweep::jobs::h5 {
namespace {

// What an object is in the layout of a results file.
enum class Part : std::uint8_t { root, retained, table, statistics, column, folder, array, scale, note };

struct Note {
  std::string path;
  std::optional<std::string> attribute;  // Without one, the note is the member itself.
  std::vector<hsize_t> extents;
};

// `columns` are those of the nearest table.
Part part_of(hid_t member, const std::string& name, Part parent, const std::vector<std::string>& columns) {
  if (parent == Part::root || parent == Part::retained) {
    if (is_sweep(member)) return Part::table;
    return parent == Part::root && name == retained_group ? Part::retained : Part::note;
  }
  if (parent == Part::table) {
    if (std::ranges::count(columns, name) > 0) return Part::column;
    if (name == "index") return Part::scale;
    if (name == "_jobs") return Part::table;
    if (name == "statistics") return Part::statistics;
  } else if (parent != Part::folder) {
    return Part::note;
  } else if (is_array(member)) {
    return Part::array;
  } else if (has_attribute(member, "REFERENCE_LIST") && H5Dget_storage_size(member) == 0) {
    return Part::scale;
  }
  return holds_arrays(member) ? Part::folder : Part::note;
}

// Of the root's, only those that a file may lack.
bool is_own_attribute(const std::string& name, Part part, const std::vector<std::string>& columns) {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  // netCDF's numbering of dimensions would be false in another file, and its readers do without.
  if (name.starts_with("_Netcdf4") || name == "_NCProperties") return true;
  switch (part) {
    case Part::root:
      return is_among({"config_file", "plan_digest", "edits", notes_mark});
    case Part::table:
      return is_among({"game", "rules_version", "skipped", "claims", "columns"});
    case Part::statistics:
      return name == "rows" || name.starts_with("status_") || name.starts_with("outcome_") ||
             std::ranges::count(columns, name) > 0;
    case Part::column:
      return is_among({"long_name", "role", "empty_value", "longest_entry", "decimals", "flag_values",
                       "flag_meanings", "DIMENSION_LIST"});
    case Part::array:
      return is_among({"axes", "array", "job", "flag_values", "flag_meanings", "DIMENSION_LIST"});
    case Part::scale:
      return is_among({"CLASS", "NAME", "REFERENCE_LIST"});
    default:
      return false;
  }
}

// Each group comes before its members. Throws Error if groups hold each other.
void find_notes(hid_t object, const std::string& path, Part part, std::vector<std::string> columns,
                std::vector<Note>& notes) {
  if (std::ranges::count(path, '/') > deepest_group) throw Error("its groups are nested too deeply");
  if (part == Part::table) columns = get_words(object, "columns");
  for (const std::string& name : attributes_of(object)) {
    if (is_own_attribute(name, part, columns)) continue;
    const Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
    notes.push_back({path.empty() ? "/" : path, name, extents_of(attribute)});
  }
  if (H5Iget_type(object) != H5I_GROUP) return;
  const std::string prefix = path + "/";
  for (const std::string& name : members_of(object, Links::symbolic)) notes.push_back({prefix + name});
  for (const std::string& name : members_of(object)) {
    const Handle member = open_object(object, name);
    const Part its_part = part_of(member, name, part, columns);
    if (its_part == Part::note) {
      notes.push_back({prefix + name});
      if (H5Iget_type(member) == H5I_DATASET) notes.back().extents = extents_of(member);
    }
    find_notes(member, prefix + name, its_part, columns, notes);
  }
}

bool same_rows(const SweepResults& one, const SweepResults& other) {
  if (one.game != other.game || one.jobs.size() != other.jobs.size()) return false;
  const ColumnMatch match(one, other);
  for (std::size_t row = 0; row < one.jobs.size(); ++row) {
    if (!match.same_job(row, row)) return false;
  }
  return true;
}

// Where the old file's sweeps are in the new one. A table is read only if a note depends on it.
class SweepHomes {
 public:
  SweepHomes(hid_t old_file, const Results& results) : old_file_(old_file), results_(&results) {}

  // Throws Error if the path is within a sweep that is gone.
  std::string new_path(const std::string& path) {
    const std::string top = top_of(path);
    if (top == retained_group) throw Error("retained tables are made anew");
    return is_old_sweep(top) ? "/" + home_of(top).name + path.substr(top.size() + 1) : path;
  }

  // Throws Error if the note has an entry for each row, and the rows have changed.
  void check_rows(const Note& note) {
    const std::string top = top_of(note.path);
    if (note.extents.empty() || !is_old_sweep(top)) return;
    const auto goes_by = [&](const std::string& table) {
      return has_member(old_file_, table) &&
             std::ranges::count(note.extents, extents_of(open_object(old_file_, table + "/index")).at(0)) > 0;
    };
    if (!goes_by(top) && !goes_by(top + "/_jobs")) return;
    if (!same_rows(old_sweep(top), home_of(top))) throw Error("the rows have changed");
  }

 private:
  static std::string top_of(const std::string& path) {
    return path.starts_with('/') ? path.substr(1, path.find('/', 1) - 1) : "";
  }

  [[nodiscard]] bool is_old_sweep(const std::string& name) const {
    return !name.empty() && has_member(old_file_, name) && is_hard_link(old_file_, name) &&
           is_sweep(open_object(old_file_, name));
  }

  const SweepResults& old_sweep(const std::string& name) {
    if (last_read_.name != name) last_read_ = get_sweep(open_object(old_file_, name), name, Reading::keys);
    return last_read_;
  }

  // The sweep of its name, or else a new one with its rows.
  const SweepResults& home_of(const std::string& name) {
    const auto [home, is_new] = homes_.try_emplace(name, nullptr);
    if (is_new) home->second = results_->find(name);
    for (const SweepResults& sweep : results_->sweeps) {
      if (!is_new || home->second != nullptr) break;
      if (!has_member(old_file_, sweep.name) && same_rows(old_sweep(name), sweep)) home->second = &sweep;
    }
    if (home->second == nullptr) throw Error("the sweep is gone");
    return *home->second;
  }

  hid_t old_file_;
  const Results* results_;
  std::map<std::string, const SweepResults*> homes_;
  SweepResults last_read_;
};

}  // namespace

std::vector<std::string> carry_notes(hid_t old_file, hid_t new_file, const Results& results) {
  std::vector<Note> notes;
  find_notes(open_object(old_file, "/"), "", Part::root, {}, notes);
  std::erase_if(notes, [&](const Note& note) {
    return note.path == "/" && note.attribute && has_attribute(new_file, note.attribute->c_str());
  });
  // An attribute may refer to any member.
  std::ranges::stable_partition(notes, [](const Note& note) { return !note.attribute; });

  SweepHomes homes(old_file, results);
  const Copier copier(old_file, new_file, [&](const std::string& path) { return homes.new_path(path); });
  std::vector<std::string> left;
  for (const Note& note : notes) {
    // The parts of a member that was left must not go to another of its name.
    const auto holds_it = [&](const std::string& path) { return (note.path + "/").starts_with(path + "/"); };
    if (std::ranges::any_of(left, holds_it)) continue;
    try {
      homes.check_rows(note);
      note.attribute ? copier.copy_attribute(note.path, *note.attribute) : copier.copy_member(note.path);
    } catch (const Error&) {
      left.push_back(note.attribute ? "the attribute `" + *note.attribute + "` of " + note.path : note.path);
    }
  }
  if (!notes.empty()) put_integer(new_file, notes_mark, 1);
  return left;
}

}  // namespace gamesweep::jobs::h5
