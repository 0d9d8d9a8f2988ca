#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "query/input/fields.hpp"
#include "schema/text/characters.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

using Json = nlohmann::json;

// The library recurses to write a value out, so depth is refused while parsing.
bool refuse_depth(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  if (depth <= kMostNesting) return true;
  throw Error(ErrorKind::bad_input,
              fmt::format("the JSON is nested more than {} deep, which is the limit; keep only the "
                          "fields that are needed",
                          kMostNesting));
}

Json parse(std::string_view text) {
  const auto opens = [](char c) { return c == '[' || c == '{'; };
  const bool may_be_deep = std::count_if(text.begin(), text.end(), opens) > kMostNesting;
  try {
    return Json::parse(valid_utf8(text), may_be_deep ? refuse_depth : nullptr,
                       /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    const std::size_t near =
        std::min(text.size(), error.byte - std::min<std::size_t>(error.byte, 12));
    throw Error(ErrorKind::bad_input,
                fmt::format("the JSON is not valid near {}; write objects such as "
                            "{{\"board\":\"412/503\"}}",
                            quote(text.substr(near, 24))));
  } catch (const Json::out_of_range&) {
    throw Error(ErrorKind::bad_input, "the JSON holds a number too large to read; remove it");
  }
}

}  // namespace

Fields read_json_object(std::string_view text, const FieldNames& names) {
  const Json object = parse(text);
  Fields fields(names.size());
  if (!object.is_object()) return fields;
  for (const auto& item : object.items()) {
    const auto name = std::find(names.begin(), names.end(), field_name(item.key()));
    if (name == names.end()) continue;
    const Json& value = item.value();
    std::string& field = fields[name - names.begin()].emplace();
    if (!value.is_null()) field = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return fields;
}

}  // namespace slidedb
