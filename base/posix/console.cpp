#include "base/console.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "base/environment.hpp"

namespace slidedb {

std::vector<std::string> program_arguments(int argc, const char* const* argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

bool can_redraw(Stream stream) { return is_terminal(stream) && environment("TERM") != "dumb"; }

int columns_of(Stream stream) {
  winsize size{};
  return ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int write_all(Stream stream, std::string_view text) {
  const int descriptor = static_cast<int>(stream);
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {  // a parent may hand down a pipe that does not block
      pollfd writable{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

const std::atomic<bool>& catch_interrupts() {
  static std::atomic<bool> interrupted = false;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, [](int) { interrupted = true; }) == SIG_IGN)
      std::signal(signal, SIG_IGN);
  }
  return interrupted;
}

}  // namespace slidedb
