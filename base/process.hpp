// Running another program, which may hang, flood its output or leave children behind.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace slidedb {

struct ProcessLimits {
  double seconds;
  std::size_t output_bytes;  // of standard output and standard error together
  const std::atomic<bool>* stop = nullptr;
};

struct ProcessResult {
  enum class Ending { exited, crashed, timed_out, flooded };

  Ending ending = Ending::exited;
  int code = 0;         // the exit status
  std::string crash{};  // such as `signal 11 (Segmentation fault)`
  std::string output{};
  std::string errors{};
};

// Runs command[0], found on PATH and without a shell, with `input` as its standard input. It gets
// a session or a job of its own, and all in that are killed before this returns. Linux and Windows
// also kill it should this process die first. Throws Error: bad_input if it cannot be started;
// interrupted once `limits.stop` is set.
[[nodiscard]] ProcessResult run_process(std::span<const std::string> command,
                                        std::string_view input, const ProcessLimits& limits);

// Replaces this program by the one at the path command[0]. It returns only if it cannot, with
// errno.
void become_program(std::span<const std::string> command);

// The system's part in run_process(). Destroying it kills the program.
class ChildProcess {
 public:
  [[nodiscard]] static std::unique_ptr<ChildProcess> start(std::span<const std::string> command,
                                                           std::string_view input);
  virtual ~ChildProcess() = default;

  // If so, it says how in `result`.
  virtual bool has_ended(ProcessResult& result) const = 0;
  // Appends what it has printed, after waiting a moment if `wait`. False if there was nothing.
  virtual bool read_into(ProcessResult& result, bool wait) = 0;

 protected:
  [[noreturn]] static void fail_to_prepare();
  [[noreturn]] static void fail_to_start(const std::string& program, int cause);
};

}  // namespace slidedb
