// What every batched kernel does on the host: cut the batch into slices of bounded size, and pack each into one
// buffer that crosses in one copy.
//
// A `Device` lends queues with `acquire()`. A queue has a host buffer and a device buffer, and does its work in order:
//   reserve(hostBytes, deviceBytes), host(), device(), upload(to), zero(from, to), download(from, to), wait(),
//   launch(blocks, kernel), which runs kernel(team, block, shared) for each block.
// Offsets are the same in both buffers. Several queues are in flight at once, so copies overlap kernels.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "core/arena.h"
#include "core/parallel.h"
#include "core/span.h"

namespace exovet::gpu {

constexpr int kMostQueues = 12;
// Big enough to fill the chip for a while, and small enough that copies and kernels take turns often.
constexpr size_t kSliceBytes = size_t{6} << 20;

// Calls work(queue, from, to) for runs of jobs whose sizes add up to about a slice.
template <typename Device, typename BytesOf, typename Work>
void forEachSlice(Device& device, size_t jobs, int threads, BytesOf bytesOf, Work work) {
  std::vector<size_t> starts;
  for (size_t job = 0, bytes = 0; job < jobs; ++job) {
    if (job == 0 || bytes + bytesOf(job) > kSliceBytes) starts.push_back(job), bytes = 0;
    bytes += bytesOf(job);
  }
  starts.push_back(jobs);
  parallelFor(starts.size() - 1, std::min(threads, kMostQueues), [&](size_t slice, int) {
    const auto queue = device.acquire();
    work(*queue, starts[slice], starts[slice + 1]);
  });
}

// Lays a slice out: inputs, then outputs, then scratch space, which has no host copy. The pointers are the device's.
// A layout is made twice: first with no buffers, to count the bytes, and then to fill them.
class Packer {
 public:
  Packer(char* host = nullptr, char* device = nullptr) : arena(device), host_(host), device_(device) {}

  template <typename T>
  T* send(const T* values, size_t count) {
    T* there = arena.take<T>(count);
    if (host_ && count > 0) std::memcpy(hostCopyOf(there), values, count * sizeof(T));
    return there;
  }

  template <typename Container>
  auto send(const Container& values) {
    return send(values.data(), values.size());
  }

  // For an input whose content is known only once the rest is laid out.
  template <typename T>
  void fill(T* there, const T& value) const {
    if (host_) *hostCopyOf(there) = value;
  }

  template <typename T>
  void receive(const T* there, Span<T> out) const {
    std::copy_n(hostCopyOf(there), out.size(), out.begin());
  }

  template <typename T>
  T* hostCopyOf(T* there) const {
    return reinterpret_cast<T*>(host_ + (reinterpret_cast<const char*>(there) - device_));
  }

  void endInputs() { inputsEnd = arena.used(); }
  void endOutputs() { outputsEnd = arena.used(); }

  Arena arena;
  size_t inputsEnd = 0, outputsEnd = 0;

 private:
  char* host_;
  char* device_;
};

// Lays the slice out with layOut(packer), and starts its inputs on their way.
template <typename Queue, typename LayOut>
Packer pack(Queue& queue, LayOut layOut) {
  Packer counted;
  layOut(counted);
  queue.reserve(counted.outputsEnd, counted.arena.used());
  Packer packer(queue.host(), queue.device());
  layOut(packer);
  queue.upload(packer.inputsEnd);
  return packer;
}

template <typename Queue>
void fetchOutputs(Queue& queue, const Packer& packer) {
  queue.download(packer.inputsEnd, packer.outputsEnd);
  queue.wait();
}

}  // namespace exovet::gpu
