#include "python/core/call.hpp"

#include <pybind11/stl.h>

#include <chrono>
#include <condition_variable>
#include <utility>

#include "jobs/budget/memory_account.hpp"
#include "jobs/input/yaml.hpp"
#include "jobs/run/preparation.hpp"

namespace gamesweep::python {
namespace {

thread_local Call* call_of_thread = nullptr;

std::mutex jobs_mutex;
std::condition_variable jobs_ended;
Call* call_with_jobs = nullptr;

void pass_to_call(jobs::LogKind kind, std::string_view message) {
  const jobs::Unwatched unwatched;
  const std::scoped_lock lock(jobs_mutex);
  Call* const call = call_of_thread != nullptr ? call_of_thread : call_with_jobs;
  if (call != nullptr) call->receive(kind, message);
}

}  // namespace

Call::Scope::Scope(Call& call) { call_of_thread = &call; }
Call::Scope::~Scope() { call_of_thread = nullptr; }

Call::JobsScope::JobsScope(Call& call) {
  std::unique_lock lock(jobs_mutex);
  while (call_with_jobs != nullptr && !call.stop) jobs_ended.wait_for(lock, std::chrono::milliseconds(50));
  if (call.stop) throw Interrupted();
  call_with_jobs = &call;
}

Call::JobsScope::~JobsScope() {
  const std::scoped_lock lock(jobs_mutex);
  call_with_jobs = nullptr;
  jobs_ended.notify_all();
}

bool Call::is_running_jobs() const {
  const std::scoped_lock lock(jobs_mutex);
  return call_with_jobs == this;
}

void Call::receive(jobs::LogKind kind, std::string_view message) {
  const std::scoped_lock lock(mutex_);
  if (kind == jobs::LogKind::progress) progress_ = message;
  if (kind == jobs::LogKind::warning) warnings_.emplace_back(message);
  if (kind == jobs::LogKind::error) errors_.append(errors_.empty() ? "" : "\n").append(message);
}

Text Call::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

Texts Call::take_warnings() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(warnings_, {});
}

std::string Call::errors() const {
  const std::scoped_lock lock(mutex_);
  return errors_;
}

jobs::Limits limits_of(const Texts& words) { return jobs::read_limits(jobs::parse_words(as_strings(words))); }

jobs::Resources resources_of(const Texts& limit_words) {
  return jobs::resources_under(limits_of(limit_words));
}

void bind_calls(py::module_& module) {
  jobs::redirect_log(pass_to_call);
  py::class_<Call>(module, "Call")
      .def(py::init())
      .def("stop", [](Call& call) { call.stop = true; })
      .def("is_running_jobs", &Call::is_running_jobs)
      .def("progress", &Call::progress)
      .def("take_warnings", &Call::take_warnings);
}

}  // namespace gamesweep::python
