#include "jobs/store/hdf5/copier.hpp"

#include <cstddef>
#include <cstring>
#include <vector>

namespace gamesweep::jobs::h5 {
namespace {

bool has_references(hid_t type) { return checked(H5Tdetect_class(type, H5T_REFERENCE)) > 0; }

// An attribute's values in memory, whose parts of variable length belong to the library.
class AttributeValues {
 public:
  explicit AttributeValues(hid_t attribute)
      : type_(H5Tcopy(Handle(H5Aget_type(attribute)))),
        space_(H5Aget_space(attribute)),
        count_(static_cast<std::size_t>(checked(H5Sget_simple_extent_npoints(space_)))),
        bytes_((count_ + 1) * H5Tget_size(type_)) {  // The library wants a buffer even for no values.
    checked(H5Aread(attribute, type_, data()));
  }
  AttributeValues(const AttributeValues&) = delete;
  AttributeValues& operator=(const AttributeValues&) = delete;
  ~AttributeValues() { H5Dvlen_reclaim(type_, space_, H5P_DEFAULT, data()); }

  [[nodiscard]] hid_t type() const { return type_; }
  [[nodiscard]] hid_t space() const { return space_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  void* data() { return bytes_.data(); }

 private:
  Handle type_;
  Handle space_;
  std::size_t count_;
  std::vector<std::byte> bytes_;
};

}  // namespace

void Copier::copy_link(const std::string& path, const H5L_info_t& link) const {
  std::string value(link.u.val_size, '\0');
  checked(H5Lget_val(from_, path.c_str(), value.data(), value.size(), H5P_DEFAULT));
  const std::string place = new_path_(path);
  if (link.type == H5L_TYPE_SOFT) {
    checked(H5Lcreate_soft(new_path_(value).c_str(), to_, place.c_str(), H5P_DEFAULT, H5P_DEFAULT));
    return;
  }
  const char* file = nullptr;
  const char* object = nullptr;
  checked(H5Lunpack_elink_val(value.data(), value.size(), nullptr, &file, &object));
  checked(H5Lcreate_external(file, object, to_, place.c_str(), H5P_DEFAULT, H5P_DEFAULT));
}

void Copier::copy_member(const std::string& path) const {
  H5L_info_t link{};
  checked(H5Lget_info(from_, path.c_str(), &link, H5P_DEFAULT));
  if (link.type != H5L_TYPE_HARD) return copy_link(path, link);
  const Handle object = open_object(from_, path);
  if (H5Iget_type(object) == H5I_GROUP) return create_group(to_, new_path_(path)).close();
  if (H5Iget_type(object) == H5I_DATASET && has_references(Handle(H5Dget_type(object))))
    throw Error("the library would copy its references as null");
  const Handle options(H5Pcreate(H5P_OBJECT_COPY));
  checked(H5Pset_copy_object(options, H5O_COPY_WITHOUT_ATTR_FLAG));
  checked(H5Ocopy(from_, path.c_str(), to_, new_path_(path).c_str(), options, H5P_DEFAULT));
}

void Copier::redirect_references(hid_t type, void* values, std::size_t count) const {
  if (!has_references(type)) return;
  for (std::size_t at = 0; at < count; ++at) {
    std::byte* value = static_cast<std::byte*>(values) + at * H5Tget_size(type);
    if (H5Tget_class(type) == H5T_VLEN) {
      hvl_t list{};
      std::memcpy(&list, value, sizeof list);
      redirect_references(Handle(H5Tget_super(type)), list.p, list.len);
    } else if (H5Tget_class(type) == H5T_COMPOUND) {
      for (unsigned member = 0; std::cmp_less(member, H5Tget_nmembers(type)); ++member)
        redirect_references(Handle(H5Tget_member_type(type, member)),
                            value + H5Tget_member_offset(type, member), 1);
    } else if (H5Tequal(type, H5T_STD_REF_OBJ) > 0) {
      std::string target(checked(H5Rget_name(from_, H5R_OBJECT, value, nullptr, 0)), '\0');
      checked(H5Rget_name(from_, H5R_OBJECT, value, target.data(), target.size() + 1));
      checked(H5Rcreate(value, to_, new_path_(target).c_str(), H5R_OBJECT, H5I_INVALID_HID));
    } else {
      throw Error("it has references of another kind");
    }
  }
}

void Copier::copy_attribute(const std::string& path, const std::string& name) const {
  AttributeValues values(Handle(H5Aopen(open_object(from_, path), name.c_str(), H5P_DEFAULT)));
  redirect_references(values.type(), values.data(), values.count());
  const Handle owner = open_object(to_, new_path_(path));
  Handle copy(H5Acreate2(owner, name.c_str(), values.type(), values.space(), H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(copy, values.type(), values.data()));
  copy.close();
}

}  // namespace gamesweep::jobs::h5
