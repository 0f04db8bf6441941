#include "core/search/search.h"

#include <algorithm>

#include "tests/check.h"
#include "tests/curves.h"

using namespace exovet;
using namespace exovet::tests;

namespace {

constexpr double kSunAtOneDay = 0.0756;

std::vector<Peak> search(const TestCurve& curve, const SearchRange& range, int threads = 1) {
  return searchPeriods(curve.flat(), SearchPlan(curve.time, range, {}), threads);
}

Peak highest(const std::vector<Peak>& peaks) {
  return *std::max_element(peaks.begin(), peaks.end(), [](const Peak& a, const Peak& b) { return a.snr < b.snr; });
}

double boxSnr(const TestCurve& curve, const Peak& box) {
  double dip = 0, weight = 0;
  for (size_t point = 0; point < curve.time.size(); ++point) {
    if (std::abs(std::remainder(curve.time[point] - box.epoch, box.periodDays)) > box.durationDays / 2) continue;
    dip -= curve.weight[point] * curve.flux[point];
    weight += curve.weight[point];
  }
  return dip / std::sqrt(weight);
}

}  // namespace

TEST(searchFindsInjectedTransitsWithTheSnrOfABruteForceFold) {
  std::mt19937 random(8);
  for (unsigned seed = 0; seed < 24; ++seed) {
    const double span = seed % 4 == 0 ? 160 : 27, period = 0.21 * std::pow(span / 0.6, seed / 23.0);
    const double duration = kSunAtOneDay * std::cbrt(period) * (0.5 + 0.005 * (random() % 100));
    const Transit truth = boxyTransit(period, period * (random() % 100) / 100, duration, 2e-3);
    const TestCurve curve = flattened(withTransit(rawCurve(seed, span, 10, 3e-4), truth), 3e-4);
    const Peak peak = highest(search(curve, {0.2, span, kSunAtOneDay, seed % 3 == 0}));
    const double ideal = boxSnr(curve, {period, truth.windows.epoch, 0.85 * duration, 0});
    CHECK_NEAR(peak.snr / ideal, 0.97, 0.1);
    CHECK_NEAR(boxSnr(curve, peak) / ideal, 0.97, 0.12);
  }
}

TEST(searchBridgesSectorsYearsApartOnAnyThreadCount) {
  TestCurve curve = rawCurve(9, 26, 30, 3e-4);
  const TestCurve later = rawCurve(10, 26, 30, 3e-4);
  for (size_t point = 0; point < later.time.size(); ++point) {
    curve.time.push_back(later.time[point] + 731.3);
    curve.flux.push_back(later.flux[point]);
  }
  const Transit truth = boxyTransit(4.321, 1, 0.12, 1e-3);
  curve = flattened(withTransit(curve, truth), 3e-4);
  const auto alone = search(curve, {3, 6, kSunAtOneDay, false}), together = search(curve, {3, 6, kSunAtOneDay, false}, 3);
  CHECK_NEAR(highest(alone).periodDays, 4.321, 2e-4);
  CHECK_NEAR(highest(alone).snr / boxSnr(curve, {4.321, truth.windows.epoch, 0.1, 0}), 0.97, 0.1);
  for (size_t group = 0; group < alone.size(); ++group) CHECK(alone[group].snr == together[group].snr);
}

TEST(searchStaysInBoundsOnOddSpansAndRanges) {
  for (const double span : {0.05, 0.33, 1.01, 6.5}) {
    const TestCurve curve = flattened(rawCurve(11, span, 7, 1e-3), 1e-3);
    for (const SearchRange range : {SearchRange{0.01, 0.011, 1e-3, true}, SearchRange{0.2, 40, 5, false}, SearchRange{3, 3, 0.01, true}}) {
      for (const Peak& peak : search(curve, range)) CHECK(peak.snr >= 0 && peak.snr < 6 && std::isfinite(peak.epoch));
    }
  }
}

TEST(anOversizeGridIsCountedAndRefused) {
  const std::vector<double> time{0, 1e-3, 9e5};
  const std::vector<float> ones(3, 1);
  const SearchPlan plan(time, {0.01, 9e5, 0.01, true}, {});
  CHECK(plan.trials > 1e9);
  CHECK_REFUSES(searchPeriods({time, ones, ones}, plan, 1));
}

TEST(redNoiseIsOneForWhiteNoiseAndGrowsWithAWave) {
  TestCurve curve = flattened(rawCurve(12, 60, 10, 1e-3), 1e-3);
  const std::vector<double> durations{0.125};
  std::vector<double> factor(1);
  measureRedNoise(curve.flat(), durations, factor);
  CHECK_NEAR(factor[0], 1, 0.06);
  for (size_t point = 0; point < curve.time.size(); ++point) curve.flux[point] += 1e-3 * std::sin(point / 60.0);
  measureRedNoise(curve.flat(), durations, factor);
  CHECK_NEAR(factor[0], std::sqrt(1 + 18 / 2.0), 0.25);
}

TEST(loneEventsComeStrongestFirst) {
  const TestCurve raw = withTransit(withTransit(rawCurve(13, 27, 10, 3e-4), boxyTransit(0, 5, 0.5, 8e-4)), boxyTransit(0, 20, 0.05, 6e-3));
  const auto events = searchEvents(flattened(raw, 3e-4).flat(), {}, 7, 10);
  CHECK(events.size() == 2);
  CHECK_NEAR(events[0].epoch - kStartBjd, 20, 0.01);
  CHECK_NEAR(events[1].epoch - kStartBjd, 5, 0.06);
}
