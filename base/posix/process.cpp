#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#include <libproc.h>
#else
#include <sys/mman.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "base/file.hpp"

namespace slidedb {
namespace {

#ifdef __APPLE__
// A descriptor cannot be made close-on-exec at once there, but a child can be denied them all.
constexpr int kSpawnFlags = POSIX_SPAWN_CLOEXEC_DEFAULT;
char** variables() { return *_NSGetEnviron(); }
int make_pipe(int* ends) { return pipe(ends); }

int unnamed_file() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  return file ? dup(fileno(file.get())) : -1;
}

std::vector<pid_t> all_processes() {
  std::vector<pid_t> processes(2 * std::max(proc_listallpids(nullptr, 0), 0));
  proc_listallpids(processes.data(), static_cast<int>(processes.size() * sizeof(pid_t)));
  return processes;
}
#else
constexpr int kSpawnFlags = 0;
char** variables() { return environ; }
int make_pipe(int* ends) { return pipe2(ends, O_CLOEXEC); }
int unnamed_file() { return memfd_create("input", MFD_CLOEXEC); }

std::vector<pid_t> all_processes() {
  std::vector<pid_t> processes;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry("/proc", ignored), end; entry != end;
       entry.increment(ignored)) {
    processes.push_back(std::atoi(entry->path().filename().c_str()));
  }
  return processes;
}
#endif

std::vector<char*> as_argv(std::span<const std::string> command) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  return words;
}

// Until this goes the program is not reaped, so its number stays that of its session.
class SessionLeader : public ChildProcess {
 public:
  SessionLeader(std::span<const std::string> command, std::string_view text) {
    // A file takes all the input at once, whether or not the program reads it.
    const SystemFile input(unnamed_file());
    if (!input || !input.write_at(0, std::array{std::as_bytes(std::span(text))})) fail_to_prepare();
    const int lifeline = lifeline_.reading.handle();
    spawn(command, {{input.handle(), STDIN_FILENO},
                    {output_.writing.handle(), STDOUT_FILENO},
                    {errors_.writing.handle(), STDERR_FILENO},
                    {lifeline, lifeline}});
    output_.writing = {};
    errors_.writing = {};
#ifdef F_SETSIG
    // The kernel signals the owner of a pipe when its last writer goes, which is this process.
    fcntl(lifeline, F_SETOWN, -id_);
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
#endif
  }

  ~SessionLeader() override {
    kill(-id_, SIGKILL);
    // Shells and timeout(1) move their children to other groups.
    for (const pid_t process : all_processes()) {
      if (process > 0 && getsid(process) == id_) kill(process, SIGKILL);
    }
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  bool has_ended(ProcessResult& result) const override {
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) < 0) return errno == ECHILD;
    if (info.si_pid == 0) return false;
    result.code = info.si_status;
    if (info.si_code == CLD_EXITED) return true;
    result.ending = ProcessResult::Ending::crashed;
    result.crash = fmt::format("signal {} ({})", result.code, strsignal(result.code));
    return true;
  }

  bool read_into(ProcessResult& result, bool wait) override {
    std::array<pollfd, 2> ready{{{static_cast<int>(output_.reading.handle()), POLLIN, 0},
                                 {static_cast<int>(errors_.reading.handle()), POLLIN, 0}}};
    const int milliseconds = ready[0].fd < 0 ? 1 : 20;  // with its output closed, it is ending
    if (poll(ready.data(), ready.size(), wait ? milliseconds : 0) <= 0) return false;
    if (ready[0].revents != 0) append(output_.reading, result.output);
    if (ready[1].revents != 0) append(errors_.reading, result.errors);
    return true;
  }

 private:
  struct Pipe {
    Pipe() {
      std::array<int, 2> ends{};
      if (make_pipe(ends.data()) != 0) fail_to_prepare();
      reading = SystemFile(ends[0]);
      writing = SystemFile(ends[1]);
    }

    SystemFile reading;
    SystemFile writing;
  };

  // Each of `descriptors` is one of ours, and its number in the child.
  void spawn(std::span<const std::string> command,
             std::initializer_list<std::pair<int, int>> descriptors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const auto& [ours, its] : descriptors)
      posix_spawn_file_actions_adddup2(&actions, ours, its);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;  // it would inherit those that we ignore or block
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK | kSpawnFlags);

    const std::vector<char*> words = as_argv(command);
    const int failure =
        posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), variables());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) fail_to_start(command[0], failure);
  }

  static void append(SystemFile& from, std::string& text) {
    std::array<char, 1 << 16> bytes;
    const std::size_t count = from.read(bytes).value_or(0);
    text.append(bytes.data(), count);
    if (count == 0) from = {};
  }

  Pipe output_;
  Pipe errors_;
  Pipe lifeline_;
  pid_t id_ = 0;
};

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(std::span<const std::string> command,
                                                  std::string_view input) {
  return std::make_unique<SessionLeader>(command, input);
}

void become_program(std::span<const std::string> command) {
  execv(command[0].c_str(), as_argv(command).data());
}

}  // namespace slidedb
