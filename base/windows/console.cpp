#include "base/console.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <optional>

#include "base/environment.hpp"
#include "base/windows/win32.hpp"

// After windows.h, which it needs.
#include <shellapi.h>

namespace slidedb {
namespace {

HANDLE standard_handle(Stream stream) {
  constexpr std::array kByStream{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return GetStdHandle(kByStream[static_cast<int>(stream)]);
}

std::optional<DWORD> console_mode(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(standard_handle(stream), &mode) ? std::optional(mode) : std::nullopt;
}

}  // namespace

// Those of main() have lost whatever the local code page lacks, and may have had `?` expanded.
std::vector<std::string> program_arguments(int /*argc*/, const char* const* /*argv*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> words(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(win32::utf8(words[index]));
  return arguments;
}

bool is_terminal(Stream stream) { return console_mode(stream).has_value(); }

bool can_redraw(Stream stream) {
  const std::optional<DWORD> mode = console_mode(stream);
  return mode && environment("TERM") != "dumb" &&
         SetConsoleMode(standard_handle(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int columns_of(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(standard_handle(stream), &screen)) return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

// A file or a pipe gets the same bytes as on any system. A console gets the characters themselves,
// whatever its code page.
int write_all(Stream stream, std::string_view text) {
  const auto write = [&](auto rest, auto call) {
    for (DWORD done = 0; !rest.empty(); rest.remove_prefix(done)) {
      if (!win32::succeeded(
              call(standard_handle(stream), rest.data(), rest.size(), &done, nullptr)))
        return errno;
    }
    return 0;
  };
  return is_terminal(stream) ? write(std::wstring_view(win32::wide(text)), WriteConsoleW)
                             : write(text, WriteFile);
}

void survive_failed_writes() {}

const std::atomic<bool>& catch_interrupts() {
  static std::atomic<bool> interrupted = false;
  const auto handler = [](DWORD event) -> BOOL {
    interrupted = true;
    // When the window closes, the process ends as soon as this returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
  };
  SetConsoleCtrlHandler(handler, TRUE);
  return interrupted;
}

}  // namespace slidedb
