#include <algorithm>
#include <iostream>

#include "jobs/cli/command.hpp"
#include "jobs/games/registry.hpp"

namespace gamesweep::jobs {
namespace {

// The shells' scripts only pass on the words typed so far, so they stay right as commands and games change.
// The program answers with one candidate a line, and with `:files` where the shell should offer files.
constexpr std::string_view bash_script = R"script(# bash completion for gamesweep
_gamesweep() {
  local words candidate
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} == [[:space:]] ]] && words+=("")
  COMPREPLY=()
  while IFS= read -r candidate; do
    case $candidate in
      :files) compopt -o default 2>/dev/null ;;
      *=) compopt -o nospace 2>/dev/null; COMPREPLY+=("$candidate") ;;
      *) COMPREPLY+=("$candidate") ;;
    esac
  done < <("${1/#\~/$HOME}" complete-words -- "${words[@]:1}" 2>/dev/null)
}
complete -F _gamesweep gamesweep
)script";

constexpr std::string_view zsh_script = R"script(#compdef gamesweep
_gamesweep() {
  local candidate
  for candidate in ${(f)"$(${~words[1]} complete-words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"}; do
    case $candidate in
      :files) _files ;;
      *=) compadd -S '' -- $candidate ;;
      *) compadd -- $candidate ;;
    esac
  done
}
if [[ $funcstack[1] == _gamesweep ]]; then _gamesweep; else compdef _gamesweep gamesweep; fi
)script";

constexpr std::string_view fish_script = R"script(# fish completion for gamesweep
function __gamesweep_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    for candidate in ($words[1] complete-words -- $words[2..] "$current" 2>/dev/null)
        if test "$candidate" = :files
            __fish_complete_path "$current"
        else
            echo $candidate
        end
    end
end
complete -c gamesweep -f -a '(__gamesweep_complete)'
)script";

constexpr std::string_view offer_files = ":files";

ExitCode print_completion_script(const Arguments& arguments) {
  const std::string& shell = arguments.get("SHELL");
  std::cout << (shell == "bash" ? bash_script : shell == "zsh" ? zsh_script : fish_script);
  return ExitCode::done;
}

using Words = std::vector<std::string>;

Words values_of(const Option& option) {
  Words values = option.choices;
  if (option.completion == Completion::file) values.emplace_back(offer_files);
  if (option.completion == Completion::game) {
    for (const Game& game : all_games()) values.push_back(game.name);
  }
  return values;
}

// `before` holds the words between the command and the one being typed.
Words candidates_within(const Command& command, const Words& before, bool typing_option) {
  Words positionals;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto option = std::ranges::find(command.options, before[i], &Option::name);
    if (!before[i].starts_with('-')) {
      positionals.push_back(before[i]);
    } else if (option != command.options.end() && !option->value_name.empty() && ++i == before.size()) {
      return values_of(*option);
    }
  }
  Words flags{"--help"};
  const Game* game = nullptr;
  std::size_t position = 0;
  for (const Option& option : command.options) {
    if (!option.positional()) {
      flags.push_back(option.name);
    } else if (!typing_option && (position == positionals.size() || option.repeated())) {
      if (game == nullptr) return values_of(option);
      Words keys;
      for (const Key& key : game->keys) keys.push_back(key.name + "=");
      return keys;
    } else if (position < positionals.size()) {
      if (option.completion == Completion::game) game = find_game(positionals[position], all_games());
      ++position;
    }
  }
  return flags;
}

Words candidates_for(const Words& words) {
  Words names;
  for (const Command& command : all_commands()) {
    if (words.size() > 1 && command.name == words.front()) {
      return candidates_within(command, Words(words.begin() + 1, words.end() - 1),
                               words.back().starts_with('-'));
    }
    if (words.size() == 1 && !command.hidden) names.push_back(command.name);
  }
  return words.front().starts_with('-') ? Words{"--help", "--version"} : names;
}

ExitCode complete_words(const Arguments& arguments) {
  const Words words = arguments.has("WORD") ? arguments.all("WORD") : Words{""};
  for (const std::string& candidate : candidates_for(words)) {
    if (candidate == offer_files || candidate.starts_with(words.back())) std::cout << candidate << '\n';
  }
  return ExitCode::done;
}

const Registration completion_command({
    .name = "completion",
    .summary = "Print a script that completes gamesweep's words in a shell",
    .details =
        "An installed gamesweep has these already. For one that is not: source <(gamesweep completion bash)",
    .options = {{.name = "SHELL", .help = "The shell", .choices = {"bash", "zsh", "fish"}}},
    .action = print_completion_script,
});

const Registration complete_words_command({
    .name = "complete-words",
    .summary = "Print the completions of the last word",
    .options = {{.name = "WORD", .help = "The words typed so far", .occurs = Occurs::any_number}},
    .action = complete_words,
    .hidden = true,
});

}  // namespace
}  // namespace gamesweep::jobs
