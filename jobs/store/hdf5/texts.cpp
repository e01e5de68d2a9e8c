#include "jobs/store/hdf5/texts.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace gamesweep::jobs::h5 {
namespace {

constexpr hsize_t texts_at_once = 1 << 13;

// How a dataset of strings holds an entry: the length, and a place in the file's heap.
using HeapReference = std::array<std::byte, 16>;

// By code + 1, so that the empty entry comes first.
std::vector<const char*> texts_by_code(const Table& table, std::size_t column) {
  std::vector<const char*> texts{""};
  for (const std::string& text : table.dictionary(column)) texts.push_back(text.c_str());
  return texts;
}

Handle put_separate_texts(hid_t group, const std::string& name, std::span<const std::int32_t> codes,
                          const std::vector<const char*>& by_code) {
  const Handle type = text_type();
  const hsize_t size = codes.size();
  Handle dataset = create_dataset(group, name, type, {&size, 1});
  std::vector<const char*> texts;
  for (hsize_t first = 0; first < codes.size(); first += texts_at_once) {
    const hsize_t count = std::min<hsize_t>(texts_at_once, codes.size() - first);
    texts.clear();
    for (const std::int32_t code : codes.subspan(first, count)) texts.push_back(by_code[code + 1]);
    write_rows(dataset, type, first, count, static_cast<const void*>(texts.data()));
  }
  return dataset;
}

Handle chunks_of(hsize_t entries) {
  Handle properties(H5Pcreate(H5P_DATASET_CREATE));
  checked(H5Pset_obj_track_times(properties, false));
  checked(H5Pset_chunk(properties, 1, &entries));
  return properties;
}

// As it lies in the file. Empty if it was never written, or skipped a filter.
std::vector<Bytef> stored_chunk(hid_t dataset, hsize_t first) {
  hsize_t size = 0;
  if (H5Dget_chunk_storage_size(dataset, &first, &size) < 0 || size == 0) return {};
  std::vector<Bytef> bytes(size);
  std::uint32_t skipped_filters = 0;
#if H5_VERSION_GE(2, 0, 0)
  std::size_t room = size;
  checked(H5Dread_chunk2(dataset, H5P_DEFAULT, &first, &skipped_filters, bytes.data(), &room));
#else
  checked(H5Dread_chunk(dataset, H5P_DEFAULT, &first, &skipped_filters, bytes.data()));
#endif
  return skipped_filters == 0 ? bytes : std::vector<Bytef>();
}

// The texts go through a dataset without a name. That vanishes, and they stay.
std::vector<HeapReference> put_on_heap(hid_t group, const std::vector<const char*>& texts) {
  const Handle type = text_type();
  const hsize_t count = texts.size();
  Handle carrier(H5Dcreate_anon(group, type, make_space({&count, 1}), chunks_of(count), H5P_DEFAULT));
  checked(H5Dwrite(carrier, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, static_cast<const void*>(texts.data())));
  checked(H5Dflush(carrier));
  std::vector<HeapReference> references(count);
  const std::vector<Bytef> bytes = stored_chunk(carrier, 0);
  if (bytes.size() != count * sizeof(HeapReference))
    throw Error("this HDF5 library stores text in an unknown way");
  std::memcpy(references.data(), bytes.data(), bytes.size());
  carrier.close();
  return references;
}

// Equal entries refer to one string, where H5Dwrite would spend 40 bytes and a search of the heap on each.
// Readers see an ordinary dataset.
Handle put_shared_texts(hid_t group, const std::string& name, std::span<const std::int32_t> codes,
                        const std::vector<const char*>& by_code) {
  const std::vector<HeapReference> references = put_on_heap(group, by_code);
  const Handle properties = chunks_of(texts_at_once);
  checked(H5Pset_deflate(properties, Z_BEST_SPEED));
  const hsize_t size = codes.size();
  Handle dataset(H5Dcreate2(group, name.c_str(), text_type(), make_space({&size, 1}), H5P_DEFAULT, properties,
                            H5P_DEFAULT));

  std::vector<HeapReference> chunk(texts_at_once);
  const std::size_t chunk_bytes = std::span(chunk).size_bytes();
  std::vector<Bytef> packed(compressBound(chunk_bytes));
  for (hsize_t first = 0; first < size; first += texts_at_once) {
    for (hsize_t at = 0; at < texts_at_once; ++at)
      chunk[at] = first + at < size ? references[codes[first + at] + 1] : HeapReference{};
    uLongf packed_bytes = packed.size();
    if (compress2(packed.data(), &packed_bytes, reinterpret_cast<const Bytef*>(chunk.data()), chunk_bytes,
                  Z_BEST_SPEED) != Z_OK) {
      throw Error("compression failed");
    }
    checked(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, &first, packed_bytes, packed.data()));
  }
  return dataset;
}

// Calls `take` with each text, and its place among the chosen rows.
template <typename Take>
void read_texts(hid_t dataset, const RowChoice& rows, Take take) {
  const Handle type = text_type();
  for (hsize_t first = 0; first < rows.count; first += texts_at_once) {
    const hsize_t count = std::min<hsize_t>(texts_at_once, rows.count - first);
    std::vector<char*> texts(count);
    std::vector<std::unique_ptr<char, herr_t (*)(void*)>> owners;
    owners.reserve(count);
    rows.read(dataset, type, first, count, static_cast<void*>(texts.data()));
    for (char* text : texts) owners.emplace_back(text, H5free_memory);
    for (hsize_t row = 0; row < count; ++row) take(first + row, texts[row] != nullptr ? texts[row] : "");
  }
}

bool has_shared_layout(hid_t dataset) {
  const Handle properties(H5Dget_create_plist(dataset));
  hsize_t entries = 0;
  return H5Pget_layout(properties) == H5D_CHUNKED && H5Pget_chunk(properties, 1, &entries) == 1 &&
         entries == texts_at_once && H5Pget_nfilters(properties) == 1 &&
         H5Pget_filter2(properties, 0, nullptr, nullptr, nullptr, 0, nullptr, nullptr) == H5Z_FILTER_DEFLATE;
}

// Fetches each string once. H5Dread would search the heap for every row, and in no order that a cache could
// follow. False if the dataset is not as `put_shared_texts` writes it.
bool get_shared_texts(hid_t dataset, Table& table, std::size_t column, hsize_t size) {
  if (!has_shared_layout(dataset)) return false;
  Dictionary references;
  std::vector<hsize_t> first_rows;  // Of each reference.
  std::vector<std::int32_t> numbers(texts_at_once);
  std::string chunk(texts_at_once * sizeof(HeapReference), '\0');
  for (hsize_t first = 0; first < size; first += texts_at_once) {
    const std::vector<Bytef> packed = stored_chunk(dataset, first);
    uLongf bytes = chunk.size();
    if (uncompress(reinterpret_cast<Bytef*>(chunk.data()), &bytes, packed.data(), packed.size()) != Z_OK ||
        bytes != chunk.size()) {
      return false;
    }
    const hsize_t count = std::min(texts_at_once, size - first);
    std::vector<hsize_t> fresh;
    for (hsize_t at = 0; at < count; ++at) {
      numbers[at] =
          references.add(std::string_view(chunk).substr(at * sizeof(HeapReference), sizeof(HeapReference)));
      if (numbers[at] < std::ssize(first_rows)) continue;
      first_rows.push_back(first + at);
      fresh.push_back(first + at);
    }
    read_texts(dataset, {fresh.size(), &fresh},
               [&](hsize_t place, const char* text) { table.set(fresh[place], column, std::string(text)); });
    for (hsize_t at = 0; at < count; ++at)
      table.set(first + at, column, table.at(first_rows[numbers[at]], column));
  }
  return true;
}

}  // namespace

Handle put_texts(hid_t group, const Table& table, std::size_t column) {
  const Column& described = table.columns()[column];
  const std::vector<const char*> by_code = texts_by_code(table, column);
  const bool repetitive = table.size() > texts_at_once && by_code.size() * 2 < table.size();
  return (repetitive ? put_shared_texts : put_separate_texts)(group, described.name, table.codes(column),
                                                              by_code);
}

void get_texts(hid_t dataset, Table& table, std::size_t column, const RowChoice& rows) {
  if (rows.listed == nullptr && rows.count > texts_at_once &&
      get_shared_texts(dataset, table, column, rows.count))
    return;
  read_texts(dataset, rows,
             [&](hsize_t row, const char* text) { table.set(row, column, std::string(text)); });
}

}  // namespace gamesweep::jobs::h5
