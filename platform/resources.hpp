// What this process may really use, a container's limits included.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace slidedb {

// `root` is where /proc and /sys are looked for.
[[nodiscard]] int usable_cores(const std::filesystem::path& root = "/");
[[nodiscard]] std::uint64_t available_memory(const std::filesystem::path& root = "/");

// A size for people: `31.9 MB`, in powers of 1000.
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);

}  // namespace slidedb
