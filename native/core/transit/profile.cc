#include "core/transit/profile.h"

#include <algorithm>

namespace exovet {
namespace {

constexpr double kLongestExposureDays = 30.0 / 1440;

EXOVET_VECTORISED void tabulate(const Transit& transit, int cells, float* dip) {
  const double k = transit.radiusRatio, b = transit.impact, period = transit.windows.periodDays;
  // The orbit's curve matters only where the transit takes up much of it.
  const double lastTurn = period > 0 ? clamped(0.5 * transit.windows.durationDays / period, 1e-4, 0.249) : 1e-4;
  const double perSine = 1 / sinTurns(lastTurn), chordSquared = squared(1 + k) - b * b;
  const double scale = 1 / greater(hiddenLight(k, b, transit.limb), 1e-30);
  for (int cell = 0; cell < cells; ++cell) {
    const double along = sinTurns(lastTurn * (cell + 0.5) / cells) * perSine;
    dip[cell] = scale * hiddenLight(k, sqrt(b * b + chordSquared * along * along), transit.limb);
  }
}

}  // namespace

void requireTransit(const Transit& transit) {
  require(transit.windows.durationDays >= 1e-6 && transit.radiusRatio > 0 && transit.radiusRatio <= 100 &&
              transit.impact >= 0 && transit.impact < 1 + transit.radiusRatio,
          "a transit needs a duration, and a body that crosses the star");
  require(std::abs(transit.limb.u1) + std::abs(transit.limb.u2) <= 2 && transit.limb.enclosed(0) > 0,
          "the limb darkening must leave the star some light");
}

double radiusRatioFor(double depth, double grazing, const LimbDarkening& limb) {
  // The depth rises as a power of the ratio, from 2 for a full crossing to about 1.5 for a graze.
  double ratio = std::sqrt(std::clamp(depth, 1e-9, 1.0));
  for (int step = 0; step < 30; ++step) {
    const double change = std::sqrt(depth / std::max(hiddenLight(ratio, grazing * (1 + ratio), limb), 1e-30));
    const double next = std::clamp(ratio * change, 3e-5, 1.0);
    if (std::abs(next / ratio - 1) < 1e-5) return next;
    ratio = next;
  }
  return ratio;
}

double exposureOf(Span<const double> time, int from, int to) {
  double shortest = kLongestExposureDays;
  const int middle = (from + to) / 2;
  for (int point = std::max(1, middle - 1); point < std::min<int>(time.size(), middle + 3); ++point) {
    shortest = std::min(shortest, time[point] - time[point - 1]);
  }
  return shortest;
}

Profile::Profile(const Transit& transit) : cellsPerDay_(2 * kCells / transit.windows.durationDays) {
  tabulate(transit, kCells, dip_);
  dip_[kCells] = areaBefore_[0] = 0;
  for (int cell = 0; cell < kCells; ++cell) areaBefore_[cell + 1] = areaBefore_[cell] + dip_[cell];
}

void applyTransits(Span<const double> time, const Transit& transit, Span<float> flux) {
  requireTimes(time);
  requireTransit(transit);
  require(flux.size() == time.size(), "time and flux must have one length");
  const Profile profile(transit);
  Windows reach = transit.windows;
  reach.durationDays += kLongestExposureDays;
  for (const WindowPoints& window : findWindows(time, reach)) {
    const float exposure = exposureOf(time, window.from, window.to);
    for (int point = window.from; point < window.to; ++point) {
      flux[point] *= 1 - transit.depth * profile.at(time[point] - window.center, exposure).dip;
    }
  }
}

}  // namespace exovet
