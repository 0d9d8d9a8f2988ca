// How long work tells its caller how far it has come.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace slidedb {

struct Progress {
  std::string_view stage;  // such as "searching"
  std::uint64_t done = 0;  // states
  std::uint64_t total = 0;
  std::optional<int> depth{};
};

// May be empty. Calls never overlap. It may throw to cancel the work.
using ProgressFn = std::function<void(const Progress&)>;

}  // namespace slidedb
