#include "jobs/cluster/ranks/mpi_loader.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "jobs/input/error.hpp"
#include "jobs/input/quantities.hpp"

namespace gamesweep::jobs {
namespace {

// Beside the program in a build folder, and else where it is installed.
std::filesystem::path mpi_module_file() {
  if (const char* chosen = std::getenv("GAMESWEEP_MPI_MODULE")) return std::filesystem::absolute(chosen);
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const std::filesystem::path beside = folder / "gamesweep-mpi.so";
  return exists(beside) ? beside : folder.parent_path() / "lib/gamesweep" / beside.filename();
}

}  // namespace

const MpiModule& load_mpi() {
  const std::filesystem::path file = mpi_module_file();
  if (!exists(file)) {
    throw ConfigError("this gamesweep was built without MPI: there is no " + file.string() +
                      ". Install Open MPI or MPICH, such as the package libopenmpi-dev, and build again");
  }
  // Global, since the plugins of an MPI look for its symbols there.
  void* const module = ::dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  const void* const found = module == nullptr ? nullptr : ::dlsym(module, mpi_module_symbol);
  if (found == nullptr) throw ConfigError(std::string("cannot load MPI: ") + ::dlerror());
  return *static_cast<const MpiModule*>(found);
}

// Under the launcher of another MPI, each process takes itself for the only one.
std::unique_ptr<Link> open_link() {
  const MpiModule& mpi = load_mpi();
  std::unique_ptr<Link> link = mpi.open();
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* const started = std::getenv(variable);
    if (started == nullptr) continue;
    if (link->seat().ranks > 1 || parse_integer(started).value_or(1) == 1) break;
    throw ConfigError(std::string(started) +
                      " processes were started, but MPI has not joined them: use the " +
                      "mpirun of the MPI that gamesweep was built with, or srun --mpi=" + mpi.slurm_plugin);
  }
  return link;
}

}  // namespace gamesweep::jobs
