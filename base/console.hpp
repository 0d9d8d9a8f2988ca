// What a program needs of its terminal, its standard streams and its command line. Text is UTF-8.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

namespace slidedb {

enum class Stream { in = 0, out = 1, error = 2 };

// Those after the program's name, given the arguments of main().
[[nodiscard]] std::vector<std::string> program_arguments(int argc, const char* const* argv);

[[nodiscard]] bool is_terminal(Stream stream);
// Whether it is a terminal that obeys the codes for colours and for redrawing a line.
[[nodiscard]] bool can_redraw(Stream stream);
// In characters; 0 if unknown.
[[nodiscard]] int columns_of(Stream stream);

// Unbuffered. Returns 0, or the errno of the write that failed.
int write_all(Stream stream, std::string_view text);
// From now on a closed pipe or a limit on a file's size fails a write, and does not end the
// process.
void survive_failed_writes();
// From now on Ctrl-C, and the like from other programs, only raise this flag.
const std::atomic<bool>& catch_interrupts();

}  // namespace slidedb
