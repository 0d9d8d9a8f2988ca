#include "apps/js/calls.hpp"

#include <array>
#include <vector>

namespace slidedb::js {
namespace {

std::vector<std::string> call_words;
std::string reply;

// The count of a sample is `n` here.
const Dialect kObjectKeys{Caller::embedder, [](std::string_view name, std::string_view value) {
                            return spell_plainly(name == "count" ? "n" : name, value);
                          }};

// Of the exception that is being handled.
void add_failure(Record& record) {
  constexpr std::array kKinds{"bad_input", "not_found", "bad_file", "io", "limit", "interrupted"};
  try {
    throw;
  } catch (const Error& error) {
    record.add("error",
               error.kind() == ErrorKind::not_found
                   ? "that needs a database file, and this package reads none; use the program"
                   : kObjectKeys.explain(error));
    record.add("cause", error.cause());
    record.add("kind", kKinds[static_cast<int>(error.kind())]);
    record.add("lower_bound", error.details().lower_bound);
  } catch (const std::bad_alloc&) {
    record.add("error", "out of memory").add("kind", "limit");
  } catch (const std::exception& error) {
    record.add("error", std::string("internal error: ") + error.what()).add("kind", "internal");
  }
}

}  // namespace

Request request_for(Commands commands, std::span<const std::string> names_and_values) {
  static const Solver solver({.search_path = {}, .limits = {.threads = 1}});
  Options options(commands, kObjectKeys);
  for (auto rest = names_and_values; rest.size() >= 2; rest = rest.subspan(2))
    options.set(rest[0] == "n" ? "count" : rest[0], rest[1]);
  Request request(std::move(options), solver);
  request.limits.threads = 1;  // all that the module has
  return request;
}

// Room for the next word; null, with the call forgotten, if there is no memory for it.
extern "C" [[clang::export_name("add_word")]] char* add_word(std::size_t bytes) {
  try {
    return call_words.emplace_back(bytes, '\0').data();
  } catch (const std::exception&) {
    call_words.clear();
    return nullptr;
  }
}

// The reply, which ends at a zero byte and lasts until the next call.
extern "C" [[clang::export_name("call")]] const char* call() {
  reply.clear();
  try {
    Record record(reply);
    answer(record, call_words);
    record.end();
  } catch (...) {
    std::string().swap(reply);  // it may be what took the memory
    Record record(reply);
    add_failure(record);
    record.end();
  }
  call_words.clear();
  return reply.c_str();
}

}  // namespace slidedb::js
