#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/table/table.hpp"

// A table as an HDF5 group with one dataset for each column.
namespace gamesweep::jobs::h5 {

void put_table(hid_t group, const Table& table);
// With a list, only those rows.
Table get_table(hid_t group, const std::vector<hsize_t>* rows = nullptr);
// Of a table of jobs: the rows that were tried, or nothing if that is too many to be worth picking out.
std::optional<std::vector<hsize_t>> few_tried_rows(hid_t group);

// What the codes 0, 1, 2... of a dataset mean, as the attributes of the CF conventions.
void put_labels(hid_t dataset, const std::vector<std::string>& labels);
std::vector<std::string> get_labels(hid_t dataset);

// A list of names as one text, with spaces between them. A space within a name becomes U+00A0.
std::string joined_words(const std::vector<std::string>& words);
std::vector<std::string> get_words(hid_t object, const char* name);

}  // namespace gamesweep::jobs::h5
