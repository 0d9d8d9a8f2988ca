// Keeps a fork from copying a process-wide lock that another thread holds, which nothing in the
// child would ever release. A lock inside a Solver or a Database is not covered: the child must
// leave alone any that another thread was using.
#pragma once

#include <shared_mutex>

namespace slidedb {

// No thread forks while the result lasts. Take it before a static mutex, and round calls to SQLite,
// which has several. Guards may nest, as a fork that waits holds up no one.
[[nodiscard]] std::shared_lock<std::shared_mutex> delay_forks();

// How many forks lie between this process and the one that loaded the library.
[[nodiscard]] unsigned fork_count();

}  // namespace slidedb
