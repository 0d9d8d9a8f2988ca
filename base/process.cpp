#include "base/process.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <system_error>

#include "slidedb/error.hpp"

namespace slidedb {

void ChildProcess::fail_to_prepare() {
  throw Error(ErrorKind::io, fmt::format("cannot prepare to run a program ({})",
                                         std::generic_category().message(errno)));
}

void ChildProcess::fail_to_start(const std::string& program, int cause) {
  throw Error(ErrorKind::bad_input,
              fmt::format("cannot run `{}` ({}); give the program and its arguments as separate "
                          "words, such as `./solver` or `python3 solver.py`",
                          program, std::generic_category().message(cause)));
}

ProcessResult run_process(std::span<const std::string> command, std::string_view input,
                          const ProcessLimits& limits) {
  if (command.empty()) throw Error(ErrorKind::bad_input, "there is no program to run; name one");
  using Clock = std::chrono::steady_clock;
  const Clock::time_point began = Clock::now();
  const std::unique_ptr<ChildProcess> child = ChildProcess::start(command, input);
  ProcessResult result;
  for (bool more = true; more;) {
    if (limits.stop != nullptr && *limits.stop) throw Error(ErrorKind::interrupted, "interrupted");
    const bool running = !child->has_ended(result);
    more = child->read_into(result, running) || running;
    if (result.output.size() + result.errors.size() > limits.output_bytes) {
      result.ending = ProcessResult::Ending::flooded;
      break;
    }
    if (running && std::chrono::duration<double>(Clock::now() - began).count() > limits.seconds) {
      result.ending = ProcessResult::Ending::timed_out;
      break;
    }
  }
  return result;
}

}  // namespace slidedb
