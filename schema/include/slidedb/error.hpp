// The one exception type that slidedb throws for failures that a caller can expect.
#pragma once

#include <stdexcept>
#include <string>

namespace slidedb {

enum class ErrorKind {
  bad_input,   ///< A board, option or request that makes no sense as written.
  not_found,   ///< No such file, or no database that fits the board and goal.
  bad_file,    ///< Not a slidedb database, a newer format, or damaged.
  io,          ///< The system refused a read or a write.
  limit,       ///< Out of time, memory or disk space.
  interrupted  ///< The caller asked the work to stop.
};

/// `what()` names the cause and, where there is one, the remedy. It is fit to show to a user.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

}  // namespace slidedb
