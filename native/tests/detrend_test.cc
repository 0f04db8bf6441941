#include "core/detrend/detrend.h"

#include "core/detrend/oscillation.h"
#include "tests/check.h"
#include "tests/curves.h"

using namespace exovet;
using namespace exovet::tests;

namespace {

struct Outputs {
  std::vector<float> trend, flux, weight;
  SplineSummary summary;

  explicit Outputs(const TestCurve& curve, SpacingRange spacing = {0.06, 16})
      : trend(curve.time.size()), flux(trend), weight(trend), summary(detrend(curve.raw(), spacing, {trend, flux, weight})) {}
};

}  // namespace

TEST(theSplineFollowsTheStarAndMeasuresItsNoise) {
  const TestCurve clean = rawCurve(4, 27, 2, 0, 0.01);
  const Outputs out(rawCurve(4, 27, 2, 5e-4, 0.01));
  double squares = 0;
  for (size_t point = 0; point < clean.time.size(); ++point) squares += squared(out.trend[point] - clean.flux[point]);
  CHECK(std::sqrt(squares / clean.time.size()) < 5e-5);
  CHECK_NEAR(1 / std::sqrt(out.weight[1000]) / 5e-4, 1, 0.03);
  CHECK_NEAR(out.summary.redness, 1, 0.08);
}

TEST(bicGivesAQuietStarStifferKnots) {
  CHECK(Outputs(rawCurve(5, 27, 2, 5e-4)).summary.spacingDays >= 8);
  CHECK(Outputs(rawCurve(5, 27, 2, 5e-4, 0.02)).summary.spacingDays <= 1.5);
}

TEST(flaresLeaveWithTheirDecayButDipsStay) {
  TestCurve curve = rawCurve(6, 10, 2, 3e-4);
  for (int step = 0; step < 300; ++step) curve.flux[3000 + step] += 0.02 * std::exp(-step / 15.0);
  curve.flux[500] += 0.005;
  curve.flux[900] -= 0.005;
  const Outputs out(curve);
  for (int step = 0; step < 50; ++step) CHECK(out.weight[3000 + step] == 0);
  CHECK(out.weight[500] == 0 && out.weight[900] > 0 && out.weight[3200] > 0);
}

TEST(tinyConstantAndWhollyMaskedCurvesStayFinite) {
  for (const int points : {1, 2, 3, 5, 9, 70, 300}) {
    for (const float fitWeight : {0.0f, 1.0f}) {
      TestCurve curve;
      for (int point = 0; point < points; ++point) curve.time.push_back(0.01 * point + point / 7);
      curve.flux.assign(points, 1);
      curve.weight.assign(points, fitWeight);
      const Outputs out(curve);
      std::vector<float> model(points);
      CHECK(fitOscillation(curve.raw(), model).cyclesPerDay.empty());
      for (int point = 0; point < points; ++point) CHECK(std::abs(out.flux[point]) < 1e-6 && std::isfinite(out.weight[point]));
    }
  }
  CHECK_REFUSES(Outputs(rawCurve(1, 1, 30, 1e-3), {0, 1}));
}

TEST(anOscillationIsFittedButATrainOfTransitsIsNot) {
  TestCurve spotted = rawCurve(7, 27, 10, 2e-4);
  for (size_t point = 0; point < spotted.time.size(); ++point) {
    const double angle = 2 * kPi * (spotted.time[point] - kStartBjd) / 0.31;
    spotted.flux[point] += 0.02 * std::sin(angle) + 0.004 * std::cos(2 * angle);
  }
  std::vector<float> model(spotted.time.size());
  const Oscillation found = fitOscillation(spotted.raw(), model);
  CHECK(found.cyclesPerDay.size() >= 2);
  CHECK_NEAR(found.cyclesPerDay[0] * 0.31, 1, 1e-3);
  CHECK_NEAR(found.amplitude / std::hypot(0.02, 0.004), 1, 0.05);
  for (const double period : {0.45, 1.14}) {
    const TestCurve transiting = withTransit(rawCurve(7, 27, 10, 2e-4), boxyTransit(period, 0.2, 0.13 * period, 5e-4));
    CHECK(fitOscillation(transiting.raw(), model).cyclesPerDay.empty());
  }
}
