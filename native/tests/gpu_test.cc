// Each GPU kernel against the CPU's. The core's tests run these in host loops, and the GPU check on a GPU.
#include "core/catalog/fuzzy.h"
#include "tests/check.h"
#include "tests/curves.h"
#include "tests/host_device.h"

using namespace exovet;
using namespace exovet::tests;

namespace {

gpu::Kernels& kernels() {
#ifdef EXOVET_ON_GPU
  return gpu::cudaKernels();
#else
  static gpu::KernelsOn<HostDevice> onHost;
  return onHost;
#endif
}

constexpr double kSigma = 4e-4;
const Transit kPlanet = boxyTransit(2.337, 0.9, 0.1, 2e-3);

// Of unequal lengths, from three points to many segments. Together they fill more than one slice.
std::vector<TestCurve> unevenBatch(double swing) {
  const double spansAndCadences[][2] = {{27, 2}, {0.05, 30}, {131, 29.4}, {3.3, 10}, {26.9, 1.0 / 3}, {13.01, 7}, {0.4, 1}};
  std::vector<TestCurve> curves;
  for (const auto& [span, cadence] : spansAndCadences) {
    curves.push_back(withTransit(rawCurve(curves.size(), span, cadence, kSigma, swing), kPlanet));
  }
  return curves;
}

}  // namespace

TEST(gpuDetrendingMatchesTheCpu) {
  std::vector<TestCurve> curves = unevenBatch(0.01);
  clearWindows(curves[0].time, Span<const Windows>(&kPlanet.windows, 1), curves[0].weight);
  for (int step = 0; step < 90; ++step) curves[0].flux[4000 + step] += 0.02 * std::exp(-step / 15.0);
  constexpr size_t kRepeats = 3;
  std::vector<std::vector<float>> outputs;
  std::vector<gpu::DetrendTask> tasks;
  outputs.reserve(3 * kRepeats * curves.size());
  for (size_t task = 0; task < kRepeats * curves.size(); ++task) {
    const TestCurve& curve = curves[task % curves.size()];
    const auto output = [&] { return Span<float>(outputs.emplace_back(curve.time.size())); };
    tasks.push_back({curve.raw(), {0.06, 16}, {output(), output(), output()}});
  }
  kernels().detrend(tasks, 3);
  for (const gpu::DetrendTask& task : tasks) {
    std::vector<float> trend(task.curve.time.size()), flux(trend), weight(trend);
    CHECK_NEAR(task.summary.spacingDays, detrend(task.curve, task.spacing, {trend, flux, weight}).spacingDays, 1e-12);
    for (size_t point = 0; point < trend.size(); ++point) {
      CHECK_NEAR(task.out.trend[point], trend[point], 1e-6);
      CHECK_NEAR(task.out.flux[point], flux[point], 1e-6);
      CHECK_NEAR(task.out.weight[point], weight[point], 1e-3 * weight[point]);
    }
  }
}

TEST(gpuFoldingMatchesTheCpu) {
  std::vector<TestCurve> curves = unevenBatch(0);
  std::vector<std::vector<float>> medians;
  std::vector<gpu::FoldTask> tasks;
  medians.reserve(3 * curves.size());
  for (TestCurve& curve : curves) {
    curve = flattened(curve, kSigma);
    for (size_t point = 1; point < curve.weight.size(); point += 7) curve.weight[point] = 0;
    for (const ViewGrid grid : {ViewGrid{0, 1.1685, 2001, 2.337 / 2001}, ViewGrid{1.1, 0.2, 61, 0.016}, ViewGrid{0, 3, 7, 1}}) {
      tasks.push_back({curve.flat(), 2.337, kPlanet.windows.epoch, grid, medians.emplace_back(grid.bins)});
    }
  }
  kernels().foldAndBin(tasks, 3);
  int empty = 0;
  for (const gpu::FoldTask& task : tasks) {
    std::vector<float> offset(task.curve.size()), flux(offset), weight(offset), expected(task.grid.bins);
    const size_t kept = foldCurve(task.curve, task.periodDays, task.epoch, offset, flux, weight);
    medianBins({offset.data(), kept}, {flux.data(), kept}, task.periodDays, task.grid, expected);
    for (int bin = 0; bin < task.grid.bins; ++bin) {
      empty += std::isnan(expected[bin]);
      CHECK(std::isnan(expected[bin]) ? std::isnan(task.mediansOut[bin]) : task.mediansOut[bin] == expected[bin]);
    }
  }
  CHECK(empty > 0);
}

TEST(gpuSearchMatchesTheCpu) {
  std::vector<TestCurve> curves = unevenBatch(0);
  for (size_t point = curves[5].time.size() / 2; point < curves[5].time.size(); ++point) curves[5].time[point] += 60 * 2.337;
  const std::vector<double> durations{0.02, 0.3}, factors{1.1, 1.9};
  std::vector<gpu::SearchTask> tasks;
  for (TestCurve& curve : curves) curve = flattened(curve, kSigma);
  for (const TestCurve& curve : curves) {
    const bool isLong = curve.flat().spanDays() > 100;
    tasks.push_back({curve.flat(), {isLong ? 2.0 : 0.9, isLong ? 3.0 : 20.0, 0.0756, tasks.size() == 3}, {durations, factors}});
  }
  tasks.push_back({curves[2].flat(), {0.25, 0.255, 0.0756, true}, {}});
  kernels().search(tasks, 3);
  for (const gpu::SearchTask& task : tasks) {
    const std::vector<Peak> expected = searchPeriods(task.curve, SearchPlan(task.curve.time, task.range, task.noise), 1);
    CHECK(task.peaks.size() == expected.size());
    for (size_t group = 0; group < expected.size(); ++group) {
      CHECK_NEAR(task.peaks[group].snr, expected[group].snr, 1e-4 * (1 + expected[group].snr));
      // Among weak boxes rounding may pick another that is as good.
      if (expected[group].snr < 20) continue;
      CHECK_NEAR(task.peaks[group].periodDays / expected[group].periodDays, 1, 1e-12);
      CHECK_NEAR(task.peaks[group].epoch, expected[group].epoch, 1e-8);
    }
  }
}

TEST(gpuFuzzyCMeansMatchesTheCpu) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 0.6);
  for (const auto& [rows, shape] : {std::pair{size_t{70001}, FuzzyShape{4, 3, 2}}, {size_t{777}, {9, 6, 1.6}}, {size_t{5}, {1, 2, 2}}}) {
    std::vector<double> points(rows * shape.features), expected(rows * shape.clusters), memberships(expected);
    for (size_t at = 0; at < points.size(); ++at) points[at] = 3.0 * (at % rows % shape.clusters) + noise(random);
    const FuzzyOptions options{1e-6, 200, 2, true, 7, 1};
    CpuFuzzySweep onCpu(points, shape, expected, 1);
    const auto onDevice = kernels().fuzzySweep(points, shape);
    CHECK_NEAR(fitFuzzy(points, shape, options, *onDevice).objective / fitFuzzy(points, shape, options, onCpu).objective, 1, 1e-9);
    onDevice->copyMemberships(memberships);
    for (size_t at = 0; at < expected.size(); ++at) CHECK_NEAR(memberships[at], expected[at], 1e-7);
  }
}

TEST(gpuKernelsRefuseBadLengths) {
  const TestCurve curve = rawCurve(1, 3, 30, kSigma);
  std::vector<float> tooShort(3);
  std::vector<gpu::SearchTask> searches{{{curve.time, tooShort, curve.weight}, {1, 2, 0.1, false}, {}}};
  CHECK_REFUSES(kernels().search(searches, 1));
  std::vector<gpu::FoldTask> folds{{curve.flat(), 1, kStartBjd, {0, 0.5, 9, 0.1}, tooShort}};
  CHECK_REFUSES(kernels().foldAndBin(folds, 1));
  std::vector<gpu::DetrendTask> splines{{curve.raw(), {1, 1}, {tooShort, tooShort, tooShort}}};
  CHECK_REFUSES(kernels().detrend(splines, 1));
}
