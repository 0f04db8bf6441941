// Fuzzy C-means. The rows stay on the device, so each sweep moves only the centres and the totals.
#pragma once

#include "cuda/batch.h"
#include "cuda/block.h"
#include "cuda/gpu.h"

namespace exovet::gpu {

struct FuzzyKernel {
  static constexpr int kBlocksAtOnce = 2;
  using Shared = Nothing;
  // Totals up to this many stay in a thread's own fast memory.
  static constexpr int kFewTotals = 48;

  FuzzyShape shape;
  size_t rows;
  int blocks;
  const double *centers, *points;
  double* memberships;
  double* threadTotals;  // [blocks][kThreads][totals]
  double* blockTotals;   // [blocks][totals]

  EXOVET_SHARED void sumRows(size_t firstRow, double* totals) const {
    for (int total = 0; total < shape.totalCount(); ++total) totals[total] = 0;
    for (size_t row = firstRow; row < rows; row += static_cast<size_t>(blocks) * kThreads) {
      double point[kMostFeatures], own[kMostClusters];
      for (int feature = 0; feature < shape.features; ++feature) point[feature] = points[feature * rows + row];
      for (int cluster = 0; cluster < shape.clusters; ++cluster) own[cluster] = memberships[cluster * rows + row];
      addFuzzyRow<double>(shape, centers, point, own, totals, ScalarPower());
      for (int cluster = 0; cluster < shape.clusters; ++cluster) memberships[cluster * rows + row] = own[cluster];
    }
  }

  // The sums run in a fixed order, with no atomics, so they are the same on every run.
  template <typename Team>
  EXOVET_SHARED void operator()(const Team& team, int block, Shared&) const {
    const int count = shape.totalCount();
    double* byThread = threadTotals + static_cast<size_t>(block) * kThreads * count;
    team.each(kThreads, [&](int thread) {
      const size_t firstRow = static_cast<size_t>(block) * kThreads + thread;
      double few[kFewTotals];
      if (count > kFewTotals) return sumRows(firstRow, byThread + thread * count);
      sumRows(firstRow, few);
      for (int total = 0; total < count; ++total) byThread[thread * count + total] = few[total];
    });
    team.each(count, [&](int total) {
      double sum = 0;
      for (int thread = 0; thread < kThreads; ++thread) sum += byThread[thread * count + total];
      blockTotals[block * count + total] = sum;
    });
  }
};

template <typename Device>
class QueuedFuzzySweep final : public FuzzySweepOnDevice {
 public:
  QueuedFuzzySweep(Device& device, Span<const double> points, const FuzzyShape& shape) : queue_(device.acquire()) {
    constexpr size_t kMostBlocks = 264;
    const size_t rows = requireFuzzyPoints(points, shape), blocks = std::min(kMostBlocks, (rows + kThreads - 1) / kThreads);
    kernel_ = {shape, rows, static_cast<int>(blocks), nullptr, nullptr, nullptr, nullptr, nullptr};
    packer_ = pack(*queue_, [&](Packer& slice) {
      kernel_.centers = centers_ = slice.arena.take<double>(shape.clusters * shape.features);
      centersEnd_ = slice.arena.used();
      kernel_.points = slice.send(points);
      slice.endInputs();
      kernel_.blockTotals = slice.arena.take<double>(blocks * shape.totalCount());
      totalsEnd_ = slice.arena.used();
      kernel_.memberships = slice.arena.take<double>(rows * shape.clusters);
      slice.endOutputs();
      kernel_.threadTotals = slice.arena.take<double>(blocks * kThreads * shape.totalCount());
    });
    queue_->zero(totalsEnd_, packer_.outputsEnd);
    queue_->wait();
  }

  void run(Span<const double> centers, Span<double> totalsOut) override {
    const size_t count = kernel_.shape.totalCount();
    require(centers.size() == static_cast<size_t>(kernel_.shape.clusters * kernel_.shape.features) && totalsOut.size() == count,
            "the centres and totals must fit the shape");
    std::copy(centers.begin(), centers.end(), packer_.hostCopyOf(centers_));
    queue_->upload(centersEnd_);
    queue_->launch(kernel_.blocks, kernel_);
    queue_->download(packer_.inputsEnd, totalsEnd_);
    queue_->wait();
    std::fill(totalsOut.begin(), totalsOut.end(), 0.0);
    const double* byBlock = packer_.hostCopyOf(kernel_.blockTotals);
    for (int block = 0; block < kernel_.blocks; ++block) {
      for (size_t total = 0; total < count; ++total) totalsOut[total] += byBlock[block * count + total];
    }
  }

  void copyMemberships(Span<double> out) override {
    require(out.size() == kernel_.rows * kernel_.shape.clusters, "there must be a membership for each row and cluster");
    fetchOutputs(*queue_, packer_);
    packer_.receive(kernel_.memberships, out);
  }

 private:
  decltype(std::declval<Device&>().acquire()) queue_;
  Packer packer_;
  FuzzyKernel kernel_{};
  double* centers_ = nullptr;
  size_t centersEnd_ = 0, totalsEnd_ = 0;
};

}  // namespace exovet::gpu
