#include "core/fpp/shape.h"

namespace exovet {
namespace {

constexpr int kMostSteps = 12;
constexpr double kLongestStep = 0.25;
// Keeps the duration finite where a dip is shorter than the exposure, and the data hardly limit it.
constexpr double kWidestLogDuration = 0.5;

// Weighted products of the model's dip (m), its slope in log duration (s) and the observed dip (y), each less its
// mean, which frees the baseline.
struct Products {
  float mm, ms, ss, my, sy;
};

EXOVET_VECTORISED Products productsOf(const BinnedDip& dip, const Profile& profile, float squeeze) {
  float mm = 0, ms = 0, ss = 0, my = 0, sy = 0, total = 0, m1 = 0, s1 = 0, y1 = 0;
  const int bins = static_cast<int>(dip.flux.size());
#pragma omp simd reduction(+ : mm, ms, ss, my, sy, total, m1, s1, y1)
  for (int bin = 0; bin < bins; ++bin) {
    const Profile::Sample sample = profile.at(dip.offsetDays[bin] * squeeze, dip.exposureDays[bin] * squeeze);
    const float m = dip.weight[bin] * sample.dip, s = dip.weight[bin] * sample.perLogDuration;
    mm += m * sample.dip, ms += s * sample.dip, ss += s * sample.perLogDuration;
    my -= m * dip.flux[bin], sy -= s * dip.flux[bin];
    total += dip.weight[bin], m1 += m, s1 += s, y1 -= dip.weight[bin] * dip.flux[bin];
  }
  m1 /= total, s1 /= total;
  return {mm - m1 * m1 * total, ms - m1 * s1 * total, ss - s1 * s1 * total, my - m1 * y1, sy - s1 * y1};
}

}  // namespace

ShapeFit fitShape(const BinnedDip& dip, double radiusRatio, double impact) {
  ShapeFit fit{radiusRatio, impact, hiddenLight(radiusRatio, impact, dip.limb), 0, 0, 0, 0, 0, 0};
  if (!(fit.hidden > 0)) return fit;
  const Profile profile({{dip.periodDays, 0, dip.durationDays}, 1, radiusRatio, impact, dip.limb});
  double logStretch = 0;
  for (int step = 1;; ++step) {
    const Products sums = productsOf(dip, profile, std::exp(-logStretch));
    if (!(sums.my > 0 && sums.mm > 0)) return fit;
    const double depth = sums.my / sums.mm, signal = depth * sums.my;
    const double stiffness = 1 / squared(kWidestLogDuration);
    const double curvature = squared(depth) * greater(sums.ss - squared<double>(sums.ms) / sums.mm, 0.0) + stiffness;
    const double change = (depth * (sums.sy - depth * sums.ms) - stiffness * logStretch) / curvature;
    const double gain = squared(change) * curvature;
    if (gain > 0.1 && step < kMostSteps) {
      logStretch += clamped(change, -kLongestStep, kLongestStep) * (step > kMostSteps / 2 ? 0.5 : 1);
      continue;
    }
    fit.depth = depth;
    fit.durationDays = dip.durationDays * std::exp(logStretch);
    fit.logDurationError = 1 / std::sqrt(curvature);
    fit.logDepthError = std::sqrt(1 / signal + squared(sums.ms / sums.mm) / curvature);
    fit.chiSquare = -signal - lesser(gain, 0.1);
    fit.volume = fit.logDurationError / std::sqrt(signal);
    return fit;
  }
}

}  // namespace exovet
