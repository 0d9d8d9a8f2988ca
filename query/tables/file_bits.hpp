// Two ways to keep a file's stored bits in memory. Both read a blob when it is first needed.
// FileBits takes no lock to read a bit, and CachedBits serves tables that are larger than memory.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "base/pages.hpp"
#include "schema/file/format.hpp"
#include "schema/file/sqlite.hpp"
#include "schema/table/bits.hpp"

namespace slidedb {

// Fills `data` with a table's blob, counted from 0, or throws. For one thread at a time.
using BlobReader = std::function<void(std::uint64_t index, std::span<std::uint8_t> data)>;

// Calls that file damaged.
[[nodiscard]] inline Bits::Blame blame_file(const std::filesystem::path& file) {
  return [file](std::string_view how) { sql::throw_damaged(file, how); };
}

// Keeps every blob that it has read.
class FileBits : public Bits {
 public:
  FileBits(std::filesystem::path file, std::uint64_t size, BlobReader read)
      : Bits(size, blame_file(file)), file_(std::move(file)), size_(size), read_(std::move(read)) {}

  [[nodiscard]] const std::uint8_t* whole() const override;
  void require_room() const override;
  const std::uint8_t* expect_search() const override;

 private:
  const std::uint8_t* load(std::uint64_t index) const override;
  void keep(std::uint64_t index) const;

  std::filesystem::path file_;
  std::uint64_t size_;
  BlobReader read_;
  mutable std::mutex loading_;
  // Filled in the order of reading, so that few blobs take little memory.
  mutable std::vector<Pages> slabs_;
  mutable std::uint64_t loaded_ = 0;
  mutable bool too_large_ = false;  // to be read whole for searches
  mutable Pages whole_;
};

// Keeps at most `capacity` blobs. For one thread at a time.
class CachedBits {
 public:
  CachedBits(std::uint64_t size, BlobReader read, std::uint64_t capacity);

  [[nodiscard]] std::uint8_t byte(std::uint64_t index);
  [[nodiscard]] int bit(Rank rank) { return byte(number(rank) / 8) >> number(rank) % 8 & 1; }

 private:
  std::uint64_t size_;
  BlobReader read_;
  std::vector<std::uint64_t> held_;  // blob i can only be in place i % capacity
  std::unique_ptr<std::array<std::uint8_t, kBlobBytes>[]> places_;
};

}  // namespace slidedb
