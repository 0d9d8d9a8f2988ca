// One call from Python: its request, and running the library without the interpreter's lock. The
// library's threads never take that lock: they may hold locks of their own, on which a thread that
// has the interpreter's may be waiting.
#pragma once

#include <nanobind/nanobind.h>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

#include "query/request/request.hpp"
#include "slidedb/estimate.hpp"

namespace slidedb::python {

namespace nb = nanobind;

// A str, or the bytes of a path. It lasts as long as `given`.
[[nodiscard]] std::string_view text_of(nb::handle given);
// As a str, though a file's name in it may be no UTF-8.
[[nodiscard]] nb::object to_python(std::string_view text);

// Makes each Error one of the exceptions of _errors.py.
void translate_errors();
// Throws what a signal's handler raises, which for Ctrl-C is KeyboardInterrupt.
void heed_signals();

// Releases the interpreter's lock while it lasts.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  ~Unlocked();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// A Solver that is kept from call to call, with all that it has opened and made.
class SharedSolver {
 public:
  struct State;

  // Each is a path or None: the one file to use, and a folder to add to the search path.
  SharedSolver(nb::handle database, nb::handle more_files);

  // For a call to hold while it runs. In the child of a fork, a State that another thread's call
  // held may be locked for ever, so it is left alone and a new one takes its place.
  [[nodiscard]] std::shared_ptr<State> borrow();

 private:
  SolverOptions options_;
  std::shared_ptr<State> state_;
  unsigned forks_seen_;
};

class Call {
  std::shared_ptr<SharedSolver::State> state_;

 public:
  // `asked` is what _options.py's `request` gives.
  Call(nb::handle asked, Commands commands);

  using Task = std::function<void()>;
  using Salvage = std::function<nb::object()>;

  // Python runs signal handlers on its main thread alone. So `work` gets a thread of its own, while
  // the caller's heeds signals, shows progress, gives notices as warnings, and runs the errands of
  // in_python(). After a failure, `salvage` gives the exception its `partial`.
  void run(const Task& work, const Salvage& salvage = {});
  // The same for a question about one board. A lookup takes less time than starting a thread.
  void run_for(const Puzzle& puzzle, const Task& work);
  // The same for an array. The exception also says which boards are `finished`.
  void run_on(std::span<const Board> boards, const Task& work, const Salvage& salvage);
  // The same for so many items that each take about as long as a lookup.
  void run_briefly(std::size_t items, const Task& work);
  // For `work`: has the caller's thread run `errand`, with the interpreter's lock.
  void in_python(const std::function<void()>& errand);

  // That of the option heuristic.
  [[nodiscard]] const Estimator& estimator() const;

  Request request;

 private:
  void run_beside(const Task& work);
  void serve();
  void show_progress();
  void announce(const std::function<void()>& change);
  void warn_of_notices() const;

  nb::object progress_;  // the keyword
  nb::object display_;   // a Display of _progress.py, once there is anything to show
  nb::object finished_;
  std::optional<Progress> latest_;
  std::string stage_;  // of that
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* errand_ = nullptr;
  bool ended_ = false;
};

}  // namespace slidedb::python
