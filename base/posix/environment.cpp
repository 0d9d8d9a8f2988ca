#include "base/environment.hpp"

#include <dlfcn.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <climits>
#include <cstdlib>

#include "base/file.hpp"

namespace slidedb {

std::string environment(const char* variable) {
  const char* const value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

std::filesystem::path program_file() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};  // as it was started, which may be through a link
  std::uint32_t size = path.size();
  return _NSGetExecutablePath(path.data(), &size) == 0 ? real_path(path.data()) : "";
#else
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
}

std::filesystem::path library_file() {
  static const char inside = 0;
  Dl_info library{};
  return dladdr(&inside, &library) != 0 ? real_path(library.dli_fname) : "";
}

std::string machine_name() {
  std::array<char, _POSIX_HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), _POSIX_HOST_NAME_MAX);
  return name.data();
}

}  // namespace slidedb
