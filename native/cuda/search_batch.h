// The period search. One launch bins every band of every star, and a second gives each group of trials a block.
#pragma once

#include "cuda/batch.h"
#include "cuda/block.h"
#include "cuda/gpu.h"

namespace exovet::gpu {

constexpr int kPointsPerBlock = 4096;

struct BandJob {
  SearchJob star;
  Band band;
  Peak* peaks;
};

// A block's work: a band, and a run of its points or one of its groups.
struct BlockJob {
  int band, part;
};

struct BinKernel {
  static constexpr int kBlocksAtOnce = 4;
  using Shared = Nothing;
  const BandJob* bands;
  const BlockJob* blocks;

  template <typename Team>
  EXOVET_SHARED void operator()(const Team& team, int block, Shared&) const {
    const SearchJob star = bands[blocks[block].band].star;
    const Band band = bands[blocks[block].band].band;
    const int first = blocks[block].part * kPointsPerBlock;
    const double binsPerDay = 1 / band.binDays;
    team.each(lesser(kPointsPerBlock, star.points - first), [&](int item) {
      const int point = first + item;
      if (point == 0 || binOfPoint(star, binsPerDay, point - 1) != binOfPoint(star, binsPerDay, point)) {
        binFrom(star, band, binsPerDay, point);
      }
    });
  }
};

struct SearchKernel {
  static constexpr int kBlocksAtOnce = 4;
  struct Shared {
    GroupScratch scratch;
    PeakKey best;
  };
  const BandJob* bands;
  const BlockJob* blocks;

  template <typename Team>
  EXOVET_SHARED void operator()(const Team& team, int block, Shared& shared) const {
    const BlockJob own = blocks[block];
    const BandJob& job = bands[own.band];
    const PeakKey seen = searchGroup(team, job.star, job.band, own.part, shared.scratch);
    team.greatest(seen, &shared.best);
    team.each(1, [&](int) { job.peaks[own.part] = describePeak(job.band, own.part, job.star.startTime, shared.best); });
  }
};

template <typename Queue>
void searchSlice(Queue& queue, Span<SearchTask> tasks) {
  std::vector<SearchPlan> plans;
  std::vector<BlockJob> binBlocks, groupBlocks;
  int bandCount = 0;
  for (const SearchTask& task : tasks) {
    requireCurve(task.curve);
    plans.emplace_back(task.curve.time, task.range, task.noise).requireFeasible();
    for (const Band& band : plans.back().bands) {
      for (int part = 0; part * kPointsPerBlock < task.curve.size(); ++part) binBlocks.push_back({bandCount, part});
      for (int group = 0; group < band.groups; ++group) groupBlocks.push_back({bandCount, group});
      ++bandCount;
    }
  }
  // Long periods make the longest blocks, and a launch ends soonest when those start first.
  std::reverse(groupBlocks.begin(), groupBlocks.end());

  std::vector<SearchJob> stars(tasks.size());
  std::vector<Peak*> peaks(tasks.size());
  BinKernel binning{};
  SearchKernel searching{};
  const Packer packer = pack(queue, [&](Packer& slice) {
    BandJob* sent = slice.arena.take<BandJob>(bandCount);
    binning = {sent, slice.send(binBlocks)};
    searching = {sent, slice.send(groupBlocks)};
    for (size_t star = 0; star < stars.size(); ++star) {
      const Curve& curve = tasks[star].curve;
      stars[star] = searchJobFor(curve, plans[star]);
      stars[star].time = slice.send(curve.time);
      stars[star].flux = slice.send(curve.flux);
      stars[star].weight = slice.send(curve.weight);
      stars[star].filledCellsBefore = slice.send(plans[star].filledCellsBefore);
    }
    slice.endInputs();
    for (size_t star = 0; star < stars.size(); ++star) peaks[star] = slice.arena.take<Peak>(plans[star].groups);
    slice.endOutputs();
    for (size_t star = 0, next = 0; star < stars.size(); ++star) {
      stars[star].dips = slice.arena.take<float>(plans[star].samples);
      stars[star].weights = slice.arena.take<float>(plans[star].samples);
      for (const Band& band : plans[star].bands) slice.fill(sent + next++, {stars[star], band, peaks[star] + band.firstGroup});
    }
  });
  queue.zero(packer.outputsEnd, packer.arena.used());
  queue.launch(static_cast<int>(binBlocks.size()), binning);
  queue.launch(static_cast<int>(groupBlocks.size()), searching);
  fetchOutputs(queue, packer);
  for (size_t star = 0; star < stars.size(); ++star) {
    const Peak* found = packer.hostCopyOf(peaks[star]);
    tasks[star].peaks.assign(found, found + static_cast<size_t>(plans[star].groups));
  }
}

}  // namespace exovet::gpu
