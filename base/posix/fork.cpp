#include "base/fork.hpp"

#include <pthread.h>

#include <chrono>
#include <memory>
#include <thread>

namespace slidedb {
namespace {

std::shared_mutex fork_mutex;
unsigned forks = 0;

// While lock() waits, some libraries let no new reader in.
void before_fork() {
  while (!fork_mutex.try_lock()) std::this_thread::sleep_for(std::chrono::microseconds(20));
}

// The child makes the mutex anew, since its one thread does not count as the owner.
void in_forked_child() {
  std::construct_at(&fork_mutex);
  ++forks;
}

[[maybe_unused]] const int kForkHandlers = pthread_atfork(
    before_fork, [] { fork_mutex.unlock(); }, in_forked_child);

}  // namespace

std::shared_lock<std::shared_mutex> delay_forks() { return std::shared_lock(fork_mutex); }

unsigned fork_count() { return forks; }

#ifdef __linux__
// The compiler makes each function-local static under a lock of its own, through these three calls.
// Linking with --wrap for each, as the Python module does, delays forks while any is being made.
extern "C" {

[[gnu::weak]] int __real___cxa_guard_acquire(void* guard);
[[gnu::weak]] void __real___cxa_guard_release(void* guard);
[[gnu::weak]] void __real___cxa_guard_abort(void* guard);

int __wrap___cxa_guard_acquire(void* guard) {
  fork_mutex.lock_shared();
  const int must_make = __real___cxa_guard_acquire(guard);
  if (must_make == 0) fork_mutex.unlock_shared();
  return must_make;
}

void __wrap___cxa_guard_release(void* guard) {
  __real___cxa_guard_release(guard);
  fork_mutex.unlock_shared();
}

void __wrap___cxa_guard_abort(void* guard) {
  __real___cxa_guard_abort(guard);
  fork_mutex.unlock_shared();
}
}
#endif

}  // namespace slidedb
