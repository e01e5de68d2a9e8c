#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

// All that the program knows of MPI. The calls are in a module that only `--mpi` loads, so the program starts
// without MPI's libraries, and one build of it serves any MPI.
namespace gamesweep::jobs {

// Carries messages between the ranks of a run. Those from one rank arrive in order. One thread calls it at a
// time, and the thread that opened it destroys it, which waits for all ranks to do so.
class Link {
 public:
  struct Seat {
    std::size_t rank = 0;
    std::size_t ranks = 1;
    std::size_t ranks_on_node = 1;
  };
  struct Message {
    std::size_t sender = 0;
    std::string bytes;
  };

  virtual ~Link() = default;

  [[nodiscard]] virtual Seat seat() const = 0;
  // Never waits. The bytes may move only during later calls of `receive`.
  virtual void send(std::span<const std::size_t> ranks, std::string bytes) = 0;
  [[nodiscard]] virtual bool is_sending() const = 0;
  // Nothing if no message has come.
  virtual std::optional<Message> receive() = 0;
};

struct MpiModule {
  const char* slurm_plugin;  // What `srun --mpi` needs for this MPI.
  std::unique_ptr<Link> (*open)();
};

// The name under which the module has its `MpiModule`. The number changes with this file.
inline constexpr const char* mpi_module_symbol = "gamesweep_mpi_1";

}  // namespace gamesweep::jobs
