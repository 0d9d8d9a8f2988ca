#include "query/text/characters.hpp"

#include <utf8/checked.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace slidedb {
namespace {

struct LookAlike {
  char32_t first;
  char32_t last;
  std::string_view plain;
};

// The first range that holds a character applies.
constexpr std::array kLookAlikes = std::to_array<LookAlike>({
    {0x00A0, 0x00A0, " "},  {0x00AD, 0x00AD, ""},  {0x00B7, 0x00B7, "."}, {0x00D7, 0x00D7, "x"},
    {0x2000, 0x200A, " "},  {0x200B, 0x200F, ""},  {0x2010, 0x2015, "-"}, {0x2018, 0x2019, "'"},
    {0x201C, 0x201E, "\""}, {0x2022, 0x2022, "."}, {0x202A, 0x202E, ""},  {0x202F, 0x202F, " "},
    {0x2060, 0x2069, ""},   {0x2212, 0x2212, "-"}, {0x2423, 0x2423, "_"}, {0x2502, 0x2503, "|"},
    {0x2551, 0x2551, "|"},  {0x2500, 0x257F, "+"}, {0x25A0, 0x25A1, "_"}, {0x3000, 0x3000, " "},
    {0x3001, 0x3001, ","},  {0x3010, 0x3010, "["}, {0x3011, 0x3011, "]"}, {0xFE0F, 0xFE0F, ""},
    {0xFEFF, 0xFEFF, ""},
});

void append_plain(std::string& out, char32_t character) {
  constexpr char32_t kFullWidthOffset = 0xFEE0;
  if (character >= kFullWidthOffset + '!' && character <= kFullWidthOffset + '~') {
    character -= kFullWidthOffset;
  }
  if (character >= 0x80) {
    for (const LookAlike& range : kLookAlikes) {
      if (character < range.first || character > range.last) continue;
      out += range.plain;
      return;
    }
  }
  append_character(out, character);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

char32_t take_character(std::string_view& text) {
  const char* next = text.data();
  try {
    const char32_t character = utf8::next(next, text.data() + text.size());
    text.remove_prefix(next - text.data());
    return character;
  } catch (const utf8::exception&) {
    text.remove_prefix(1);
    return kReplacementCharacter;
  }
}

void append_character(std::string& out, char32_t character) {
  utf8::append(character, std::back_inserter(out));
}

std::string valid_utf8(std::string_view text) {
  if (utf8::is_valid(text.begin(), text.end())) return std::string(text);
  std::string valid;
  while (!text.empty()) append_character(valid, take_character(text));
  return valid;
}

std::string quote(std::string_view text, int most_shown) {
  std::string shown = "'";
  for (int count = 0; count < most_shown && !text.empty(); ++count) {
    char32_t character = take_character(text);
    if (character < ' ' || (character >= 0x7F && character < 0xA0)) {
      character = is_space(static_cast<char>(character)) ? ' ' : '?';
    }
    append_character(shown, character);
  }
  return shown + (text.empty() ? "'" : "...'");
}

std::string plain_text(std::string_view text) {
  const auto is_ordinary = [](char c) { return c >= '\t' && c <= '~' && c != '\x1b'; };
  if (std::all_of(text.begin(), text.end(), is_ordinary)) return std::string(text);
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const std::size_t code_end =
        text.starts_with("\x1b[") ? text.find_first_not_of("0123456789;", 2) : 0;
    if (code_end > 0 && code_end < text.size() && text[code_end] == 'm') {  // a terminal's colour
      text.remove_prefix(code_end + 1);
    } else {
      append_plain(plain, take_character(text));
    }
  }
  return plain;
}

}  // namespace slidedb
