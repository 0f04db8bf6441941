// Runs the GPU kernels' own bodies and packing in plain loops over blocks and threads, where sanitizers can see them.
#pragma once

#include <cstdlib>

#include "cuda/kernels_on.h"

namespace exovet::tests {

struct HostThreads {
  // Backwards, so that a phase which leans on the order of its items gives another answer than the CPU's.
  template <typename Work>
  static void all(Work work) {
    for (int thread = gpu::kThreads - 1; thread >= 0; --thread) work(thread);
  }

  int increment(int* counter) const { return (*counter)++; }
  // The loop's threads share their locals, so the value has already seen them all.
  void greatest(PeakKey value, PeakKey* out) const { *out = value; }
};

class HostQueue {
 public:
  void reserve(size_t hostBytes, size_t deviceBytes) {
    host_ = poisoned(hostBytes);
    device_ = poisoned(deviceBytes);
  }

  char* host() const { return host_.get(); }
  char* device() const { return device_.get(); }
  void upload(size_t to) { std::memcpy(device(), host(), to); }
  void zero(size_t from, size_t to) { std::memset(device() + from, 0, to - from); }
  void download(size_t from, size_t to) { std::memcpy(host() + from, device() + from, to - from); }
  void wait() {}

  template <typename Kernel>
  void launch(int blocks, const Kernel& kernel) {
    const auto shared = std::make_unique<typename Kernel::Shared>();
    for (int block = 0; block < blocks; ++block) {
      std::memset(static_cast<void*>(shared.get()), kPoison, sizeof(*shared));
      kernel(gpu::BlockTeam<HostThreads>(), block, *shared);
    }
  }

 private:
  // As a float this is 3e38, so a read of what nothing wrote shows in the answer.
  static constexpr int kPoison = 0x7f;

  static std::shared_ptr<char> poisoned(size_t bytes) {
    return {static_cast<char*>(std::memset(std::aligned_alloc(64, bytes), kPoison, bytes)), std::free};
  }

  std::shared_ptr<char> host_, device_;
};

struct HostDevice {
  std::string name() const { return "host loops"; }
  std::unique_ptr<HostQueue> acquire() const { return std::make_unique<HostQueue>(); }
};

}  // namespace exovet::tests
