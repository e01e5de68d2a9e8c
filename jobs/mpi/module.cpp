// Only the C interface is used.
#define OMPI_SKIP_MPICXX 1
#define MPICH_SKIP_MPICXX 1
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "jobs/mpi/link.hpp"

namespace gamesweep::jobs {
namespace {

// A call that fails ends all ranks, as MPI has it by default. None blocks for a message that is not on its
// way, since MPI waits by spinning.
class MpiLink final : public Link {
 public:
  MpiLink() {
    // On shared cores Open MPI gives up the core at each look for a message, though a search has work to do.
    ::setenv("OMPI_MCA_mpi_yield_when_idle", "0", 0);
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    if (level < MPI_THREAD_SERIALIZED)
      throw std::runtime_error("this MPI was built without support for threads");
    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    seat_ = {ask(MPI_Comm_rank, MPI_COMM_WORLD), ask(MPI_Comm_size, MPI_COMM_WORLD),
             ask(MPI_Comm_size, node)};
    MPI_Comm_free(&node);
    halves_.resize(seat_.ranks);
  }
  MpiLink(const MpiLink&) = delete;
  MpiLink& operator=(const MpiLink&) = delete;

  // What still comes is dropped, but must be received, or its sender could not end.
  ~MpiLink() override {
    while (is_sending()) drop_messages();
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    for (int done = 0; done == 0; drop_messages()) MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  [[nodiscard]] Seat seat() const override { return seat_; }

  // MPI delivers a small piece without the sender's further help, so a message of a few such goes in pieces.
  void send(std::span<const std::size_t> ranks, std::string bytes) override {
    Sending& sending = sendings_.emplace_back(std::move(bytes));
    const std::size_t size = sending.bytes.size();
    const std::size_t piece = size <= 16 * small_piece ? small_piece : largest_piece;
    for (const std::size_t rank : ranks) {
      for (std::size_t at = 0; at < size; at += piece) {
        MPI_Isend(&sending.bytes[at], static_cast<int>(std::min(piece, size - at)), MPI_BYTE,
                  static_cast<int>(rank), at + piece < size ? more_follows : last_piece, MPI_COMM_WORLD,
                  &sending.requests.emplace_back());
      }
    }
  }

  [[nodiscard]] bool is_sending() const override { return !sendings_.empty(); }

  std::optional<Message> receive() override {
    while (true) {
      MPI_Status status;
      if (!probe(status)) break;
      int size = 0;
      MPI_Get_count(&status, MPI_BYTE, &size);
      const auto sender = static_cast<std::size_t>(status.MPI_SOURCE);
      std::string& bytes = halves_[sender];
      bytes.resize(bytes.size() + static_cast<std::size_t>(size));
      MPI_Recv(&*(bytes.end() - size), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
      if (status.MPI_TAG == last_piece) return Message{sender, std::exchange(bytes, {})};
    }
    while (is_sending() && sendings_.front().is_done()) sendings_.pop_front();
    return std::nullopt;
  }

 private:
  static constexpr std::size_t small_piece = 4000;
  static constexpr std::size_t largest_piece = std::size_t{1} << 30U;
  static constexpr int last_piece = 0;
  static constexpr int more_follows = 1;

  struct Sending {
    explicit Sending(std::string message) : bytes(std::move(message)) {}

    bool is_done() {
      int done = 0;
      MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
      return done != 0;
    }

    std::string bytes;
    std::vector<MPI_Request> requests;
  };

  static std::size_t ask(int (*call)(MPI_Comm, int*), MPI_Comm group) {
    int answer = 0;
    call(group, &answer);
    return static_cast<std::size_t>(answer);
  }

  // The first try may only fetch what the second then finds.
  static bool probe(MPI_Status& status) {
    int found = 0;
    for (int tries = 0; tries < 2 && found == 0; ++tries)
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
    return found != 0;
  }

  void drop_messages() {
    if (!MpiLink::receive()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  Seat seat_;
  std::deque<Sending> sendings_;
  std::vector<std::string> halves_;  // Of each sender, the pieces so far.
};

#ifdef OPEN_MPI
constexpr const char* slurm_plugin = "pmix";
#else
constexpr const char* slurm_plugin = "pmi2";
#endif

}  // namespace

extern "C" [[gnu::visibility("default")]] const MpiModule gamesweep_mpi_1{
    slurm_plugin, []() -> std::unique_ptr<Link> { return std::make_unique<MpiLink>(); }};

}  // namespace gamesweep::jobs
