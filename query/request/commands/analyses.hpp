// stats and audit, for a front end that shows their results in its own way.
#pragma once

#include "query/report/comparison.hpp"
#include "query/report/records.hpp"
#include "query/report/text.hpp"
#include "query/request/request.hpp"

namespace slidedb {

// From the options sample and seed. Empty without the former.
[[nodiscard]] std::optional<SampleOptions> sampling_of(const Request& request);
// From the options log, shares and overlay.
[[nodiscard]] ChartStyle chart_style_of(const Request& request);

// Of request.puzzle().
[[nodiscard]] Statistics statistics_for(const Request& request);
// Of the option heuristic, on every state of request.puzzle() or on a sample.
[[nodiscard]] Audit audit_for(const Request& request);
// Throws Error (bad_input), naming the option sample, unless `task` can see every state.
void require_all_or_sample(const Request& request, const Puzzle& puzzle, std::string_view task);

}  // namespace slidedb
