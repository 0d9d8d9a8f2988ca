// The analyses of slidedb._core. Each is found as an opaque value. Any number of those then give
// four forms: the JSON of the first, and the text, CSV and SVG of all.
#include "query/request/commands/analyses.hpp"

#include "define.hpp"
#include "query/request/commands/labelling.hpp"
#include "query/request/commands/values.hpp"

namespace slidedb::python {
namespace {

template <class Find>
nb::object opaque_result(Call& call, const Find& find) {
  using Result = decltype(find());
  std::unique_ptr<Result> found;
  call.run([&] { found = std::make_unique<Result>(find()); });
  return nb::capsule(found.release(),
                     [](void* held) noexcept { delete static_cast<Result*>(held); });
}

template <class Result>
std::vector<Result> results_in(Value found) {
  std::vector<Result> several;
  for (const Value each : found)
    several.push_back(*static_cast<const Result*>(nb::borrow<nb::capsule>(each).data()));
  return several;
}

nb::object find_statistics(Call& call) {
  return opaque_result(call, [&] { return statistics_for(call.request); });
}

nb::object statistics_forms(Call& call, Value found) {
  constexpr int kTextWidth = 80;
  const auto several = results_in<Statistics>(found);
  const ChartStyle style = chart_style_of(call.request);
  return list_of(std::array{to_json(several.front()), to_text(several, kTextWidth, style),
                            to_csv(several), distribution_chart(several, style)});
}

// `function` takes an array of boards, and gives a contiguous one of as many Numbers.
template <class Number>
auto asking(Call& call, Value function) {
  return [&call, function](std::span<const Board> boards) {
    std::vector<Number> numbers;
    call.in_python([&] {
      const nb::object array =
          function(array_of(boards, call.request.puzzle_at(0, boards.front().shape())));
      const auto given = values_of<const Number>(array);
      numbers.assign(given.begin(), given.end());
    });
    return numbers;
  };
}

std::optional<std::vector<Board>> optional_boards(Call& call, Value given) {
  return given.is_none() ? std::nullopt : std::optional(boards_from(given, call.request, false));
}

// `rate` is None for a built-in heuristic.
nb::object audit(Call& call, Value rate, Value given_name, Value given) {
  const std::string name(text_of(given_name));
  const auto own = optional_boards(call, given);
  return opaque_result(call, [&] {
    return rate.is_none() ? audit_for(call.request)
                          : audit_function(call.request, name, asking<double>(call, rate), own);
  });
}

nb::object audit_forms(Call& /*call*/, Value found) {
  const auto several = results_in<Audit>(found);
  const Audit& first = several.front();
  const bool alone = several.size() == 1;
  return list_of(std::array{to_json(first), alone ? to_text(first) : to_text(several),
                            to_csv(several), alone ? heat_map(first) : comparison_chart(several)});
}

nb::object audit_moves(Call& call, Value choose, Value given_name, Value given) {
  const std::string name(text_of(given_name));
  const auto own = optional_boards(call, given);
  return opaque_result(call, [&] {
    return audit_policy(call.request, name, asking<std::int64_t>(call, choose), own);
  });
}

nb::object policy_forms(Call& /*call*/, Value found) {
  const auto several = results_in<PolicyAudit>(found);
  return list_of(std::array{to_json(several.front()), to_text(several), to_csv(several),
                            comparison_chart(several)});
}

}  // namespace

void define_analyses(nb::module_& module) {
  define(module, "stats", find_statistics, command::stats);
  define(module, "stats_forms", statistics_forms, command::stats);
  define(module, "audit", audit, command::audit);
  define(module, "audit_forms", audit_forms);
  define(module, "audit_policy", audit_moves, command::audit | command::apply);
  define(module, "policy_forms", policy_forms);
}

}  // namespace slidedb::python
