// Folding and median binning, a block for each view, with the histogram in shared memory.
#pragma once

#include "cuda/batch.h"
#include "cuda/block.h"
#include "cuda/gpu.h"

namespace exovet::gpu {

constexpr int kMostViewBins = 4096;

struct FoldJob {
  const double* time;
  const float* weight;
  double epoch;
  float* offsetDays;
  BinningJob binning;
};

struct FoldKernel {
  static constexpr int kBlocksAtOnce = 4;
  struct Shared {
    int cursors[kMostViewBins];
  };
  const FoldJob* jobs;

  template <typename Team>
  EXOVET_SHARED void operator()(const Team& team, int block, Shared& shared) const {
    FoldJob job = jobs[block];
    job.binning.cursors = shared.cursors;
    // NaN lies in no bin, which leaves a point out without moving the rest.
    team.each(job.binning.points, [&](int point) {
      job.offsetDays[point] = job.weight[point] > 0 ? foldedOffset(job.time[point], job.epoch, job.binning.periodDays) : NAN;
    });
    runBinning(team, job.binning);
  }
};

template <typename Queue>
void foldSlice(Queue& queue, Span<FoldTask> tasks) {
  for (const FoldTask& task : tasks) {
    requireCurve(task.curve);
    requireFoldable(task.curve, task.periodDays, task.epoch);
    require(task.mediansOut.size() == static_cast<size_t>(task.grid.bins), "there must be a median for each bin");
    if (task.grid.bins > kMostViewBins) throw Failure("a view has more bins than shared memory holds");
  }
  std::vector<FoldJob> jobs(tasks.size());
  FoldKernel kernel{};
  const Packer packer = pack(queue, [&](Packer& slice) {
    FoldJob* sent = slice.arena.take<FoldJob>(jobs.size());
    for (size_t view = 0; view < jobs.size(); ++view) {
      const FoldTask& task = tasks[view];
      jobs[view] = {slice.send(task.curve.time), slice.send(task.curve.weight), task.epoch, nullptr,
                    {nullptr, slice.send(task.curve.flux), task.curve.size(), task.periodDays, task.grid, nullptr, nullptr, nullptr}};
    }
    slice.endInputs();
    for (FoldJob& job : jobs) job.binning.medians = slice.arena.take<float>(job.binning.grid.bins);
    slice.endOutputs();
    for (size_t view = 0; view < jobs.size(); ++view) {
      BinningJob& binning = jobs[view].binning;
      binning.offsetDays = jobs[view].offsetDays = slice.arena.take<float>(binning.points);
      binning.grouped = slice.arena.take<float>(binningScratchSize(binning.points, binning.periodDays, binning.grid));
      slice.fill(sent + view, jobs[view]);
    }
    kernel.jobs = sent;
  });
  queue.launch(static_cast<int>(jobs.size()), kernel);
  fetchOutputs(queue, packer);
  for (size_t view = 0; view < jobs.size(); ++view) packer.receive(jobs[view].binning.medians, tasks[view].mediansOut);
}

}  // namespace exovet::gpu
