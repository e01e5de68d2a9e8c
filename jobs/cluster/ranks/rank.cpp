#include "jobs/cluster/ranks/rank.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "jobs/run/excerpt.hpp"
#include "jobs/run/signals.hpp"
#include "jobs/store/checksum.hpp"
#include "jobs/store/journal/codec.hpp"
#include "jobs/store/output.hpp"
#include "jobs/store/version.hpp"
#include "jobs/text/log.hpp"

namespace gamesweep::jobs {
namespace {

// Why a rank stops, beyond any signal.
enum class Trouble : std::uint8_t { none, refusal, failure };

// Answers name their jobs by number, so all ranks must number them alike.
std::uint64_t digest_for_ranks(const Plan& plan) {
  constexpr std::size_t samples = 50'000;
  return checksum_of(
      fmt::format("{} {} {} {}", program_version(), program_commit(), plan_digest(plan, samples), plan.text));
}

// The first rank makes this file, and the others must see it, or their progress and certificates would go
// astray.
std::filesystem::path token_file(const Execution& execution, std::uint32_t token) {
  return execution.progress_folder / fmt::format("{:08x}.partial", token);
}

Packet stop_packet(Trouble trouble = Trouble::none, std::string_view cause = {}) {
  Packet packet(Subject::stop);
  packet.put(last_stop_signal()).put(trouble).put_rest(cause);
  return packet;
}

}  // namespace

Rank::Rank(std::unique_ptr<Link> link, std::atomic<bool>& stop)
    : post_(std::move(link)),
      stop_(stop),
      stock_(post_),
      leaders_(post_, [this] { stock_.give_back(); }),
      helper_(post_),
      hellos_(seat().ranks) {
  if (seat().rank == 0) dispatcher_.emplace(post_);
  listen();
  spare_turns_.emplace(0, [this] { return take_spare_turn(); });
}

Rank::~Rank() {
  spare_turns_.reset();
  Packet end(Subject::end);
  if (dispatcher_) post_.send_to_others(end);
}

void Rank::listen() {
  post_.on(Subject::hello,
           [this](std::size_t rank, Packet& packet) { hellos_[rank] = packet.take<Hello>(); });
  post_.on(Subject::start, [this](std::size_t, Packet& packet) {
    const auto seconds_left = packet.take<double>();
    const auto token = packet.take<std::uint32_t>();
    start_ = {std::string(packet.rest()), deadline_after(Budget::Clock::now(), seconds_left), token};
  });
  post_.on(Subject::answers, [this](std::size_t, Packet& packet) { hear_answers(packet); });
  post_.on(Subject::stop, [this](std::size_t rank, Packet& packet) { hear_stop(rank, packet); });
  post_.on(Subject::end, [this](std::size_t, Packet&) { stop_ = is_ended_ = true; });
  post_.on(Subject::longest_job, [this](std::size_t rank, Packet& packet) {
    const auto seconds = packet.take<double>();
    activity_.value().hear(rank, {seconds, std::string(packet.rest())});
  });
  post_.on(Subject::letter, [this](std::size_t rank, Packet& packet) {
    const auto party = packet.take<PartyName>();
    party.leader == seat().rank ? leaders_.deliver(party, rank, packet)
                                : helper_.deliver(party, rank, packet);
  });
  post_.after_turns([this] { do_chores(); });
}

void Rank::do_chores() {
  flush_answers();
  stock_.give_back_if_stale();
  if (has_spread_stop_ || !stop_) return;
  has_spread_stop_ = true;
  helper_.stop();
  Packet stop = stop_packet();
  dispatcher_ ? post_.send_to_others(stop) : post_.send(0, stop);
}

// Others wait for the first rank's replies. The rest have little to hear that a search or a wait would not.
double Rank::take_spare_turn() {
  const Post::Lock lock = post_.lock();
  post_.turn();
  if (dispatcher_) return std::clamp(post_.quiet_seconds() / 8, 3e-4, 5e-3);
  return post_.is_sending() ? 5e-3 : 5e-2;
}

void Rank::fail(const std::exception_ptr& error) try {
  stop_ = true;
  if (!dispatcher_) std::rethrow_exception(error);
  if (!failure_) failure_ = error;
} catch (const Interrupted&) {
  post_.send(0, stop_packet());
} catch (const ConfigError& refusal) {
  post_.send(0, stop_packet(Trouble::refusal, refusal.what()));
} catch (const std::exception& failure) {
  post_.send(0, stop_packet(Trouble::failure, failure.what()));
}

void Rank::hear_stop(std::size_t sender, Packet& packet) {
  const int signal = packet.take<int>();
  // Once all answers are in, a rank that starts late and misses the token must not stop their writing.
  if (is_ended_ && signal == 0) return;
  stop_as_if_by(signal);
  stop_ = true;
  const auto trouble = packet.take<Trouble>();
  const std::string cause = fmt::format("on rank {}: {}", sender, packet.rest());
  if (trouble == Trouble::refusal) fail(std::make_exception_ptr(ConfigError(cause)));
  if (trouble == Trouble::failure) fail(std::make_exception_ptr(std::runtime_error(cause)));
}

// It goes with the next turn. That of a job that is set aside must arrive before another rank's next try.
void Rank::send_answer(RowRef place, const Attempt& attempt) {
  constexpr std::size_t worth_a_message = 60'000;
  const Post::Lock lock = post_.lock();
  JournalEncoder encoder(answers_);
  for (const std::size_t number :
       {std::size_t{place.table}, std::size_t{place.row}, static_cast<std::size_t>(attempt.status)})
    encoder.number(number);
  encoder.value(attempt.seconds);
  encoder.number(attempt.values.size());
  for (const Value& value : attempt.values) encoder.value(value);
  encoder.number(attempt.arrays.size());
  for (const Array& array : attempt.arrays) encoder.array(array);
  if (answers_.size() >= worth_a_message || attempt.status == Status::pending) post_.turn();
}

void Rank::flush_answers() {
  if (answers_.empty()) return;
  post_.send(0, Packet(Subject::answers).put_rest(answers_));
  answers_.clear();
}

void Rank::hear_answers(Packet& packet) try {
  for (JournalDecoder decoder(packet.rest()); !decoder.at_end();) {
    const RowRef place{static_cast<std::uint32_t>(decoder.number()),
                       static_cast<std::uint32_t>(decoder.number())};
    Attempt attempt{static_cast<Status>(decoder.number()), std::get<double>(decoder.value())};
    attempt.values.resize(decoder.count());
    for (Value& value : attempt.values) value = decoder.value();
    attempt.arrays.resize(decoder.count());
    for (Array& array : attempt.arrays) array = decoder.array();
    if (attempt.status != Status::pending) activity_.value().count_finished(0);
    record_(place, std::move(attempt));
  }
} catch (const std::exception&) {
  fail(std::current_exception());
}

double Rank::report_longest_job() {
  if (const std::optional<Activity::LongJob> job = activity_.value().longest_job()) {
    const Post::Lock lock = post_.lock();
    post_.send(0, Packet(Subject::longest_job).put(job->seconds).put_rest(job->text));
  }
  return 1;
}

void Rank::enlist(const Plan& plan, RunSettings& settings) {
  const Hello own{digest_for_ranks(plan), settings.resources.threads};
  Post::Lock lock = post_.lock();
  hellos_[0] = own;
  const auto all_have_planned = [&] {
    return std::ranges::all_of(hellos_, &std::optional<Hello>::has_value);
  };
  post_.wait_until(lock, [&] { return stop_ || all_have_planned(); });
  if (failure_) std::rethrow_exception(failure_);
  if (!all_have_planned()) throw Interrupted();
  for (std::size_t rank = 0; rank < hellos_.size(); ++rank) {
    if (hellos_[rank].value().digest == own.digest) continue;
    throw ConfigError(
        fmt::format("rank {} has another config, other input files or another gamesweep than rank 0", rank));
  }
  settings.ranks = seat().ranks;
  settings.share_out = [this, &plan, &settings](std::vector<Job> jobs, MemoryAccount& memory,
                                                const Execution& execution) {
    return share_out(plan, settings, std::move(jobs), memory, execution);
  };
}

std::exception_ptr Rank::share_out(const Plan& plan, const RunSettings& settings, std::vector<Job> jobs,
                                   MemoryAccount& memory, const Execution& execution) {
  if (jobs.empty()) return {};
  Dispatcher& dispatcher = dispatcher_.value();
  const std::uint32_t token = std::random_device()();
  make_folder(execution.progress_folder);
  const Scratch token_made(token_file(execution, token));
  File(token_made.path(), O_WRONLY | O_CREAT).sync();
  {
    const Post::Lock lock = post_.lock();
    activity_.emplace(plan, execution.threads, jobs.size(), execution.progress_folder);
    record_ = execution.record;
    helper_.set_resources(settings.resources);
    post_.send_to_others(Packet(Subject::start)
                             .put(-seconds_since(execution.deadline))
                             .put(token)
                             .put_rest(absolute(resolve_output(settings.output)).string()));
    std::vector<std::size_t> threads(hellos_.size());
    std::ranges::transform(hellos_, threads.begin(), [](const auto& hello) { return hello.value().threads; });
    dispatcher.open(plan, std::move(jobs), threads, budget_.emplace(&stop_, execution.deadline));
  }
  {
    const Activity::Reporter reporter(activity_.value());
    work(plan, settings.resources, memory, execution);
  }
  const Post::Lock lock = post_.lock();
  is_ended_ = true;
  log_info(fmt::format("the ranks waited for work {:.1f}% of the time", 100 * dispatcher.share_waited()));
  return failure_;
}

void Rank::serve(const std::function<Plan()>& make_plan, RunSettings& settings) {
  std::optional<Plan> plan;
  try {
    redirect_log([](LogKind, std::string_view) {});  // The first rank says the same.
    plan = make_plan();
    redirect_log(nullptr);
    const Hello hello{digest_for_ranks(*plan), settings.resources.threads};
    Post::Lock lock = post_.lock();
    helper_.set_resources(settings.resources);
    post_.send(0, Packet(Subject::hello).put(hello));
    post_.wait_until(lock, [&] { return start_ || is_ended_; });
    if (is_ended_) return;
    settings.output = start_.value().output;
  } catch (const std::exception&) {
    Post::Lock lock = post_.lock();
    fail(std::current_exception());
    return post_.wait_until(lock, [&] { return is_ended_; });
  }
  Execution execution = execution_for(*plan, settings, stop_);
  execution.deadline = start_.value().deadline;
  execution.progress_folder = progress_folder_of(settings.output);
  execution.record = [this](RowRef place, const Attempt& attempt) { send_answer(place, attempt); };
  if (std::error_code unseen; !exists(token_file(execution, start_.value().token), unseen)) {
    const Post::Lock lock = post_.lock();
    fail(std::make_exception_ptr(std::runtime_error(
        execution.output_folder.string() +
        " is not the folder that rank 0 writes to: every node must see the results under one path")));
  }
  MemoryAccount memory(settings.resources.memory);
  memory.open_pool(memory_for_solvers(settings.resources, 3 * message_bytes(settings.resources)));
  activity_.emplace(*plan, execution.threads, 0, execution.progress_folder);
  const Periodic reporter(1, [this] { return report_longest_job(); });
  work(*plan, settings.resources, memory, execution);
}

// The rank counts as idle to begin with, and says so again after each spell of work.
void Rank::work(const Plan& plan, const Resources& resources, MemoryAccount& memory, Execution execution) {
  execution.lead = [&](std::size_t most_ranks) { return leaders_.lead(most_ranks, resources); };
  const auto is_over = [&] { return dispatcher_ ? dispatcher_->is_done() : is_ended_; };
  double waited = 0;
  Post::Lock lock = post_.lock();
  while (true) {
    const Instant idle_since = Budget::Clock::now();
    post_.wait_until(lock, [&] { return stock_.is_served() || helper_.is_called() || is_over(); });
    waited += seconds_since(idle_since);
    const bool has_batches = stock_.is_served();
    if (!has_batches && !helper_.is_called()) return;
    stock_.open(execution.threads);
    lock.unlock();
    std::exception_ptr failure;
    try {
      if (has_batches) {
        failure = execute(plan, stock_, memory, execution, activity_.value());
      } else {
        with_threads(execution.threads, [&] { waited += helper_.help(plan, memory, execution); });
      }
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) fail(failure);
    stock_.close();
    do_chores();
    post_.send(0, Packet(Subject::ask).put(Ask{.waited = waited}));
  }
}

}  // namespace gamesweep::jobs
