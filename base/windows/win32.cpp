#include "base/windows/win32.hpp"

#include <cerrno>

namespace slidedb::win32 {
namespace {

int errno_for(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
      return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
      return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return EPIPE;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT:
      return ENOEXEC;
    default:
      return EIO;
  }
}

}  // namespace

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), 0);
  result.resize(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), result.data(), result.size()));
  return result;
}

std::string utf8(std::wstring_view text) {
  std::string result(3 * text.size(), 0);
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), result.data(),
                                    result.size(), nullptr, nullptr));
  return result;
}

bool succeeded(bool result) {
  if (!result) errno = errno_for(GetLastError());
  return result;
}

}  // namespace slidedb::win32
