#include "base/process.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>

#include "base/fork.hpp"
#include "base/windows/win32.hpp"

namespace slidedb {
namespace {

// So that the program's C library cuts it into the same words again.
std::wstring command_line(std::span<const std::string> command) {
  std::string line;
  for (const std::string& word : command) {
    const bool plain = !word.empty() && word.find_first_of(" \t\n\"") == std::string::npos;
    line += plain ? "" : "\"";
    std::size_t backslashes = 0;  // which are doubled only before a quote
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line += plain ? " " : std::string(backslashes, '\\') + "\" ";
  }
  line.pop_back();
  return win32::wide(line);
}

// The program runs in a job. The system ends all in it when its handle is closed, even if that is
// because this process has died.
class JobLeader : public ChildProcess {
 public:
  JobLeader(std::span<const std::string> command, std::string_view text)
      : input_(text.size()), job_(win32::owned(CreateJobObjectW(nullptr, nullptr))) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(SetInformationJobObject(win32::handle_of(job_), JobObjectExtendedLimitInformation,
                                    &limits, sizeof limits));
    // The pipe holds all the input, whether or not the program reads it.
    DWORD written = 0;
    require(
        WriteFile(win32::handle_of(input_.writing), text.data(), text.size(), &written, nullptr));
    input_.writing = {};
    spawn(command);
    output_.writing = {};
    errors_.writing = {};
  }

  ~JobLeader() override {
    TerminateJobObject(win32::handle_of(job_), 1);
    WaitForSingleObject(win32::handle_of(process_), INFINITE);
  }

  bool has_ended(ProcessResult& result) const override {
    constexpr DWORD kExceptionCodes = 0xC;  // in the top digit
    if (WaitForSingleObject(win32::handle_of(process_), 0) == WAIT_TIMEOUT) return false;
    DWORD code = 0;
    GetExitCodeProcess(win32::handle_of(process_), &code);
    result.code = static_cast<int>(code);
    if (code >> 28 != kExceptionCodes) return true;
    result.ending = ProcessResult::Ending::crashed;
    result.crash = fmt::format("exception {:#X}", code);
    return true;
  }

  bool read_into(ProcessResult& result, bool wait) override {
    const bool printed = append(output_.reading, result.output);
    if (append(errors_.reading, result.errors) || printed) return true;
    if (wait) WaitForSingleObject(win32::handle_of(process_), 1);
    return false;
  }

 private:
  struct Pipe {
    explicit Pipe(DWORD room = 1 << 20) {
      std::array<HANDLE, 2> ends{};
      require(CreatePipe(&ends[0], &ends[1], nullptr, room + 1));
      reading = win32::owned(ends[0]);
      writing = win32::owned(ends[1]);
    }

    SystemFile reading;
    SystemFile writing;
  };

  static void require(bool result) {
    if (!win32::succeeded(result)) fail_to_prepare();
  }

  void spawn(std::span<const std::string> command) {
    const auto inherited = [](const SystemFile& end) {
      require(
          SetHandleInformation(win32::handle_of(end), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
      return win32::handle_of(end);
    };
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = inherited(input_.reading);
    start.hStdOutput = inherited(output_.writing);
    start.hStdError = inherited(errors_.writing);
    PROCESS_INFORMATION made{};
    // It waits until it is in the job, and is in a group of its own so that Ctrl-C is ours alone.
    if (!win32::succeeded(CreateProcessW(nullptr, command_line(command).data(), nullptr, nullptr,
                                         TRUE, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr,
                                         nullptr, &start, &made))) {
      fail_to_start(command[0], errno);
    }
    process_ = win32::owned(made.hProcess);
    const SystemFile thread = win32::owned(made.hThread);
    if (!win32::succeeded(AssignProcessToJobObject(win32::handle_of(job_), made.hProcess))) {
      TerminateProcess(made.hProcess, 1);
      fail_to_prepare();
    }
    ResumeThread(made.hThread);
  }

  static bool append(const SystemFile& from, std::string& text) {
    if (!from.is_readable_within(0)) return false;
    std::array<char, 1 << 16> bytes;
    const std::size_t count = from.read(bytes).value_or(0);
    text.append(bytes.data(), count);
    return count != 0;
  }

  Pipe input_;
  Pipe output_;
  Pipe errors_;
  SystemFile job_;
  SystemFile process_;
};

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(std::span<const std::string> command,
                                                  std::string_view input) {
  return std::make_unique<JobLeader>(command, input);
}

// Windows has neither exec() nor fork().

void become_program(std::span<const std::string> /*command*/) { errno = ENOSYS; }

std::shared_lock<std::shared_mutex> delay_forks() { return {}; }

unsigned fork_count() { return 0; }

}  // namespace slidedb
