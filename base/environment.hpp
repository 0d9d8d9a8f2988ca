// Where this program is, and where it keeps its files. Text is UTF-8 on Windows too.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace slidedb {

// SLIDEDB_EXPORT marks what a shared library offers to its host.
#ifdef _WIN32
#define SLIDEDB_EXPORT __declspec(dllexport)
inline constexpr bool kOnWindows = true;
#else
#define SLIDEDB_EXPORT __attribute__((visibility("default")))
inline constexpr bool kOnWindows = false;
#endif

// Empty if it is not set.
[[nodiscard]] std::string environment(const char* variable);
// A variable that is a list like PATH.
[[nodiscard]] std::vector<std::filesystem::path> paths_in(const char* variable);

inline constexpr const char* kHomeVariable = kOnWindows ? "LOCALAPPDATA" : "HOME";
// `%LOCALAPPDATA%\slidedb` on Windows. Elsewhere `$XDG_DATA_HOME/slidedb`, else
// `~/.local/share/slidedb`. Empty if the variables are not set.
[[nodiscard]] std::optional<std::filesystem::path> user_data_folder();

// The file of the running program, and that of the library or program that holds this code. Both
// are empty if the system does not say.
[[nodiscard]] std::filesystem::path program_file();
[[nodiscard]] std::filesystem::path library_file();

// The installation prefix or build folder, in whose `bin`, `lib` or `libexec/slidedb` that file is.
[[nodiscard]] std::optional<std::filesystem::path> prefix_of(const std::filesystem::path& file);

[[nodiscard]] std::string machine_name();

}  // namespace slidedb
