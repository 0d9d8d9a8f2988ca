#include "query/tables/file_bits.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/parallel.hpp"
#include "base/resources.hpp"
#include "base/units.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

constexpr std::uint64_t kBlobsPerSlab = 1 << 14;
constexpr std::uint64_t kNoBlob = ~std::uint64_t{0};

}  // namespace

void FileBits::require_room() const {
  const std::scoped_lock lock(loading_);
  const std::uint64_t needed = (blob_count(size_) - loaded_) * kBlobBytes;
  if (needed <= available_memory()) return;
  throw Error(ErrorKind::limit,
              fmt::format("reading all of {} needs {} of memory, and {} is available; free some, "
                          "or use a larger machine",
                          file_.string(), format_bytes(needed), format_bytes(available_memory())));
}

const std::uint8_t* FileBits::whole() const {
  if (const std::scoped_lock lock(loading_); whole_.as<void>() != nullptr) {
    return whole_.as<std::uint8_t>();
  }
  require_room();
  const std::scoped_lock lock(loading_);
  if (whole_.as<void>() == nullptr) {
    const Pages pages(blob_count(size_) * kBlobBytes);
    const auto place = [&](std::uint64_t index) {
      return pages.as<std::uint8_t>() + index * kBlobBytes;
    };
    for (std::uint64_t index = 0; index < blob_count(size_); ++index) {
      read_(index, {place(index), blob_bytes(size_, index)});
    }
    whole_ = pages;
    for (loaded_ = 0; loaded_ < blob_count(size_); ++loaded_) slot(loaded_) = place(loaded_);
  }
  return whole_.as<std::uint8_t>();
}

// Blobs come twice as fast in order, and once earlier searches have needed so many, later ones
// will mostly need the rest.
const std::uint8_t* FileBits::expect_search() const {
  constexpr std::uint64_t kShare = 8;
  {
    const auto lock = lock_briefly_held(loading_);
    const std::uint64_t blobs = blob_count(size_);
    if (whole_.as<void>() != nullptr) return whole_.as<std::uint8_t>();
    if (loaded_ <= blobs / kShare || too_large_) return nullptr;
    too_large_ = blobs * kBlobBytes > available_memory() / 2;
    if (too_large_) return nullptr;
  }
  return whole();
}

const std::uint8_t* FileBits::load(std::uint64_t index) const {
  const auto lock = lock_briefly_held(loading_);
  keep(index);
  return slot(index);
}

void FileBits::keep(std::uint64_t index) const {
  if (slot(index).load(std::memory_order_relaxed) != nullptr) return;
  if (loaded_ == slabs_.size() * kBlobsPerSlab)
    slabs_.emplace_back(std::min(blob_count(size_) - loaded_, kBlobsPerSlab) * kBlobBytes);
  std::uint8_t* blob = slabs_.back().as<std::uint8_t>() + loaded_ % kBlobsPerSlab * kBlobBytes;
  read_(index, {blob, blob_bytes(size_, index)});
  ++loaded_;
  slot(index).store(blob, std::memory_order_release);
}

CachedBits::CachedBits(std::uint64_t size, BlobReader read, std::uint64_t capacity)
    : size_(size),
      read_(std::move(read)),
      held_(capacity, kNoBlob),
      places_(std::make_unique_for_overwrite<std::array<std::uint8_t, kBlobBytes>[]>(capacity)) {}

std::uint8_t CachedBits::byte(std::uint64_t index) {
  const std::uint64_t blob = index / kBlobBytes;
  const std::uint64_t place = blob % held_.size();
  if (held_[place] != blob) {
    held_[place] = kNoBlob;  // in case the read fails
    read_(blob, std::span(places_[place]).first(blob_bytes(size_, blob)));
    held_[place] = blob;
  }
  return places_[place][index % kBlobBytes];
}

}  // namespace slidedb
