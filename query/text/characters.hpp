// Characters in text that users wrote. Nothing here depends on the locale.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace slidedb {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// A letter of any script: every byte beyond ASCII counts.
constexpr bool is_wordy(char c) { return is_letter(c) || (c & 0x80) != 0; }
constexpr bool is_lower(char c) { return is_wordy(c) && c == to_lower(c); }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || is_wordy(c); }

template <typename Range, typename Test>
constexpr bool has(const Range& range, Test test) {
  return std::any_of(range.begin(), range.end(), test);
}

// 0 to 15, or -1 if `c` is not a hexadecimal digit.
constexpr int hex_value(char c) {
  if (is_digit(c)) return c - '0';
  return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

[[nodiscard]] std::string lower_case(std::string_view text);

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

// Removes the first character of `text`, which must not be empty, and returns it. A byte that is
// not part of valid UTF-8 gives kReplacementCharacter.
char32_t take_character(std::string_view& text);
void append_character(std::string& out, char32_t character);

// `text` with kReplacementCharacter for each byte that is not part of valid UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

// Users' text for a message: in quotes, short, valid UTF-8, and free of control characters.
[[nodiscard]] std::string quote(std::string_view text, int most_shown = 48);

// `text` with the ASCII look-alike of each full-width digit, curly quote, dash, odd space or
// box-drawing character, and without byte-order marks, colours and other invisible characters.
[[nodiscard]] std::string plain_text(std::string_view text);

}  // namespace slidedb
