// Times each GPU kernel beside one CPU thread, on simulated data, and checks that the two still agree at that size.
#include <chrono>
#include <cstdio>
#include <thread>

#include "core/catalog/fuzzy.h"
#include "core/parallel.h"
#include "cuda/gpu.h"
#include "tests/curves.h"

using namespace exovet;
using namespace exovet::tests;

namespace {

constexpr double kSigma = 5e-4, kSunAtOneDay = 0.0756;
const int kHostThreads = std::max(1u, std::thread::hardware_concurrency());

double bestMilliseconds(int runs, const std::function<void()>& job) {
  double best = INFINITY;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    job();
    best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

void compare(const char* name, const std::function<void()>& onCpu, const std::function<void(int)>& onGpu) {
  const double cpu = bestMilliseconds(3, onCpu), whole = bestMilliseconds(12, [&] { onGpu(kHostThreads); });
  const double oneThread = bestMilliseconds(3, [&] { onGpu(1); }), kernels = gpu::kernelMilliseconds([&] { onGpu(1); });
  std::printf("| %s | %.1f | %.2f | %.1f× | %.2f | %.2f |\n", name, cpu, whole, cpu / whole, oneThread, kernels);
  std::fflush(stdout);
}

void timeSearch(const char* name, const std::vector<TestCurve>& curves) {
  std::vector<gpu::SearchTask> tasks;
  for (const TestCurve& curve : curves) tasks.push_back({curve.flat(), {0.2, curve.flat().spanDays(), kSunAtOneDay, false}, {}});
  std::vector<std::vector<Peak>> expected(tasks.size());
  const auto onCpu = [&] {
    for (size_t star = 0; star < tasks.size(); ++star) {
      expected[star] = searchPeriods(tasks[star].curve, SearchPlan(tasks[star].curve.time, tasks[star].range, {}), 1);
    }
  };
  compare(name, onCpu, [&](int threads) { gpu::cudaKernels().search(tasks, threads); });
  for (size_t star = 0; star < tasks.size(); ++star) {
    for (size_t group = 0; group < expected[star].size(); ++group) {
      const double snr = expected[star][group].snr;
      require(std::abs(tasks[star].peaks.at(group).snr - snr) < 1e-4 * (1 + snr), "the GPU's search differs from the CPU's");
    }
  }
}

void timeDetrending(const std::vector<TestCurve>& curves) {
  std::vector<std::vector<float>> outputs(3 * curves.size(), std::vector<float>(curves[0].time.size()));
  std::vector<gpu::DetrendTask> tasks;
  for (size_t star = 0; star < curves.size(); ++star) {
    tasks.push_back({curves[star].raw(), {0.06, 16}, {outputs[3 * star], outputs[3 * star + 1], outputs[3 * star + 2]}});
  }
  const auto onCpu = [&] {
    for (const gpu::DetrendTask& task : tasks) detrend(task.curve, task.spacing, task.out);
  };
  compare("Detrend 1,000 sectors", onCpu, [&](int threads) { gpu::cudaKernels().detrend(tasks, threads); });
}

void timeFolding(const std::vector<TestCurve>& curves) {
  std::vector<std::vector<float>> medians(curves.size(), std::vector<float>(201));
  std::vector<gpu::FoldTask> tasks;
  for (size_t star = 0; star < curves.size(); ++star) {
    tasks.push_back({curves[star].flat(), 3.1, kStartBjd, {0, 1.55, 201, 1.2 * 3.1 / 201}, medians[star]});
  }
  std::vector<float> offset(curves[0].time.size()), flux(offset), weight(offset);
  const auto onCpu = [&] {
    for (const gpu::FoldTask& task : tasks) {
      foldCurve(task.curve, task.periodDays, task.epoch, offset, flux, weight);
      medianBins(offset, flux, task.periodDays, task.grid, task.mediansOut);
    }
  };
  compare("Fold and bin 1,000 sectors", onCpu, [&](int threads) { gpu::cudaKernels().foldAndBin(tasks, threads); });
}

void timeClustering(const char* name, size_t rows, const FuzzyShape& shape) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 1);
  std::vector<double> points(rows * shape.features), memberships(rows * shape.clusters);
  for (size_t at = 0; at < points.size(); ++at) points[at] = 2.0 * (at % rows % shape.clusters) + noise(random);
  const FuzzyOptions options{1e-5, 1000, 1, true, 7, 1};
  const auto onCpu = [&] {
    CpuFuzzySweep sweep(points, shape, memberships, 1);
    fitFuzzy(points, shape, options, sweep);
  };
  compare(name, onCpu, [&](int) {
    const auto sweep = gpu::cudaKernels().fuzzySweep(points, shape);
    fitFuzzy(points, shape, options, *sweep);
    sweep->copyMemberships(memberships);
  });
}

void run() {
  const double startMs = bestMilliseconds(1, [] { gpu::cudaKernels(); });
  std::printf("%s, started in %.0f ms; %d host threads. Best times in ms.\n\n", gpu::cudaKernels().deviceName().c_str(), startMs, kHostThreads);
  std::printf("| Job | One CPU thread | GPU, with transfers | Ratio | The same, one host thread | Kernels alone, one stream |\n");
  std::printf("| --- | --- | --- | --- | --- | --- |\n");
  std::vector<TestCurve> raw(1000), flat(raw.size());
  parallelFor(raw.size(), kHostThreads, [&](size_t star, int) {
    const Transit planet = boxyTransit(1 + 0.011 * star, 0.7, 0.1, 1e-3);
    raw[star] = withTransit(rawCurve(star, 27.3, 2, kSigma, 0.005), planet);
    flat[star] = flattened(withTransit(rawCurve(star, 27.3, 2, kSigma), planet), kSigma);
  });
  timeSearch("Search 1,000 sectors", flat);
  timeSearch("Search four Kepler years", {flattened(withTransit(rawCurve(1, 1460, 29.4244, 2e-4), boxyTransit(59.7, 9, 0.3, 3e-4)), 2e-4)});
  timeSearch("Search one sector", {flat[0]});
  timeDetrending(raw);
  timeFolding(flat);
  timeClustering("Fuzzy C-means, a million rows, k = 3", 1000000, {4, 3, 2});
  timeClustering("The same, k = 8 and m = 1.5", 1000000, {4, 8, 1.5});
}

}  // namespace

int main() {
  try {
    run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
