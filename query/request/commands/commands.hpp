// Whole commands, as the programs run them: from words and files to text, JSON or CSV.
#pragma once

#include <span>
#include <string>

#include "base/environment.hpp"
#include "base/units.hpp"
#include "query/request/request.hpp"
#include "query/text/output/record.hpp"

namespace slidedb {

// How a command went, from the best to the gravest.
enum class Status { answered, wrong, bad_input, failed };

// Each value is the terminal's own code.
enum class Colour { inverse = 7, red = 31, green = 32 };

// Where a command's results go. For one thread at a time.
class Output {
 public:
  virtual ~Output() = default;

  virtual void write(std::string_view text) = 0;
  // Someone is waiting for what has been written.
  virtual void flush() = 0;
  // Something for the user that is no result.
  virtual void note(std::string_view message) = 0;

  // Any thread may call these.
  [[nodiscard]] virtual int width() const = 0;
  [[nodiscard]] virtual std::string coloured(std::string_view text, Colour colour) const = 0;
};

// One run of a command.
struct Invocation {
  const Request& request;
  std::span<const std::string> operands;
  Output& out;

  [[nodiscard]] Format format() const {
    const Options& options = request.options;
    if (options.text("format") == "json" || options.flag("json")) return Format::json;
    return options.text("format") == "csv" ? Format::csv : Format::text;
  }
  [[nodiscard]] RecordFormat records(std::vector<std::string> columns) const {
    return {format(), std::move(columns), request.marking.decimal};
  }
  [[nodiscard]] std::string explain(const Error& error) const {
    return request.options.dialect().explain(error);
  }
};

// Each throws Error for a failure that ends the whole command.

// solving.cpp and marking.cpp. The boards are the operands, else those of the option file, else
// those of standard input.
Status run_solve(const Invocation& run);
Status run_distance(const Invocation& run);
Status run_hint(const Invocation& run);
Status run_estimate(const Invocation& run);
Status run_check(const Invocation& run);
Status run_apply(const Invocation& run);

// grading.cpp. The operands are the program and its arguments.
Status run_grade(const Invocation& run);

// sampling.cpp and analyses.cpp.
Status run_sample(const Invocation& run);
Status run_export(const Invocation& run);
Status run_stats(const Invocation& run);
Status run_audit(const Invocation& run);

// databases.cpp. The operand of build is a shape, and that of verify a file.
Status run_build(const Invocation& run);
Status run_verify(const Invocation& run);
Status run_list(const Invocation& run);

}  // namespace slidedb
