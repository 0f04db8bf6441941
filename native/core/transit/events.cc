#include "core/transit/events.h"

#include <algorithm>

namespace exovet {
namespace {

constexpr double kGapDays = 0.2;
constexpr double kSideDurations = 1.5;

struct Mean {
  double sum = 0, weight = 0;

  void add(double weightedValue, double ownWeight) { sum += weightedValue, weight += ownWeight; }
  Estimate estimate() const { return weight > 1e-20 ? Estimate{sum / weight, weight} : Estimate{0, 0}; }
};

double gapDistance(Span<const double> time, const WindowPoints& window, double farthest) {
  double nearest = farthest;
  for (int point = window.from; point <= window.to; ++point) {
    const double opens = point > 0 ? time[point - 1] : -INFINITY;
    const double closes = point < static_cast<int>(time.size()) ? time[point] : INFINITY;
    if (closes - opens > kGapDays) nearest = std::min(nearest, std::max({0.0, opens - window.center, window.center - closes}));
  }
  return nearest;
}

Windows withSides(const Windows& windows) {
  return {windows.periodDays, windows.epoch, (1 + 2 * kSideDurations) * windows.durationDays + 0.06};
}

}  // namespace

std::vector<TransitEvent> measureEvents(const Curve& curve, const Transit& transit) {
  requireCurve(curve);
  requireTransit(transit);
  const Profile profile(transit);
  const double duration = transit.windows.durationDays;
  std::vector<TransitEvent> events;
  for (const WindowPoints& window : findWindows(curve.time, withSides(transit.windows))) {
    const double exposure = exposureOf(curve.time, window.from, window.to), reach = 0.5 * (duration + exposure);
    Mean halves[2], sides[2], delay;
    int inside = 0;
    for (int point = window.from; point < window.to; ++point) {
      const double offset = curve.time[point] - window.center, weight = curve.weight[point], flux = curve.flux[point];
      if (std::abs(offset) >= reach) {
        sides[offset > 0].add(weight * flux, weight);
        continue;
      }
      const Profile::Sample sample = profile.at(offset, exposure);
      const double slope = transit.depth * sample.perDay;
      halves[offset > 0].add(-weight * sample.dip * flux, weight * squared(sample.dip));
      delay.add(weight * slope * (flux + transit.depth * sample.dip), weight * slope * slope);
      inside += weight > 0;
    }
    const Mean whole{halves[0].sum + halves[1].sum, halves[0].weight + halves[1].weight};
    if (whole.estimate().weight == 0) continue;
    events.push_back({window.orbit, window.center, whole.estimate(), halves[0].estimate(), halves[1].estimate(),
                      sides[0].estimate(), sides[1].estimate(), delay.estimate(),
                      std::min(1.0, inside * exposure / std::max(duration, exposure)),
                      gapDistance(curve.time, window, 2 * duration)});
  }
  return events;
}

std::vector<Estimate> measureShifts(const Curve& curve, Span<const float> values, const Windows& windows) {
  requireCurve(curve);
  require(values.size() == curve.time.size(), "there must be a value for each point");
  std::vector<Estimate> shifts;
  for (const WindowPoints& window : findWindows(curve.time, withSides(windows))) {
    double inCount = 0, inDays = 0, inValue = 0, sideCounts[2] = {0, 0};
    double sumX = 0, sumXX = 0, sumY = 0, sumXY = 0, sumYY = 0;
    for (int point = window.from; point < window.to; ++point) {
      const double x = curve.time[point] - window.center, y = values[point];
      if (!(curve.weight[point] > 0) || !std::isfinite(y)) continue;
      if (std::abs(x) < 0.4 * windows.durationDays) {
        inCount += 1, inDays += x, inValue += y;
      } else if (std::abs(x) > 0.6 * windows.durationDays) {
        sideCounts[x > 0] += 1;
        sumX += x, sumXX += x * x, sumY += y, sumXY += x * y, sumYY += y * y;
      }
    }
    if (inCount == 0 || std::min(sideCounts[0], sideCounts[1]) < 2) continue;
    const double count = sideCounts[0] + sideCounts[1];
    const double spread = sumXX - sumX * sumX / count, covariance = sumXY - sumX * sumY / count;
    const double slope = covariance / spread;
    const double variance = (sumYY - sumY * sumY / count - slope * covariance) / (count - 2);
    if (!(variance > 0)) continue;
    const double baseline = sumY / count + slope * (inDays / inCount - sumX / count);
    shifts.push_back({inValue / inCount - baseline, 1 / (variance * (1 / inCount + 1 / count))});
  }
  return shifts;
}

}  // namespace exovet
