#include "core/search/search.h"

#include "binding/curve.h"
#include "core/parallel.h"
#include "cuda/gpu.h"

namespace exovet::binding {
namespace {

RedNoise readNoise(const Arguments& in) {
  const Arguments noise = in.object("noise");
  return {noise.array<double>("durationDays"), noise.array<double>("factor")};
}

gpu::SearchTask readTask(const Arguments& in) {
  const Arguments range = in.object("range");
  return {readCurve(in.object("curve")),
          {range.number("shortestDays"), range.number("longestDays"), range.number("durationAtOneDay"), range.flag("isWide")},
          readNoise(in)};
}

SearchPlan planOf(const gpu::SearchTask& task) { return {task.curve.time, task.range, task.noise}; }

void writePeaks(const std::vector<Peak>& peaks, Result& out) {
  writeColumn(out, "periodDays", peaks, &Peak::periodDays);
  writeColumn(out, "epoch", peaks, &Peak::epoch);
  writeColumn(out, "durationDays", peaks, &Peak::durationDays);
  writeColumn(out, "snr", peaks, &Peak::snr);
}

const Export redNoiseExport("measureRedNoise", [](const Arguments& in, Result& out) {
  const auto durations = in.array<double>("durationDays");
  measureRedNoise(readCurve(in.object("curve")), durations, out.array<double>("factor", durations.size()));
});

const Export countExport("countTrials", [](const Arguments& in, Result& out) {
  out.number("trials", planOf(readTask(in)).trials);
});

const Export periodsExport("searchPeriods", [](const Arguments& in, Result& out) {
  std::vector<gpu::SearchTask> tasks;
  for (const Arguments& task : in.list("tasks")) tasks.push_back(readTask(task));
  const int threads = in.integer("threads");
  if (in.flag("onGpu")) {
    gpu::cudaKernels().search(tasks, threads);
  } else {
    // Many stars take a thread each, and one star takes them all.
    parallelFor(tasks.size(), threads, [&](size_t at, int) {
      tasks[at].peaks = searchPeriods(tasks[at].curve, planOf(tasks[at]), tasks.size() == 1 ? threads : 1);
    });
  }
  std::vector<Result> results = out.list("results", tasks.size());
  for (size_t at = 0; at < tasks.size(); ++at) writePeaks(tasks[at].peaks, results[at]);
});

const Export eventsExport("searchEvents", [](const Arguments& in, Result& out) {
  writePeaks(searchEvents(readCurve(in.object("curve")), readNoise(in), in.number("leastSnr"), readCount(in, "most")), out);
});

}  // namespace
}  // namespace exovet::binding
