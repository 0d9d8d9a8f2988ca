#include "apps/cli/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <new>

#include "apps/cli/command_line.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/progress_display.hpp"

namespace slidedb::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;
constexpr int kInterrupted = 130;  // what a shell reports after Ctrl-C

int exit_status(Status status) {
  constexpr std::array kByStatus{0, 3, kBadInput, kFailed};
  return kByStatus[static_cast<int>(status)];
}

int exit_status(ErrorKind kind) {
  if (kind == ErrorKind::bad_input) return kBadInput;
  return kind == ErrorKind::interrupted ? kInterrupted : kFailed;
}

bool shows_progress(const Options& options) {
  // Rows on the terminal show the progress themselves, and a bar would be mixed into them.
  if (options.commands() == command::export_states) return !can_redraw(Stream::out);
  // A log of answers has no use for a line a second.
  if ((options.commands() & command::on_boards) != 0) return can_redraw(Stream::error);
  return !options.flag("quiet");
}

Status run_command(const Command& command, const CommandLine& line, Console& console) {
  const Options& options = line.options;
  if ((command.id & command::on_boards) != 0 && line.operands.empty() && !options.has("file") &&
      is_terminal(Stream::in)) {
    throw options.refusal(command.id == command::apply
                              ? "give moves, as in `slidedb apply 412/503 LURRD`, or a file of "
                                "them with {file}"
                              : "give a board, such as 412/503, or a file of them with {file}");
  }
  const auto note = [&](const std::string& text) { console.note(text); };
  Request request(options, Solver(solver_options(options, {.notice = note})));
  ProgressDisplay display(!shows_progress(options));
  // These two must clear up after themselves, so Ctrl-C only asks them to stop.
  if (command.id == command::grade) request.limits.stop = &catch_interrupts();
  const auto* const stop_build = command.id == command::build ? &catch_interrupts() : nullptr;
  request.limits.progress = [&](const Progress& progress) {
    if (stop_build != nullptr && *stop_build)
      throw Error(ErrorKind::interrupted, "interrupted; no database was written");
    if (!progress.stage.empty()) display.update(progress);
  };
  return command.run({request, line.operands, console});
}

const Command& find_subcommand(const Command& program, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Command& command : program.subcommands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw Error(ErrorKind::bad_input, fmt::format("{} is not a command; start with one of {}",
                                                quote(name), fmt::join(names, ", ")));
}

Status dispatch(const Command& program, std::span<const std::string> words, Console& console) {
  if (!words.empty() && words[0] == "--version") {
    console.write(fmt::format("{} {}\n", program.name, version()));
    return Status::answered;
  }
  const Command* command = &program;
  std::string invocation = program.name;
  bool wants_help = false;
  if (program.run == nullptr) {
    if (words.empty()) {
      write_to_stderr(help_text(program, invocation));
      return Status::bad_input;
    }
    wants_help = words[0] == "--help" || words[0] == "-h" || words[0] == "help";
    if (wants_help) words = words.subspan(1);
    if (!words.empty()) {
      command = &find_subcommand(program, words[0]);
      invocation += " " + command->name;
      words = words.subspan(1);
    }
  }
  const auto line = wants_help ? std::nullopt : parse_command_line(*command, invocation, words);
  if (line) return run_command(*command, *line, console);
  console.write(help_text(*command, invocation));
  return Status::answered;
}

// Results that were ready before the failure still go out, ahead of its message.
int fail(Console& console, std::string_view message, int status) {
  try {
    console.flush();
  } catch (const OutputClosed&) {
    // Nobody wants the results, but the failure still counts.
  } catch (const Error& error) {
    console.note(error.what());
  }
  console.note(message);
  return status;
}

}  // namespace

std::string_view version() { return SLIDEDB_VERSION; }

int run_program(const Command& program, int argc, const char* const* argv) {
  survive_failed_writes();
  Console console(program.name);
  int status = 0;
  try {
    status = exit_status(dispatch(program, program_arguments(argc, argv), console));
    console.flush();
    return status;
  } catch (const OutputClosed&) {
    return status;
  } catch (const Error& error) {
    return fail(console, kCommandLine.explain(error), exit_status(error.kind()));
  } catch (const std::bad_alloc&) {
    return fail(console, "out of memory; close other programs, or ask for less", kFailed);
  } catch (const std::exception& error) {
    return fail(console, error.what(), kFailed);
  }
}

}  // namespace slidedb::cli
