// GCC 12 gives a path's string() in UTF-8, but makes a path from a string as if that were Latin-1.
// cmake/Library.cmake has the linker send that conversion here, so all paths are UTF-8 both ways.
#include <codecvt>
#include <cwchar>

// NOLINTNEXTLINE(bugprone-reserved-identifier): it is std::codecvt<wchar_t, char>::do_in
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end,
                                               to_next);
}
