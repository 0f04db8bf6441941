#include "core/transit/fit.h"

#include <algorithm>
#include <array>

#include "core/banded.h"

namespace exovet {
namespace {

// The epoch and period are offsets from those that the points were gathered on.
enum Parameter { kEpoch, kPeriod, kDepth, kLogDuration, kShape, kBaseline, kParameters };
using Vector = std::array<double, kParameters>;

constexpr double kMostShape = 0.985;
constexpr double kShapeStep = 0.004;
// Most transits are far from grazing. The prior settles the shape of one too faint to show its own.
constexpr double kShapePriorMean = 0.25, kShapePriorSigma = 0.35;
constexpr double kWindowDurations = 3;
// A dip that is not there would otherwise shrink to nothing, fit after fit.
constexpr double kShortestDays = 2e-4;

struct Points {
  std::vector<float> offsetDays, orbit, exposureDays, flux, weight;
  double epoch;
  double farthestOrbit = 0;
};

struct Equations {
  double matrix[kParameters][kParameters];
  Vector gradient;
  double chiSquare;
};

// How far the trend has missed the flux beside one transit, where that is clearly more than noise.
float trendErrorAt(const Curve& curve, const WindowPoints& window, double durationDays) {
  double sums[2] = {0, 0}, weights[2] = {0, 0};
  for (int point = window.from; point < window.to; ++point) {
    const double offset = curve.time[point] - window.center;
    if (std::abs(offset) < durationDays) continue;
    sums[offset > 0] += curve.weight[point] * curve.flux[point];
    weights[offset > 0] += curve.weight[point];
  }
  if (weights[0] == 0 || weights[1] == 0) return 0;
  // The lesser side alone counts: one that differs from the other is a glitch or another planet, not the trend.
  const double before = sums[0] / weights[0], after = sums[1] / weights[1];
  const double level = std::clamp(0.0, std::min(before, after), std::max(before, after));
  return squared(level) * (weights[0] + weights[1]) > 16 ? level : 0;
}

Points gather(const Curve& curve, const Windows& transits) {
  const double widthDays = kWindowDurations * transits.durationDays + 0.04;
  const auto windows = findWindows(curve.time, {transits.periodDays, transits.epoch, widthDays});
  double orbitSum = 0, count = 1e-9;
  for (const WindowPoints& window : windows) {
    orbitSum += static_cast<double>(window.orbit) * (window.to - window.from);
    count += window.to - window.from;
  }
  const int middle = static_cast<int>(std::lround(orbitSum / count));
  Points points;
  points.epoch = transits.epoch + middle * transits.periodDays;
  size_t used = 0;
  const auto resize = [&](size_t size) {
    for (auto* array : {&points.offsetDays, &points.orbit, &points.exposureDays, &points.flux, &points.weight}) {
      array->resize(size);
    }
  };
  resize(static_cast<size_t>(count));
  for (const WindowPoints& window : windows) {
    const float exposure = exposureOf(curve.time, window.from, window.to);
    const float trendError = trendErrorAt(curve, window, transits.durationDays);
    points.farthestOrbit = std::max<double>(points.farthestOrbit, std::abs(window.orbit - middle));
    for (int point = window.from; point < window.to; ++point) {
      points.offsetDays[used] = curve.time[point] - window.center;
      points.orbit[used] = window.orbit - middle;
      points.exposureDays[used] = exposure;
      points.flux[used] = curve.flux[point] - trendError;
      points.weight[used] = curve.weight[point];
      used += curve.weight[point] > 0;
    }
  }
  resize(used);
  return points;
}

Transit transitAt(const Vector& at, const Transit& start, double epoch) {
  const double grazing = std::sqrt(at[kShape]), ratio = radiusRatioFor(at[kDepth], grazing, start.limb);
  return {{start.windows.periodDays + at[kPeriod], epoch + at[kEpoch], std::exp(at[kLogDuration])},
          at[kDepth], ratio, grazing * (1 + ratio), start.limb};
}

EXOVET_VECTORISED void accumulate(const Points& points, const Vector& at, const Profile& profile, const Profile& nudged,
                                  Equations& equations) {
  // Blocks keep the float sums short enough to be exact, and the columns in cache.
  constexpr int kBlock = 256;
  const float epoch = at[kEpoch], period = at[kPeriod], depth = at[kDepth], baseline = at[kBaseline];
  for (size_t first = 0; first < points.flux.size(); first += kBlock) {
    const int count = static_cast<int>(lesser<size_t>(kBlock, points.flux.size() - first));
    const float *offset = points.offsetDays.data() + first, *orbit = points.orbit.data() + first;
    const float *exposure = points.exposureDays.data() + first, *flux = points.flux.data() + first;
    const float* weight = points.weight.data() + first;
    alignas(64) float columns[kParameters + 1][kBlock];
#pragma omp simd
    for (int point = 0; point < count; ++point) {
      const float days = offset[point] - epoch - orbit[point] * period, root = sqrtf(weight[point]);
      const float dip = profile.at(days, exposure[point]).dip, perDay = profile.at(days, exposure[point]).perDay;
      columns[kEpoch][point] = root * depth * perDay;
      columns[kPeriod][point] = root * depth * perDay * orbit[point];
      columns[kDepth][point] = -root * dip;
      columns[kLogDuration][point] = -root * depth * profile.at(days, exposure[point]).perLogDuration;
      columns[kShape][point] = root * depth * (dip - nudged.at(days, exposure[point]).dip) * static_cast<float>(1 / kShapeStep);
      columns[kBaseline][point] = root;
      columns[kParameters][point] = root * (flux[point] - baseline + depth * dip);
    }
    for (int row = 0; row <= kParameters; ++row) {
      for (int column = row; column <= kParameters; ++column) {
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (int point = 0; point < count; ++point) sum += columns[row][point] * columns[column][point];
        (row == kParameters      ? equations.chiSquare
         : column == kParameters ? equations.gradient[row]
                                 : equations.matrix[row][column]) += sum;
      }
    }
  }
}

// Solves for the free parameters alone; the others get 0.
Vector solve(const Equations& equations, Vector values, const std::array<bool, kParameters>& isFree, double damping) {
  double band[kParameters * kParameters] = {};
  for (int row = 0; row < kParameters; ++row) {
    if (!isFree[row]) continue;
    for (int column = row; column < kParameters; ++column) {
      if (isFree[column]) band[row * kParameters + column - row] = equations.matrix[row][column];
    }
    band[row * kParameters] *= 1 + damping;
  }
  solveBanded(band, values.data(), kParameters, kParameters);
  return values;
}

class Fitter {
 public:
  Fitter(const Curve& curve, const Transit& start, bool isTimingFixed, double longestDays)
      : start_(start), points_(gather(curve, start.windows)) {
    const double duration = start.windows.durationDays, period = start.windows.periodDays;
    const bool repeats = !points_.orbit.empty() && points_.orbit.front() != points_.orbit.back();
    isFree_ = {!isTimingFixed, !isTimingFixed && repeats, true, !isTimingFixed, true, true};
    const double drift = 0.75 * duration / std::max(1.0, points_.farthestOrbit);
    const double longest = std::clamp(period > 0 ? std::min(0.45 * period, longestDays) : longestDays, duration, 2 * duration);
    const double shortest = std::min(duration, std::max(0.25 * duration, kShortestDays));
    low_ = {-0.75 * duration, -std::min(drift, 0.1 * period), 1e-8, std::log(shortest), 0, -1};
    high_ = {0.75 * duration, std::min(drift, 0.1 * period), 1, std::log(longest), kMostShape, 1};
    at_ = {0, 0, std::clamp(start.depth, 1e-8, 1.0), std::log(duration),
           std::min(squared(start.impact / (1 + start.radiusRatio)), kMostShape), 0};
    now_ = equationsAt(at_);
  }

  void fit() {
    // A start that is off in time or duration looks like a V, so the shape waits until those are near.
    descend(false, 4);
    descend(true, 40);
    const Transit first = transitAt(at_, start_, 0);
    if (first.impact + first.radiusRatio < 0.95) return;
    // A large body that grazes can fit nearly as a smaller one that just fits inside the disc does.
    const Vector firstAt = at_;
    const Equations firstEquations = now_;
    at_[kShape] = std::max(0.55, 0.5 * (at_[kShape] + kMostShape));
    now_ = equationsAt(at_);
    descend(false, 3);
    descend(true, 40);
    if (now_.chiSquare < firstEquations.chiSquare - 9) return;
    at_ = firstAt;
    now_ = firstEquations;
  }

  // The least grazing shape that fits nearly as well. A graze's size and impact trade off along a curved valley,
  // of which the curvature at the best fit says little.
  double leastShape() const {
    const Transit best = transitAt(at_, start_, 0);
    if (best.impact + best.radiusRatio < 1) return at_[kShape];
    // Three sigma, and the model's own error of a few parts in a thousand.
    const double signal = squared(at_[kDepth]) * now_.matrix[kDepth][kDepth];
    const double allowed = now_.chiSquare + 9 * std::max(1.0, now_.chiSquare / points_.flux.size()) + 1e-5 * signal;
    Fitter walker = *this;
    double least = at_[kShape];
    for (double step = 0.01; step < at_[kShape] && walker.now_.chiSquare < allowed; step *= 1.5) {
      least = walker.at_[kShape];
      walker.at_[kShape] = at_[kShape] - step;
      walker.now_ = equationsAt(walker.at_);
      walker.descend(false, 4);
    }
    return walker.now_.chiSquare < allowed ? walker.at_[kShape] : least;
  }

  TransitFit result() const {
    const auto covarianceWith = [&](Parameter parameter) {
      Vector unit{};
      unit[parameter] = 1;
      return solve(now_, unit, isFree_, 1e-7);
    };
    const auto errorOf = [&](Parameter parameter) { return std::sqrt(std::max(covarianceWith(parameter)[parameter], 0.0)); };
    const Transit transit = transitAt(at_, start_, points_.epoch);
    return {transit, errorOf(kEpoch), errorOf(kPeriod), covarianceWith(kEpoch)[kPeriod], errorOf(kDepth),
            errorOf(kLogDuration) * transit.windows.durationDays, errorOf(kShape), leastShape(), now_.chiSquare,
            static_cast<int>(points_.flux.size())};
  }

 private:
  void descend(bool isShapeFree, int mostSteps) {
    double damping = 1e-3;
    for (int step = 0, refusals = 0; step < mostSteps && refusals < 5; ++step) {
      const Vector trial = stepFrom(damping, isShapeFree);
      const Equations there = equationsAt(trial);
      const double gain = now_.chiSquare - there.chiSquare;
      if (gain > 0) {
        at_ = trial;
        now_ = there;
      }
      // A change of χ² this small is far inside the errors.
      if (std::abs(gain) < (isShapeFree ? 0.03 : 2) + 1e-6 * now_.chiSquare && damping < 0.1) break;
      refusals = gain > 0 ? 0 : refusals + 1;
      damping = gain > 0 ? std::max(damping / 10, 1e-6) : damping * 10;
    }
  }

  Equations equationsAt(const Vector& at) const {
    Vector nudged = at;
    nudged[kShape] += kShapeStep;
    Equations equations{};
    accumulate(points_, at, Profile(transitAt(at, start_, 0)), Profile(transitAt(nudged, start_, 0)), equations);
    const double pull = (kShapePriorMean - at[kShape]) / kShapePriorSigma;
    equations.matrix[kShape][kShape] += 1 / squared(kShapePriorSigma);
    equations.gradient[kShape] += pull / kShapePriorSigma;
    equations.chiSquare += pull * pull;
    return equations;
  }

  Vector stepFrom(double damping, bool isShapeFree) const {
    // A parameter that presses on its bound is held there, or it would stall the others.
    std::array<bool, kParameters> moves = isFree_;
    moves[kShape] = isShapeFree;
    Vector step = solve(now_, now_.gradient, moves, damping);
    for (int index = 0; index < kParameters; ++index) {
      if (step[index] < 0 ? at_[index] <= low_[index] : at_[index] >= high_[index]) moves[index] = false;
    }
    step = solve(now_, now_.gradient, moves, damping);
    // The shape is far from linear, so a long step in it is cut short, and the rest are solved for again.
    const double shapeStep = std::clamp(step[kShape], -std::min(0.3, at_[kShape]), std::min(0.3, 0.5 * (1 - at_[kShape])));
    if (shapeStep != step[kShape]) {
      Vector rest = now_.gradient;
      for (int index = 0; index < kParameters; ++index) {
        rest[index] -= shapeStep * now_.matrix[std::min<int>(index, kShape)][std::max<int>(index, kShape)];
      }
      moves[kShape] = false;
      step = solve(now_, rest, moves, damping);
      step[kShape] = shapeStep;
    }
    Vector trial = at_;
    for (int index = 0; index < kParameters; ++index) {
      if (std::isfinite(step[index])) trial[index] = std::clamp(at_[index] + step[index], low_[index], high_[index]);
    }
    return trial;
  }

  Transit start_;
  Points points_;
  std::array<bool, kParameters> isFree_;
  Vector low_, high_, at_;
  Equations now_;
};

}  // namespace

TransitFit fitTransit(const Curve& curve, const Transit& start, bool isTimingFixed, double longestDays) {
  requireCurve(curve);
  requireTransit(start);
  Fitter fitter(curve, start, isTimingFixed, longestDays);
  fitter.fit();
  return fitter.result();
}

}  // namespace exovet
