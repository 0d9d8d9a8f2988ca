// A table's stored bits, wherever they come from. They are cut into blobs, which need not all be
// in memory: a source is asked for each when it is first needed.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "schema/index/space.hpp"

namespace slidedb {

// A blob holds whole 60-lane words, and fits a page of the file.
inline constexpr std::uint64_t kBlobBytes = 4035;
inline constexpr std::uint64_t kBlobBits = 8 * kBlobBytes;
static_assert(kBlobBits % 60 == 0);

constexpr std::uint64_t blob_count(std::uint64_t bits) {
  return (bits + kBlobBits - 1) / kBlobBits;
}
constexpr std::uint64_t blob_bytes(std::uint64_t bits, std::uint64_t index) {
  return std::min(kBlobBytes, (bits + 7) / 8 - index * kBlobBytes);
}

// Safe for any number of threads, which take no lock to read a blob that is in memory.
class Bits {
 public:
  // Throws the Error that names a source, for fail(). Empty if the source has no name.
  using Blame = std::function<void(std::string_view how)>;

  virtual ~Bits() = default;
  Bits(const Bits&) = delete;
  Bits& operator=(const Bits&) = delete;

  // The byte that holds a state's bit, which is bit `rank % 8` of it.
  [[nodiscard]] const std::uint8_t* byte_of(Rank rank) const {
    const std::uint64_t index = number(rank) / kBlobBits;
    const std::uint8_t* blob = slot(index).load(std::memory_order_acquire);
    if (blob == nullptr) [[unlikely]] {
      blob = load(index);
    }
    return blob + (number(rank) / 8 - index * kBlobBytes);
  }
  // The same, and faster if `bytes` is whole() and not null.
  [[nodiscard]] const std::uint8_t* byte_of(Rank rank, const std::uint8_t* bytes) const {
    return bytes != nullptr ? bytes + number(rank) / 8 : byte_of(rank);
  }
  [[nodiscard]] int bit(Rank rank) const { return *byte_of(rank) >> number(rank) % 8 & 1; }
  [[nodiscard]] std::uint8_t byte(std::uint64_t index) const { return *byte_of(Rank{8 * index}); }

  // The bits from `first` on, one to a byte.
  void unpack(Rank first, std::span<std::uint8_t> bits) const;

  // All the bytes in a row, for as long as the source lasts. Throws as require_room() does.
  [[nodiscard]] virtual const std::uint8_t* whole() const = 0;

  // Call before reading every bit. Throws Error (limit) if they would not fit in memory.
  virtual void require_room() const {}
  // Call before each search that will read bits all over the table. Gives whole() if that is
  // worth having by now, and else null.
  virtual const std::uint8_t* expect_search() const { return whole(); }

  // Throws Error (bad_file) that names the source, for bits that make no sense.
  [[noreturn]] void fail(std::string_view how) const;

 protected:
  Bits(std::uint64_t size, Blame blame);

  // Where a blob is, or null.
  using Slot = std::atomic<const std::uint8_t*>;
  [[nodiscard]] Slot& slot(std::uint64_t index) const { return slots_[index]; }
  // Brings a blob into memory for good, sets its slot, and returns it.
  virtual const std::uint8_t* load(std::uint64_t index) const = 0;

 private:
  std::unique_ptr<Slot[], void (*)(void*)> slots_;
  Blame blame_;
};

// Bits that lie in memory whole: rank r is bit r % 8 of byte r / 8.
class MemoryBits : public Bits {
 public:
  MemoryBits(std::uint64_t size, std::shared_ptr<const std::uint8_t> bytes, Blame blame = {})
      : Bits(size, std::move(blame)), bytes_(std::move(bytes)) {}

  [[nodiscard]] const std::uint8_t* whole() const override { return bytes_.get(); }

 private:
  const std::uint8_t* load(std::uint64_t index) const override {
    return slot(index) = bytes_.get() + index * kBlobBytes;
  }

  std::shared_ptr<const std::uint8_t> bytes_;
};

}  // namespace slidedb
