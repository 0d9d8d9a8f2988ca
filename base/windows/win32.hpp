// Between the Windows API's text and errors, and those of the rest of slidedb.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>

#include "base/file.hpp"

namespace slidedb::win32 {

// What is not valid becomes U+FFFD.
[[nodiscard]] std::wstring wide(std::string_view text);
[[nodiscard]] std::string utf8(std::wstring_view text);

// Gives whether a call succeeded. If it did not, this sets errno from GetLastError().
bool succeeded(bool result);

[[nodiscard]] inline HANDLE handle_of(const SystemFile& file) {
  return reinterpret_cast<HANDLE>(file.handle());  // NOLINT(performance-no-int-to-ptr)
}
// Closed, with errno set, if a call gave no handle.
[[nodiscard]] inline SystemFile owned(HANDLE handle) {
  if (!succeeded(handle != nullptr && handle != INVALID_HANDLE_VALUE)) return {};
  return SystemFile(reinterpret_cast<SystemFile::Handle>(handle));
}

// For a call that fills a buffer, and gives a length that is at least its size if it was too small.
template <class Call>
[[nodiscard]] std::wstring text_from(const Call& call) {
  for (std::wstring text(MAX_PATH, 0);; text.resize(2 * text.size())) {
    const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

}  // namespace slidedb::win32
