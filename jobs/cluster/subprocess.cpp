#include "jobs/cluster/subprocess.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace gamesweep::jobs {
namespace {

// Files, not pipes, so that neither side can wait for the other.
auto scratch_file(const std::string& contents) {
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || std::fputs(contents.c_str(), file.get()) < 0 || std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  return file;
}

}  // namespace

Completed run_subprocess(std::vector<std::string> command, const std::string& input,
                         const std::vector<std::string_view>& withheld) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t word = 0; word < command.size(); ++word) words[word] = command[word].data();
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const auto names = [&](std::string_view start) { return std::string_view(*variable).starts_with(start); };
    if (std::ranges::none_of(withheld, names)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  const auto in = scratch_file(input);
  const auto out = scratch_file("");

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(in.get()), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, ::fileno(out.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, words[0], &actions, nullptr, words.data(), variables.data());
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);

  int status = -1;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  Completed completed{.succeeded = status == 0 && std::fseek(out.get(), 0, SEEK_SET) == 0};
  for (int letter = 0; (letter = std::fgetc(out.get())) != EOF;)
    completed.output += static_cast<char>(letter);
  return completed;
}

}  // namespace gamesweep::jobs
