// The module gamesweep._core. python/gamesweep/_core.pyi lists what it has.
#include <pybind11/stl.h>

#include <system_error>
#include <tuple>

#include "jobs/budget/memory_account.hpp"
#include "jobs/game/match.hpp"
#include "jobs/games/registry.hpp"
#include "jobs/input/error.hpp"
#include "jobs/store/file_kind.hpp"
#include "jobs/store/results_file.hpp"
#include "jobs/store/version.hpp"
#include "python/core/convert.hpp"

namespace gamesweep::python {
namespace {

template <typename... Kinds>
bool is_any_of(const std::exception& error) {
  return (... || (dynamic_cast<const Kinds*>(&error) != nullptr));
}

PyObject* python_class_of(const std::exception& error) {
  if (is_any_of<jobs::ConfigError, jobs::IllegalMove, jobs::ForeignFile, jobs::DamagedFile,
                std::invalid_argument>(error))
    return PyExc_ValueError;
  if (is_any_of<std::bad_alloc, OutOfBudget, jobs::MemoryRefused>(error)) return PyExc_MemoryError;
  if (is_any_of<Interrupted>(error)) return PyExc_TimeoutError;  // After Ctrl-C, nobody sees it.
  return is_any_of<jobs::WouldOverwrite>(error) ? PyExc_FileExistsError : PyExc_RuntimeError;
}

void raise_in_python(std::exception_ptr thrown) try {
  std::rethrow_exception(std::move(thrown));
} catch (const py::builtin_exception&) {
  throw;
} catch (const py::error_already_set&) {
  throw;
} catch (const std::system_error& error) {
  // By the number, Python chooses a class such as FileNotFoundError.
  PyErr_SetObject(PyExc_OSError,
                  py::make_tuple(error.code().value(), as_python(error.what(), "replace")).ptr());
} catch (const std::exception& error) {
  PyErr_SetObject(python_class_of(error), as_python(error.what(), "replace").ptr());
}

py::list describe_games() {
  py::list games;
  for (const jobs::Game& game : jobs::all_games()) {
    py::list keys;
    for (const jobs::Key& key : game.keys) keys.append(py::make_tuple(key.name, key.fallback, key.help));
    py::list columns;
    for (const jobs::Column& column : game.columns) columns.append(py::make_tuple(column.name, column.help));
    games.append(py::make_tuple(game.name, game.summary, game.rules, keys, columns));
  }
  return games;
}

void bind_all(py::module_& module) {
  py::register_local_exception_translator(raise_in_python);
  module.def("version", jobs::program_version);
  module.def("games", describe_games);
  bind_calls(module);
  bind_results(module);
  bind_sweeps(module);
  bind_match(module);
  bind_values(module);
}

}  // namespace
}  // namespace gamesweep::python

PYBIND11_MODULE(_core, module) { gamesweep::python::bind_all(module); }
