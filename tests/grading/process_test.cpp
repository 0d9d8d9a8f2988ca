// Running a program on a POSIX system. tests/windows/ does the same there.
#include "base/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

using ::testing::HasSubstr;
using Ending = ProcessResult::Ending;

constexpr ProcessLimits kAmple{60, 1 << 20};

ProcessResult shell(const std::string& script, const ProcessLimits& limits = kAmple) {
  return run_process(std::vector<std::string>{"sh", "-c", script}, "", limits);
}

template <class Condition>
bool eventually(const Condition& holds) {
  for (int tries = 0; tries < 2000 && !holds(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return holds();
}

bool dies(const std::string& number) {
  return eventually([&] {
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", std::stoi(number))), status);
    return status.empty() || status.find(") Z") != std::string::npos;
  });
}

TEST(Process, InputGoesInAndArgumentsMeetNoShell) {
  const std::string input(300'000, 'x');
  EXPECT_EQ(run_process(std::vector<std::string>{"cat"}, input, kAmple).output, input);
  EXPECT_EQ(run_process(std::vector<std::string>{"echo", "$HOME; *"}, input, kAmple).output,
            "$HOME; *\n");
}

TEST(Process, StatusSignalAndErrorsAreReported) {
  const ProcessResult failed = shell("echo no >&2; exit 7");
  EXPECT_EQ(std::tuple(failed.ending, failed.code, failed.errors),
            std::tuple(Ending::exited, 7, "no\n"));
  const ProcessResult killed = shell("kill -TERM $$");
  EXPECT_EQ(std::pair(killed.ending, killed.code), std::pair(Ending::crashed, SIGTERM));
}

TEST(Process, AProgramThatCannotStartIsNamed) {
  const std::vector<std::string> command{"python3 solver.py"};
  EXPECT_THAT(error_from(ErrorKind::bad_input, [&] { (void)run_process(command, "", kAmple); }),
              HasSubstr("cannot run `python3 solver.py`"));
}

TEST(Process, AHangEndsWithItsChildrenEvenInAnotherGroup) {
  const ProcessResult result =
      shell("trap '' TERM; timeout 100 sleep 100 & echo $!; sleep 100", {0.5, 1000});
  EXPECT_EQ(result.ending, Ending::timed_out);
  EXPECT_TRUE(dies(result.output));
}

TEST(Process, AChildThatKeepsTheOutputOpenDelaysNothing) {
  const ProcessResult result = shell("sleep 100 & echo $!");
  EXPECT_EQ(result.ending, Ending::exited);
  EXPECT_TRUE(dies(result.output));
}

TEST(Process, AFloodOnEitherOutputIsCutOff) {
  EXPECT_EQ(shell("yes").ending, Ending::flooded);
  EXPECT_EQ(shell("yes >&2").ending, Ending::flooded);
}

TEST(Process, StoppingInterruptsIt) {
  const std::atomic<bool> stop = true;
  EXPECT_EQ(thrown_by([&] {
              shell("sleep 100", {60, 1000, &stop});
            }).kind(),
            ErrorKind::interrupted);
}

TEST(Process, ItsChildrenDieWithTheProcessThatRanIt) {
  const ScratchFolder folder;
  const pid_t runner = fork();
  if (runner == 0) {
    shell(fmt::format("sleep 0.2; sleep 100 & echo $! > '{}'; wait", (folder / "pid").string()));
    _exit(0);
  }
  std::string sleeper;
  EXPECT_TRUE(eventually([&] { return bool(std::ifstream(folder / "pid") >> sleeper); }));
  kill(runner, SIGKILL);
  waitpid(runner, nullptr, 0);
  EXPECT_TRUE(dies(sleeper));
}

}  // namespace
}  // namespace slidedb::testing
