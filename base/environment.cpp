#include "base/environment.hpp"

#include <sstream>

namespace slidedb {

namespace fs = std::filesystem;

std::vector<fs::path> paths_in(const char* variable) {
  std::vector<fs::path> paths;
  std::istringstream list(environment(variable));
  for (std::string path; std::getline(list, path, kOnWindows ? ';' : ':');) {
    if (kOnWindows) std::erase(path, '"');  // cmd.exe keeps the quotes of `set NAME="a b"`
    if (!path.empty()) paths.emplace_back(path);
  }
  return paths;
}

std::optional<fs::path> user_data_folder() {
  // The XDG specification says to ignore a relative path.
  const fs::path data = environment("XDG_DATA_HOME");
  if (!kOnWindows && data.is_absolute()) return data / "slidedb";
  const fs::path home = environment(kHomeVariable);
  if (home.empty()) return std::nullopt;
  return home / (kOnWindows ? "slidedb" : ".local/share/slidedb");
}

std::optional<fs::path> prefix_of(const fs::path& file) {
  if (file.empty()) return std::nullopt;
  const fs::path above = file.parent_path().parent_path();
  return above.filename() == "libexec" ? above.parent_path() : above;
}

}  // namespace slidedb
