// Values of short games. Their work is done on the caller's thread, since most of it takes microseconds.
#include <pybind11/stl.h>

#include <chrono>
#include <memory>
#include <mutex>
#include <tuple>

#include "jobs/positions/value_figures.hpp"
#include "jobs/report/picture/pictures.hpp"
#include "jobs/run/resources.hpp"
#include "python/core/convert.hpp"
#include "solver/values/value.hpp"

namespace gamesweep::python {
namespace {

using values::Player;

constexpr std::chrono::milliseconds time_between_looks(50);

void look_for_signals() {
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// What all values share. It is freed with the last of them.
class Workshop {
 public:
  explicit Workshop(std::size_t bytes) : memory_(bytes) {
    budget_.save_every(time_between_looks, look_for_signals);
  }

  // Needs the GIL.
  static std::shared_ptr<Workshop> current() {
    static const std::size_t bytes = jobs::default_memory();
    static std::weak_ptr<Workshop> last;
    std::shared_ptr<Workshop> workshop = last.lock();
    if (!workshop) last = workshop = std::make_shared<Workshop>(bytes);
    return workshop;
  }

  [[nodiscard]] const values::Calculator& calculator() const { return calculator_; }

  // Without the GIL. Ctrl-C also ends the wait for another thread's work.
  template <typename Work>
  auto attend(Work work) try {
    const py::gil_scoped_release release;
    if (is_attending) throw std::runtime_error("a signal handler cannot use the values that it interrupts");
    std::unique_lock turn(mutex_, std::defer_lock);
    while (!turn.try_lock_for(time_between_looks)) look_for_signals();
    const Attendance attendance;
    return work();
  } catch (const std::overflow_error& error) {
    PyErr_SetString(PyExc_OverflowError, error.what());
    throw py::error_already_set();
  }

 private:
  static inline thread_local bool is_attending = false;
  struct Attendance {
    Attendance() { is_attending = true; }
    Attendance(const Attendance&) = delete;
    Attendance& operator=(const Attendance&) = delete;
    ~Attendance() { is_attending = false; }
  };

  MemoryPool memory_;
  Budget budget_;
  values::Calculator calculator_{memory_, budget_};
  std::timed_mutex mutex_;
};

struct OwnedValue {
  std::shared_ptr<Workshop> workshop;  // First, so that it outlives the value.
  values::Value value;
};

using OwnedValues = std::vector<OwnedValue>;

template <typename Make>
OwnedValue made(Make make) {
  const std::shared_ptr<Workshop> workshop = Workshop::current();
  return {workshop, workshop->attend([&] { return make(workshop->calculator()); })};
}

OwnedValue read_owned(const Text& text) {
  return made([&](const values::Calculator& calculator) { return calculator.read(text); });
}

OwnedValue owned_with_options(const OwnedValues& left, const OwnedValues& right) {
  const auto bare = [](const OwnedValues& options) {
    std::vector<values::Value> list;
    list.reserve(options.size());
    for (const OwnedValue& option : options) list.push_back(option.value);
    return list;
  };
  return made(
      [&](const values::Calculator& calculator) { return calculator.with_options(bare(left), bare(right)); });
}

OwnedValue negative_of(const OwnedValue& game) {
  return made([&](const values::Calculator&) { return -game.value; });
}

OwnedValue sum_of(const OwnedValue& game, const OwnedValue& other) {
  return made([&](const values::Calculator&) { return game.value + other.value; });
}

bool is_at_most(const OwnedValue& game, const OwnedValue& bound) {
  return game.workshop->attend([&] { return game.value <= bound.value; });
}

Text owned_text(const OwnedValue& game, std::optional<std::size_t> most) {
  return game.workshop->attend([&] { return game.value.text(most.value_or(SIZE_MAX)); });
}

std::string class_letter(const OwnedValue& game) {
  return {"?LRNP"[static_cast<std::size_t>(game.value.outcome_class())]};
}

OwnedValues owned_options(const OwnedValue& game, bool of_left) {
  OwnedValues options;
  for (const values::Value& option :
       game.workshop->attend([&] { return game.value.options(of_left ? Player::left : Player::right); }))
    options.push_back({game.workshop, option});
  return options;
}

values::Thermograph owned_thermograph(const OwnedValue& game) {
  return game.workshop->attend([&] { return game.value.thermograph(); });
}

// The mean, the temperature and the two stops.
auto measures_of(const OwnedValue& game) {
  const values::Thermograph found = owned_thermograph(game);
  return std::tuple(found.mean().text(), found.temperature.text(), found.stop(Player::left).text(),
                    found.stop(Player::right).text());
}

// Its title, and an SVG file.
std::pair<Text, Text> thermograph_file(const OwnedValue& game) {
  const jobs::Figure figure = jobs::thermograph_figure(owned_text(game, 1000), owned_thermograph(game));
  return {figure.title, jobs::picture::svg_file(jobs::picture::standalone(figure), figure.title)};
}

}  // namespace

void bind_values(py::module_& module) {
  py::class_<OwnedValue>(module, "Value")
      .def("place", [](const OwnedValue& game) { return static_cast<std::uint32_t>(game.value.place()); })
      .def("text", owned_text)
      .def("is_number", [](const OwnedValue& game) { return game.value.is_number(); })
      .def("outcome_class", class_letter)
      .def("options", owned_options)
      .def("measures", measures_of)
      .def("thermograph", thermograph_file)
      .def("negative", negative_of)
      .def("plus", sum_of)
      .def("at_most", is_at_most);
  module.def("read_value", read_owned);
  module.def("with_options", owned_with_options);
}

}  // namespace gamesweep::python
