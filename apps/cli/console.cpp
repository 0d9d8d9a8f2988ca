#include "apps/cli/console.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "apps/cli/progress_display.hpp"
#include "base/environment.hpp"

namespace slidedb::cli {

int terminal_width(Stream stream) {
  const int columns = columns_of(stream);
  return columns > 0 ? columns : 80;
}

void write_to_stderr(std::string_view text) { write_all(Stream::error, text); }

void Console::write(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= kFull) flush();
}

void Console::flush() {
  ProgressDisplay::clear();
  const int failure = write_all(Stream::out, buffer_);
  buffer_.clear();
  if (failure == 0) return;
  if (failure == EPIPE) throw OutputClosed();
  throw Error(ErrorKind::io, fmt::format("cannot write the output ({}), so it is incomplete; free "
                                         "some space or send it elsewhere",
                                         std::generic_category().message(failure)));
}

void Console::note(std::string_view message) {
  ProgressDisplay::clear();
  write_to_stderr(fmt::format("{}: {}\n", program_, message));
}

std::string Console::coloured(std::string_view text, Colour colour) const {
  static const bool wanted = can_redraw(Stream::out) && environment("NO_COLOR").empty();
  if (!wanted) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace slidedb::cli
