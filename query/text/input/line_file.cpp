// The LineSource of a file or a pipe.
#include <fmt/format.h>
#include <iconv.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/file.hpp"
#include "query/text/characters.hpp"
#include "query/text/input/line_source.hpp"

namespace slidedb {

class LineSource::FileFeed : public Feed {
 public:
  FileFeed(const std::string& path, std::string name, const std::string& encoding)
      : name_(std::move(name)) {
    if (!encoding.empty()) convert_from(encoding);
    file_ = path == "-" ? SystemFile::standard_input() : SystemFile(path, SystemFile::Mode::read);
    if (!file_) cannot_read(errno);
  }

  bool is_readable_within(int milliseconds) override {
    return file_.is_readable_within(milliseconds);
  }

  bool read(std::string& text) override {
    constexpr std::size_t kReadBytes = std::size_t{1} << 16;
    const std::size_t kept = bytes_.size();
    bytes_.resize(kept + kReadBytes);
    const std::optional<std::size_t> count = file_.read(std::span(bytes_).subspan(kept));
    if (!count) cannot_read(errno);
    bytes_.resize(kept + *count);
    const bool ended = *count == 0;
    if (!begun_ && bytes_.size() < 2 && !ended) return true;
    const bool marked = bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF");
    if (!std::exchange(begun_, true) && marked && !converter_) convert_from("UTF-16");
    if (converter_) {
      decode(text, ended);
    } else {
      text += bytes_;
      bytes_.clear();
    }
    return !ended;
  }

 private:
  [[noreturn]] void cannot_read(int failure) const {
    throw Error(failure == ENOENT ? ErrorKind::not_found : ErrorKind::io,
                fmt::format("cannot read {} ({}); give a text file, or - for standard input", name_,
                            std::generic_category().message(failure)));
  }

  void convert_from(const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw Error(
          ErrorKind::bad_input,
          quote(encoding) + " is not an encoding; give one such as windows-1252 or utf-16le");
    }
    converter_ = {converter, iconv_close};
  }

  void decode(std::string& text, bool ended) {
    char* in = bytes_.data();
    std::size_t left = bytes_.size();
    std::size_t room = 4 * left + 16;
    text.resize(text.size() + room);
    char* out = text.data() + text.size() - room;
    iconv(static_cast<iconv_t>(converter_.get()), &in, &left, &out, &room);
    // A character may be cut between two reads. Any other fault makes its line binary.
    const bool faulty = left > 0 && (errno != EINVAL || ended);
    // Some converters hold a letter back in case an accent follows.
    if (ended) iconv(static_cast<iconv_t>(converter_.get()), nullptr, nullptr, &out, &room);
    text.resize(text.size() - room);
    bytes_.erase(0, bytes_.size() - left);
    if (faulty) text += '\0';
  }

  std::string name_;
  SystemFile file_;
  std::shared_ptr<void> converter_;  // an iconv_t
  std::string bytes_;                // not yet decoded
  bool begun_ = false;
};

LineSource LineSource::open(const std::string& path, const std::string& encoding) {
  LineSource source(path == "-" ? "standard input" : fmt::format("'{}'", valid_utf8(path)));
  source.feed_ = std::make_shared<FileFeed>(path, source.name_, encoding);
  return source;
}

}  // namespace slidedb
