// Memory and cores.
#include "base/resources.hpp"

#include <algorithm>
#include <bit>

#include "base/pages.hpp"
#include "base/windows/win32.hpp"

namespace slidedb {

// Large pages need a privilege that users lack.
Pages::Pages(std::size_t bytes)
    : start_(VirtualAlloc(nullptr, bytes + 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE)) {
  if (start_ == nullptr) fail_to_get(bytes);
  mapping_.reset(start_, [](void* mapping) { VirtualFree(mapping, 0, MEM_RELEASE); });
}

void Pages::release(std::size_t offset, std::size_t bytes) const {
  if (bytes != 0) VirtualFree(as<char>() + offset, bytes, MEM_DECOMMIT);  // 0 would mean all
}

int usable_cores(const std::filesystem::path& /*root*/) {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return std::max(std::popcount(allowed), 1);
}

// Windows hands out only what memory and the page file could hold together.
std::uint64_t available_memory(const std::filesystem::path& /*root*/) {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  GlobalMemoryStatusEx(&memory);
  return std::min(memory.ullAvailPhys, memory.ullAvailPageFile);
}

void move_off_this_core(std::thread& /*thread*/) {}

}  // namespace slidedb
