#pragma once

#include "cuda/detrend_batch.h"
#include "cuda/fold_batch.h"
#include "cuda/fuzzy_batch.h"
#include "cuda/search_batch.h"

namespace exovet::gpu {

// The four kernels on any device that lends queues, as batch.h describes.
template <typename Device>
class KernelsOn final : public Kernels {
 public:
  std::string deviceName() const override { return device_.name(); }

  void detrend(Span<DetrendTask> tasks, int threads) override {
    inSlices(tasks, threads, [](auto& queue, Span<DetrendTask> slice) { detrendSlice(queue, slice); });
  }

  void foldAndBin(Span<FoldTask> tasks, int threads) override {
    inSlices(tasks, threads, [](auto& queue, Span<FoldTask> slice) { foldSlice(queue, slice); });
  }

  void search(Span<SearchTask> tasks, int threads) override {
    inSlices(tasks, threads, [](auto& queue, Span<SearchTask> slice) { searchSlice(queue, slice); });
  }

  std::unique_ptr<FuzzySweepOnDevice> fuzzySweep(Span<const double> points, const FuzzyShape& shape) override {
    return std::make_unique<QueuedFuzzySweep<Device>>(device_, points, shape);
  }

 private:
  template <typename Task, typename Work>
  void inSlices(Span<Task> tasks, int threads, Work work) {
    // A search's series grows with the span, however few the points.
    const auto bytesOf = [&](size_t task) {
      const Span<const double> time = tasks[task].curve.time;
      const double spanDays = time.empty() ? 0 : time.back() - time.front();
      return 16 * time.size() + static_cast<size_t>(spanDays > 0 ? 1024 * std::min(spanDays, 1e6) : 0);
    };
    forEachSlice(device_, tasks.size(), threads, bytesOf,
                 [&](auto& queue, size_t from, size_t to) { work(queue, tasks.slice(from, to)); });
  }

  Device device_;
};

}  // namespace exovet::gpu
