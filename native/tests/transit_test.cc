#include "core/transit/events.h"
#include "core/transit/fit.h"
#include "tests/check.h"
#include "tests/curves.h"

using namespace exovet;
using namespace exovet::tests;

namespace {

// Sums the star ring by ring, with the share of each ring that the disc covers.
double hiddenByRings(double k, double z, const LimbDarkening& limb) {
  constexpr int kRings = 200000;
  double hidden = 0, total = 0;
  for (int ring = 0; ring < kRings; ++ring) {
    const double r = (ring + 0.5) / kRings, dimming = 1 - std::sqrt(1 - r * r);
    const double light = r * (1 - limb.u1 * dimming - limb.u2 * dimming * dimming);
    total += light;
    hidden += light * std::acos(clamped((r * r + z * z - k * k) / (2 * r * z), -1.0, 1.0)) / kPi;
  }
  return hidden / total;
}

}  // namespace

TEST(hiddenLightMatchesASumOverRings) {
  for (const double k : {0.01, 0.1, 0.5, 1.0, 2.5}) {
    const double depth = hiddenByRings(k, 1e-9, kSunLike);
    for (const double share : {1e-9, 0.2, 0.5, 0.8, 0.9, 0.97, 0.99, 0.999}) {
      CHECK_NEAR(hiddenLight(k, share * (1 + k), kSunLike) / depth, hiddenByRings(k, share * (1 + k), kSunLike) / depth, 1e-3);
    }
  }
}

TEST(aLongExposureIsTheMeanOfShortOnes) {
  const Profile profile(boxyTransit(3, 1, 0.08, 0.01));
  for (float offset = -0.06f; offset < 0.06f; offset += 0.007f) {
    double mean = 0;
    for (int part = 0; part < 100; ++part) mean += profile.at(offset + 0.02f * (part - 49.5f) / 100, 0).dip / 100;
    CHECK_NEAR(profile.at(offset, 0.02f).dip, mean, 2e-3);
  }
}

TEST(fitErrorsMatchTheScatterOfFits) {
  const Transit truth = boxyTransit(3.1, 1.2, 0.12, 4e-3);
  Transit start = boxyTransit(3.102, 1.21, 0.15, 2e-3);
  double epochs = 0, periods = 0, depths = 0;
  constexpr int kCurves = 60;
  for (unsigned seed = 0; seed < kCurves; ++seed) {
    const TestCurve curve = flattened(withTransit(rawCurve(seed, 27, 10, 5e-4), truth), 5e-4);
    const TransitFit fit = fitTransit(curve.flat(), start, false, 1);
    epochs += squared(std::remainder(fit.transit.windows.epoch - truth.windows.epoch, 3.1) / fit.epochError) / kCurves;
    periods += squared((fit.transit.windows.periodDays - 3.1) / fit.periodError) / kCurves;
    depths += squared((fit.transit.depth - truth.depth) / fit.depthError) / kCurves;
  }
  for (const double meanSquare : {epochs, periods, depths}) CHECK_NEAR(meanSquare, 1.1, 0.6);
}

TEST(eventsGiveEachTransitItsDepthAndDelay) {
  TestCurve curve = withTransit(rawCurve(1, 12, 2, 1e-6), boxyTransit(0, 2, 0.1, 5e-3));
  curve = flattened(withTransit(withTransit(curve, boxyTransit(0, 6.001, 0.1, 5e-3)), boxyTransit(0, 10, 0.1, 2.5e-3)), 1e-6);
  const auto events = measureEvents(curve.flat(), boxyTransit(4, 2, 0.1, 5e-3));
  CHECK(events.size() == 3);
  CHECK_NEAR(events[0].depth.value / 5e-3, 1, 0.002);
  CHECK_NEAR(events[1].delayDays.value / 1e-3, 1, 0.1);
  CHECK_NEAR(events[2].depth.value / 2.5e-3, 1, 0.05);
}

TEST(aFitWithNoPointsInTransitStaysFinite) {
  const TestCurve curve = flattened(rawCurve(1, 5, 30, 1e-3), 1e-3);
  const TransitFit fit = fitTransit(curve.flat(), boxyTransit(100, 50, 0.1, 1e-3), false, 1);
  CHECK(fit.points == 0 && std::isfinite(fit.transit.depth + fit.transit.windows.epoch + fit.depthError));
  CHECK_REFUSES(fitTransit(curve.flat(), boxyTransit(3, 1, 0, 1e-3), false, 1));
}
