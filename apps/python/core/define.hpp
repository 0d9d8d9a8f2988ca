// How a function here becomes one of slidedb._core. Each takes a request first.
#pragma once

#include <utility>

#include "boards.hpp"

namespace slidedb::python {

using Value = nb::handle;

// The function may be given the options of `commands`.
template <class... Values>
void define(nb::module_& module, const char* name, nb::object (*function)(Call&, Values...),
            Commands commands = 0) {
  module.def(name, [function, commands](const nb::args& given) {
    Call call(given[0], commands);
    return [&]<std::size_t... kPlaces>(std::index_sequence<kPlaces...> /*places*/) {
      return function(call, given[1 + kPlaces]...);
    }
    (std::index_sequence_for<Values...>());
  });
  nb::list names;
  for (const Option* option : options_of(commands, Caller::script))
    names.append(to_python(option->name));
  module.attr("OPTIONS_OF")[name] = names;
}

void define_arrays(nb::module_& module);    // arrays.cpp
void define_analyses(nb::module_& module);  // analyses.cpp

[[nodiscard]] inline nb::object list_of(std::span<const std::string> texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(to_python(text));
  return list;
}

// None for a puzzle whose boards can be read without it.
[[nodiscard]] inline nb::object own_goal(const Puzzle& puzzle) {
  return puzzle.names ? to_python(goal_text(puzzle)) : nb::none();
}

}  // namespace slidedb::python
