// Standard output and standard error, with every write checked.
#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "base/console.hpp"
#include "query/request/commands/commands.hpp"

namespace slidedb::cli {

// In characters; 80 if unknown.
[[nodiscard]] int terminal_width(Stream stream);

// Unbuffered. A failure is ignored, as there is nowhere left to report it.
void write_to_stderr(std::string_view text);

// The reader has gone, as after `| head`. run_program() ends quietly on it.
class OutputClosed : public std::exception {};

// Results go to standard output, buffered; writing them may throw OutputClosed or Error (io). Notes
// go to standard error as `program: message`, and any thread may give one.
class Console final : public Output {
 public:
  explicit Console(std::string_view program) : program_(program) {}

  void write(std::string_view text) override;
  void flush() override;
  void note(std::string_view message) override;
  [[nodiscard]] int width() const override { return terminal_width(Stream::out); }
  // Plain unless standard output is a terminal and NO_COLOR is unset or empty.
  [[nodiscard]] std::string coloured(std::string_view text, Colour colour) const override;

 private:
  static constexpr std::size_t kFull = std::size_t{1} << 16;

  std::string program_;
  std::string buffer_;
};

}  // namespace slidedb::cli
