// What this process may really use, a container's limits included.
#pragma once

#include <cstdint>
#include <filesystem>
#include <thread>

namespace slidedb {

// `root` is where Linux's /proc and /sys are looked for.
[[nodiscard]] int usable_cores(const std::filesystem::path& root = "/");
[[nodiscard]] std::uint64_t available_memory(const std::filesystem::path& root = "/");

// Linux may leave a new thread beside its parent for 20 ms while other cores idle, which is much of
// a short job. This moves it off at once, if it can, and leaves it free to go anywhere.
void move_off_this_core(std::thread& thread);

}  // namespace slidedb
