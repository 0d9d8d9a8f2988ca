#include "call.hpp"

#include <chrono>
#include <map>
#include <utility>

#include "base/fork.hpp"
#include "boards.hpp"
#include "query/request/commands/values.hpp"
#include "query/request/records.hpp"

namespace slidedb::python {
namespace {

std::string spell_keyword(std::string_view option, std::string_view value) {
  std::string text(option == "count" ? "n" : option == "output" ? "path" : option);
  text += '=';
  if (value == "true" || value == "false") return text + (value == "true" ? "True" : "False");
  if (std::all_of(value.begin(), value.end(), is_digit)) return text.append(value);
  return text.append("\"").append(value).append("\"");
}

std::string build_call(const Puzzle& puzzle) {
  const Shape shape = puzzle.shape();
  std::string call =
      "slidedb.build((" + std::to_string(shape.rows()) + ", " + std::to_string(shape.columns());
  call += ')';
  if (puzzle.variant || puzzle.goal != standard_goal(shape))
    call += ", " + spell_keyword("goal", name_of_goal(puzzle).value_or(goal_text(puzzle)));
  if (puzzle.metric != Metric::stm)
    call += ", " + spell_keyword("metric", to_string(puzzle.metric));
  return call + ')';
}

const Dialect kKeywords{Caller::script, spell_keyword, build_call};

// Beside the options of its own commands, each function may be given those that choose the puzzle
// and the solver. Its signature says which.
Options options_from(nb::handle names_and_texts, Commands commands) {
  Options options(commands | command::distance, kKeywords);
  for (const nb::handle pair : nb::borrow<nb::list>(names_and_texts))
    options.set(text_of(nb::object(pair[0])), text_of(nb::object(pair[1])));
  return options;
}

nb::object from_errors_py(const char* name) {
  return nb::module_::import_("slidedb._errors").attr(name);
}

void set_error(const Error& error) {
  constexpr std::array kByKind{"InputError", "MissingDatabaseError", "BadFileError",
                               "FileError",  "LimitError",           "Error"};
  const nb::object type = from_errors_py(error.remedy() == Remedy::replace_file
                                             ? "OutputExistsError"
                                             : kByKind[static_cast<int>(error.kind())]);
  const nb::object raised = type(to_python(kKeywords.explain(error)));
  const ErrorDetails& details = error.details();
  if (details.index) raised.attr("index") = *details.index;
  if (details.tile) raised.attr("tile") = *details.tile;
  if (details.lower_bound) raised.attr("lower_bound") = *details.lower_bound;
  PyErr_SetObject(type.ptr(), raised.ptr());
}

// If its goal does not fit it, the work will say so.
bool is_lookup(const Request& request, const Board& first) try {
  return request.solver.pace(request.puzzle_at(0, first.shape())) == Pace::lookup;
} catch (const Error&) {
  return false;
}

Error interrupted() { return {ErrorKind::interrupted, "interrupted"}; }

}  // namespace

std::string_view text_of(nb::handle given) {
  Py_ssize_t size = 0;
  const char* text = nullptr;
  if (PyBytes_Check(given.ptr())) {
    text = PyBytes_AsString(given.ptr());
    size = PyBytes_Size(given.ptr());
  } else {
    text = PyUnicode_AsUTF8AndSize(given.ptr(), &size);
  }
  if (text == nullptr) throw nb::python_error();
  return {text, static_cast<std::size_t>(size)};
}

nb::object to_python(std::string_view text) {
  PyObject* const made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      set_error(error);
    }
  });
}

void heed_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

Unlocked::~Unlocked() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // Python is exiting, and unwinds its daemon threads here, which would abort the process.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

struct SharedSolver::State {
  explicit State(SolverOptions options) : solver(keeping_notices(std::move(options))) {}

  SolverOptions keeping_notices(SolverOptions options) {
    options.notice = [this](const std::string& text) {
      const std::scoped_lock lock(mutex);
      notices.push_back(text);
    };
    return options;
  }

  std::mutex mutex;
  std::vector<std::string> notices;  // until they are given as warnings
  Solver solver;
  std::map<std::pair<std::string, bool>, Estimator> estimators;  // by name and mirror
};

SharedSolver::SharedSolver(nb::handle database, nb::handle more_files) : forks_seen_(fork_count()) {
  if (!database.is_none()) options_.database = text_of(database);
  if (!more_files.is_none()) options_.search_path.emplace_back(text_of(more_files));
  state_ = std::make_shared<State>(options_);
}

std::shared_ptr<SharedSolver::State> SharedSolver::borrow() {
  // The other threads are gone, so what they borrowed is never given back, nor destroyed.
  if (forks_seen_ != fork_count() && state_.use_count() > 1)
    state_ = std::make_shared<State>(options_);
  forks_seen_ = fork_count();
  return state_;
}

Call::Call(nb::handle asked, Commands commands)
    : state_(nb::cast<SharedSolver&>(asked[0]).borrow()),
      request(options_from(nb::object(asked[1]), commands), state_->solver),
      progress_(asked[2]) {}

void Call::run(const Task& work, const Salvage& salvage) {
  const auto close_display = [&] {
    if (display_) std::exchange(display_, {}).attr("close")();
  };
  try {
    try {
      run_beside(work);
    } catch (const Error& error) {
      set_error(error);
      throw nb::python_error();
    }
  } catch (const nb::python_error& raised) {
    close_display();
    if (salvage) raised.value().attr("partial") = salvage();
    if (finished_) raised.value().attr("finished") = finished_;
    throw;
  }
  close_display();
}

void Call::run_on(std::span<const Board> boards, const Task& work, const Salvage& salvage) {
  if (boards.size() == 1 && is_lookup(request, boards.front())) return run_briefly(1, work);
  finished_ = new_array("bool", {boards.size()});
  request.finished = values_of<bool>(finished_);
  run(work, salvage);
}

void Call::run_briefly(std::size_t items, const Task& work) {
  constexpr std::size_t kInAMoment = 10'000;
  if (items > kInAMoment) return run(work);
  warn_of_notices();
  const Unlocked unlocked;
  work();
}

void Call::run_beside(const Task& work) {
  request.limits.stop = &stop_;
  request.limits.progress = [this](const Progress& progress) {
    if (stop_) throw interrupted();
    if (progress.stage.empty()) return;
    const std::scoped_lock lock(mutex_);
    latest_ = progress;
    stage_ = progress.stage;
  };
  latest_.reset();
  ended_ = false;
  std::exception_ptr failure;
  std::thread worker = start_thread([&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    announce([this] { ended_ = true; });
  });
  try {
    serve();
  } catch (...) {
    announce([this] { stop_ = true; });
    worker.join();
    throw;
  }
  worker.join();
  if (failure) std::rethrow_exception(failure);
}

void Call::run_for(const Puzzle& puzzle, const Task& work) {
  request.solver.pace(puzzle) == Pace::lookup ? run_briefly(1, work) : run(work);
}

void Call::in_python(const std::function<void()>& errand) {
  announce([&] { errand_ = &errand; });
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return errand_ == nullptr || stop_; });
  if (stop_) throw interrupted();
}

const Estimator& Call::estimator() const {
  const std::string name(request.options.text("heuristic").value_or(""));
  return state_->estimators.try_emplace({name, request.limits.mirror}, request.solver, name)
      .first->second;
}

void Call::serve() {
  constexpr std::chrono::milliseconds kBetweenLooks{20};
  constexpr std::chrono::milliseconds kBetweenShowings{100};
  auto next_showing = std::chrono::steady_clock::now() + kBetweenShowings;
  for (bool ended = false; !ended;) {
    const std::function<void()>* errand = nullptr;
    {
      const Unlocked unlocked;
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kBetweenLooks, [this] { return ended_ || errand_ != nullptr; });
      ended = ended_;
      errand = errand_;
    }
    heed_signals();
    warn_of_notices();
    if (const auto now = std::chrono::steady_clock::now();
        now >= next_showing || (ended && PyCallable_Check(progress_.ptr()))) {
      next_showing = now + kBetweenShowings;
      show_progress();
    }
    if (errand == nullptr) continue;
    (*errand)();
    announce([this] { errand_ = nullptr; });
  }
}

void Call::show_progress() {
  std::unique_lock lock(mutex_);
  const std::optional<Progress> now = latest_;
  const std::string stage = stage_;
  lock.unlock();
  if (!now || progress_.is(Py_False)) return;
  if (!display_) display_ = nb::module_::import_("slidedb._progress").attr("Display")(progress_);
  display_(to_python(stage), now->done, now->total, to_python(now->unit),
           now->lower_bound ? nb::object(nb::int_(*now->lower_bound)) : nb::none());
}

void Call::announce(const std::function<void()>& change) {
  const std::scoped_lock lock(mutex_);
  change();
  changed_.notify_all();
}

void Call::warn_of_notices() const {
  std::unique_lock lock(state_->mutex);
  const std::vector<std::string> notices = std::exchange(state_->notices, {});
  lock.unlock();
  for (const std::string& text : notices) from_errors_py("warn")(to_python(text));
}

}  // namespace slidedb::python
