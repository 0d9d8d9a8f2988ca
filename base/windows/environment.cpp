#include "base/environment.hpp"

#include "base/windows/win32.hpp"

namespace slidedb {
namespace {

std::filesystem::path file_of(HMODULE module) {
  return win32::text_from(
      [&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); });
}

}  // namespace

// The C library's copy would miss what a host, such as Python, has set through another C library.
std::string environment(const char* variable) {
  return win32::utf8(win32::text_from([&](wchar_t* text, DWORD size) {
    return GetEnvironmentVariableW(win32::wide(variable).c_str(), text, size);
  }));
}

std::filesystem::path program_file() { return file_of(nullptr); }

std::filesystem::path library_file() {
  static const wchar_t inside = 0;
  HMODULE library = nullptr;
  constexpr DWORD kFlags =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  return GetModuleHandleExW(kFlags, &inside, &library) ? file_of(library) : "";
}

std::string machine_name() { return environment("COMPUTERNAME"); }

}  // namespace slidedb
