#pragma once

#include "jobs/store/hdf5/handles.hpp"
#include "jobs/table/table.hpp"

// A column of text as a dataset of variable-length strings.
namespace gamesweep::jobs::h5 {

Handle put_texts(hid_t group, const Table& table, std::size_t column);
void get_texts(hid_t dataset, Table& table, std::size_t column, const RowChoice& rows);

}  // namespace gamesweep::jobs::h5
