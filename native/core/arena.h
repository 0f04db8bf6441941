#pragma once

#include <cstddef>
#include <cstdint>

namespace exovet {

// Hands out aligned pieces of one block of host or device memory. With no block it only counts the bytes needed.
class Arena {
 public:
  explicit Arena(void* block = nullptr) : base_(reinterpret_cast<uintptr_t>(block)) {}

  template <typename T>
  T* take(size_t count) {
    const uintptr_t start = base_ + used_;
    used_ += (count * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    return reinterpret_cast<T*>(start);
  }

  size_t used() const { return used_; }

 private:
  static constexpr size_t kAlignment = 64;
  uintptr_t base_;
  size_t used_ = 0;
};

}  // namespace exovet
