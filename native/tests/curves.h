// Seeded light curves for the core's tests and the GPU check.
#pragma once

#include <random>
#include <vector>

#include "core/detrend/segments.h"
#include "core/transit/profile.h"

namespace exovet::tests {

constexpr double kStartBjd = 2458325.0;
constexpr LimbDarkening kSunLike{0.4, 0.25};

struct TestCurve {
  std::vector<double> time;
  std::vector<float> flux, weight;

  Curve flat() const { return {time, flux, weight}; }
  RawCurve raw() const { return {time, flux, weight, {}}; }
};

inline Transit boxyTransit(double periodDays, double firstDays, double durationDays, double depth) {
  const double ratio = radiusRatioFor(depth, 0.3, kSunLike);
  return {{periodDays, kStartBjd + firstDays, durationDays}, depth, ratio, 0.3 * (1 + ratio), kSunLike};
}

// Flux near 1 with white noise and a slow sine, and a gap of a day every 13.7 days. Every point has a weight of 1.
inline TestCurve rawCurve(unsigned seed, double spanDays, double cadenceMinutes, double sigma, double swing = 0) {
  std::mt19937 random(seed);
  std::normal_distribution<float> noise(0, 1);
  TestCurve curve;
  for (int step = 0; step * cadenceMinutes / 1440 < spanDays; ++step) {
    const double days = step * cadenceMinutes / 1440;
    if (std::fmod(days, 13.7) > 12.7) continue;
    curve.time.push_back(kStartBjd + days);
    curve.flux.push_back(1 + swing * std::sin(days * (0.6 + 0.1 * (seed % 11))) + sigma * noise(random));
  }
  curve.weight.assign(curve.time.size(), 1);
  return curve;
}

inline TestCurve withTransit(TestCurve curve, const Transit& transit) {
  applyTransits(curve.time, transit, curve.flux);
  return curve;
}

// A raw curve with no trend, as detrending would leave it.
inline TestCurve flattened(TestCurve curve, double sigma) {
  for (float& flux : curve.flux) flux -= 1;
  curve.weight.assign(curve.time.size(), 1 / (sigma * sigma));
  return curve;
}

}  // namespace exovet::tests
