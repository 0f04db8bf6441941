#include "core/fold.h"

#include <algorithm>

#include "tests/check.h"
#include "tests/curves.h"

using namespace exovet;
using namespace exovet::tests;

namespace {

double sortedMedian(std::vector<float> values) {
  std::sort(values.begin(), values.end());
  return 0.5 * (values[values.size() / 2] + values[(values.size() - 1) / 2]);
}

}  // namespace

TEST(medianMatchesSortingWithTiesAndOrderedInput) {
  std::mt19937 random(1);
  for (int count = 1; count < 200; ++count) {
    std::vector<float> values(count);
    for (int at = 0; at < count; ++at) values[at] = count % 3 == 0 ? at : random() % (count % 3 == 1 ? 3 : 1000);
    const double expected = sortedMedian(values);
    CHECK_NEAR(medianOf(values.data(), count), expected, 0);
  }
}

TEST(medianBinsMatchBruteForceWhenBinsOverlapWrapOrAreEmpty) {
  const TestCurve curve = flattened(rawCurve(2, 9, 29.4, 1e-3), 1e-3);
  const double period = 2.3717;
  std::vector<float> offset(curve.time.size()), flux(offset.size()), weight(offset.size());
  CHECK(foldCurve(curve.flat(), period, kStartBjd - 700.1, offset, flux, weight) == static_cast<int>(offset.size()));
  int empty = 0;
  for (const ViewGrid grid : {ViewGrid{0, period / 2, 2001, period / 2001}, ViewGrid{1.1, 0.4, 61, 0.032},
                              ViewGrid{-5, 1.7 * period, 31, 0.5}, ViewGrid{0.3, 0.1, 1, 0.2}}) {
    std::vector<float> medians(grid.bins);
    medianBins(offset, flux, period, grid, medians);
    for (int bin = 0; bin < grid.bins; ++bin) {
      const double spacing = (2 * grid.halfSpanDays - grid.binWidthDays) / std::max(1, grid.bins - 1);
      const double from = grid.centerDays - grid.halfSpanDays + bin * spacing;
      std::vector<float> inside;
      for (size_t point = 0; point < offset.size(); ++point) {
        if (std::fmod(offset[point] - from + 100 * period, period) < grid.binWidthDays) inside.push_back(flux[point]);
      }
      empty += inside.empty();
      CHECK(inside.empty() ? std::isnan(medians[bin]) : std::abs(medians[bin] - sortedMedian(inside)) < 1e-9);
    }
  }
  CHECK(empty > 0);
}

TEST(windowsHoldExactlyThePointsNearATransit) {
  const TestCurve curve = rawCurve(3, 40, 10, 1e-3);
  for (const Windows windows : {Windows{0.41, kStartBjd + 900.03, 0.11}, Windows{0, kStartBjd + 7.001, 0.5}, Windows{0.003, kStartBjd + 1e-4, 7e-4}}) {
    std::vector<float> weight = curve.weight;
    clearWindows(curve.time, Span<const Windows>(&windows, 1), weight);
    for (size_t point = 0; point < weight.size(); ++point) {
      const double days = curve.time[point] - windows.epoch;
      const double distance = std::abs(windows.periodDays > 0 ? std::remainder(days, windows.periodDays) : days);
      if (std::abs(distance - windows.durationDays / 2) > 1e-8) CHECK((weight[point] == 0) == (distance < windows.durationDays / 2));
    }
  }
}

TEST(foldingRefusesBadLengthsAndValues) {
  std::vector<double> time{1, 3, 2}, sums(4);
  std::vector<float> three(3, 1), two(2), far{0, 9, NAN};
  CHECK_REFUSES(foldCurve({time, three, three}, 1, 0, three, three, three));
  time = {1, 2, 3};
  CHECK_REFUSES(foldCurve({time, two, three}, 1, 0, three, three, three));
  CHECK_REFUSES(foldCurve({time, three, three}, 1, 0, two, three, three));
  CHECK_REFUSES(medianBins(far, three, 1, {0, 0.5, 2, 0.5}, two));
  CHECK_REFUSES(sumBins(far, three, three, 1, sums, sums));
  CHECK_REFUSES(findWindows(time, {1e-9, 1e9, 1}));
}
