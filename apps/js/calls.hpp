// The WebAssembly side of slidedb/engine.js. A call is a list of words: a command, its operands,
// then the names and values of options. The reply is JSON: an object that holds the command line's
// keys, or `error`. Each module has its own commands.
#pragma once

#include <span>

#include "query/request/records.hpp"

namespace slidedb::js {

// Each module defines this. It throws what the library does.
void answer(Record& record, std::span<const std::string> words);

// With the module's one solver.
[[nodiscard]] Request request_for(Commands commands, std::span<const std::string> names_and_values);

}  // namespace slidedb::js
