#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <string_view>
#include <vector>

namespace gamesweep::python {

namespace py = pybind11;

// Text that crosses the border. Unlike std::string it survives bytes that are no UTF-8, which a file's name
// or a damaged file may have.
struct Text : std::string {
  Text() = default;
  Text(std::string text) : std::string(std::move(text)) {}
  Text(std::string_view text) : std::string(text) {}
};

using Texts = std::vector<Text>;

inline std::vector<std::string> as_strings(const Texts& texts) { return {texts.begin(), texts.end()}; }

inline py::str as_python(std::string_view text, const char* errors = "surrogateescape") {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), errors);
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

// For the functions that let other Python threads run meanwhile.
using WithoutGil = py::call_guard<py::gil_scoped_release>;

// Each adds its classes and functions to the module.
void bind_calls(py::module_& module);
void bind_results(py::module_& module);
void bind_sweeps(py::module_& module);
void bind_match(py::module_& module);
void bind_values(py::module_& module);

}  // namespace gamesweep::python

template <>
struct pybind11::detail::type_caster<gamesweep::python::Text> {
  PYBIND11_TYPE_CASTER(gamesweep::python::Text, const_name("str"));

  bool load(handle source, bool /*convert*/) {
    if (!isinstance<str>(source)) return false;
    PyObject* const encoded = PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape");
    if (encoded == nullptr) throw error_already_set();
    value = std::string(reinterpret_steal<bytes>(encoded));
    return true;
  }

  static handle cast(const gamesweep::python::Text& text, return_value_policy /*policy*/, handle /*parent*/) {
    return gamesweep::python::as_python(text).release();
  }
};
