// Spline detrending, a block for each star.
#pragma once

#include "core/detrend/spline_phases.h"
#include "cuda/batch.h"
#include "cuda/block.h"
#include "cuda/gpu.h"

namespace exovet::gpu {

struct DetrendKernel {
  static constexpr int kBlocksAtOnce = 2;
  using Shared = Nothing;
  const DetrendJob* jobs;

  template <typename Team>
  EXOVET_SHARED void operator()(const Team& team, int block, Shared&) const {
    runDetrend(team, jobs[block]);
  }
};

template <typename Queue>
void detrendSlice(Queue& queue, Span<DetrendTask> tasks) {
  std::vector<DetrendPlan> plans;
  for (const DetrendTask& task : tasks) {
    requireOutputs(task.curve, task.out);
    plans.emplace_back(task.curve, task.spacing);
  }
  std::vector<DetrendJob> jobs(tasks.size());
  DetrendKernel kernel{};
  const Packer packer = pack(queue, [&](Packer& slice) {
    DetrendJob* sent = slice.arena.take<DetrendJob>(jobs.size());
    for (size_t star = 0; star < jobs.size(); ++star) {
      jobs[star].time = slice.send(tasks[star].curve.time);
      jobs[star].flux = slice.send(tasks[star].curve.flux);
      jobs[star].fitWeight = slice.send(tasks[star].curve.fitWeight);
      jobs[star].segments = slice.send(plans[star].segments);
      jobs[star].states = slice.send(plans[star].states);
    }
    slice.endInputs();
    for (size_t star = 0; star < jobs.size(); ++star) {
      for (float** out : {&jobs[star].trend, &jobs[star].flatFlux, &jobs[star].weight}) {
        *out = slice.arena.take<float>(tasks[star].curve.time.size());
      }
      jobs[star].choice = slice.arena.take<SpacingChoice>(1);
    }
    slice.endOutputs();
    for (size_t star = 0; star < jobs.size(); ++star) {
      plans[star].giveScratch(jobs[star], slice.arena);
      slice.fill(sent + star, jobs[star]);
    }
    kernel.jobs = sent;
  });
  queue.launch(static_cast<int>(jobs.size()), kernel);
  fetchOutputs(queue, packer);
  for (size_t star = 0; star < jobs.size(); ++star) {
    packer.receive(jobs[star].trend, tasks[star].out.trend);
    packer.receive(jobs[star].flatFlux, tasks[star].out.flux);
    packer.receive(jobs[star].weight, tasks[star].out.weight);
    tasks[star].summary = packer.hostCopyOf(jobs[star].choice)->best;
  }
}

}  // namespace exovet::gpu
