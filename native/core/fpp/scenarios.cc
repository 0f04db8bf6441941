#include "core/fpp/scenarios.h"

#include <algorithm>

namespace exovet {
namespace {

// Dilution and limb darkening make a known star's depth this uncertain.
constexpr double kLogDepthSlack = 0.1;
constexpr double kLogDurationSlack = 0.04;
// A companion's brightness is known to about this much, in its logarithm.
constexpr double kLogBrightnessError = 0.45;
constexpr double kTwinShare = 0.1, kLeastTwinRatio = 0.93;
// Large, dark companions, as in Algols and beside white dwarfs. Two dwarfs never take more than half of the light.
constexpr double kDarkShare = 0.02, kLeastDarkRatio = 0.5;
// Close pairs that are the companion of a brighter star, for each one that is the brightest of its system.
constexpr double kBoundPairShare = 0.3;
constexpr double kPlanetSpread = 0.22, kBinarySpread = 0.38;
constexpr int kBackgroundDraws = 3;
constexpr int kMassSteps = 64;
constexpr double kLogMassStep = 0.06;
constexpr double kMagnitudesPerLog = 1.0857362;

double scaledAxisOf(double periodDays, double mass, double radius) {
  return 215.03 * std::cbrt(mass * squared(periodDays / 365.25)) / radius;
}

// The logarithm of the fitted duration over a circular orbit's.
double logDurationRatio(const ShapeFit& shape, double periodDays, double axis) {
  const double chord = squared(1 + shape.radiusRatio) - squared(shape.impact);
  const double sine = std::sqrt(chord / greater(squared(axis) - squared(shape.impact), chord));
  return std::log(shape.durationDays * kPi / (periodDays * std::asin(sine)));
}

// Bodies that would touch cannot orbit; the edge is as soft as the star's radius is unsure.
double roomFor(double axis, double least, const Body& star) {
  return softStep(std::log(least / axis), 0.05 + star.logError);
}

double depthDensity(const ShapeFit& shape, double depth) {
  const double variance = squared(kLogDepthSlack) + squared(shape.logDepthError), off = std::log(shape.depth / depth);
  return squared(off) > 50 * variance ? 0 : gaussian(off, variance);
}

double atMagnitude(Span<const double> table, double light) {
  const double place = greater(-kMagnitudesPerLog * std::log(light), 0.0) / kMagnitudeStep;
  if (!(place < table.size() - 1)) return 0;
  const int below = static_cast<int>(place);
  return table[below] + (place - below) * (table[below + 1] - table[below]);
}

}  // namespace

struct Scenarios::Pair {
  double perLogRatio;  // the density of pairs in log radius ratio
  double massRatio;
  double brightness;  // of the companion's surface, over the primary's
  double light;       // of both stars, over the primary's
  double dimming;     // the depth as it is seen, over the primary's light
};

Scenarios::Scenarios(const Field& field, double periodDays) : field_(field), periodDays_(periodDays) {
  for (int step = 0; step < kMassSteps; ++step) {
    dwarfLogLight_.push_back(std::log(lightOf(dwarfOf(kLightestStar * std::exp(step * kLogMassStep)))));
  }
}

// Mass ratios are spread evenly, with an excess of twins, which share their primary's state even if it has evolved.
Scenarios::Pair Scenarios::pairOf(const ShapeFit& shape, const Body& primary, int periods) const {
  const double k = shape.radiusRatio, mass = std::pow(k * primary.radius, 1 / kRadiusPower), ratio = mass / primary.mass;
  const double edge = 0.03 + primary.logError;
  const double fits = softStep(std::log(kLightestStar / mass), edge) * softStep(std::log(ratio), edge);
  Pair pair{(1 - kTwinShare) * fits * ratio / kRadiusPower, lesser(ratio, 1.0), 0, 0, 0};
  if (k > kLeastTwinRatio) {
    pair.perLogRatio -= kTwinShare / std::log(kLeastTwinRatio);
    pair.massRatio = k;
    pair.brightness = std::pow(k, 2.5);
  } else {
    pair.brightness = lesser(surfaceBrightness(dwarfTeff(mass)) / surfaceBrightness(primary.teffK), 1.0);
  }
  pair.light = 1 + k * k * pair.brightness;
  pair.dimming = shape.hidden * (periods == 1 ? 1 : (1 + pair.brightness) / 2);
  return pair;
}

double Scenarios::durationVariance(const ShapeFit& shape, const Body& star) const {
  return squared(shape.logDurationError) + squared(0.8 * star.logError) + squared(kLogDurationSlack) +
         squared(field_.durationSlack);
}

// The part of a binary's rate that does not depend on where it is: its orbit, its duration and its other eclipse.
double Scenarios::orbitRate(const ShapeFit& shape, const Body& primary, const Pair& pair, int periods) const {
  const double periodDays = periods * periodDays_, k = shape.radiusRatio;
  const double axis = scaledAxisOf(periodDays, primary.mass * (1 + pair.massRatio), primary.radius);
  const double logRatio = logDurationRatio(shape, periodDays, axis), variance = durationVariance(shape, primary);
  const double eccentric = eccentricShare(periodDays);
  const double rate = binaryRate(periodDays, primary.mass) * pair.perLogRatio * roomFor(axis, 1.3 * (1 + k), primary) / axis;
  const EclipseLimits& limits = field_.limits;
  const double onCircle = (1 - eccentric) * durationDensity(logRatio, variance, 0, 0);
  const double onEllipse = eccentric * durationDensity(logRatio, variance, 1, kBinarySpread);

  if (periods == 2) {
    // An eccentric orbit spaces its eclipses evenly only when it points at us.
    const double pointing = lesser(0.3, shape.durationDays / periodDays);
    const double difference = 2 * shape.depth * (1 - pair.brightness) / (1 + pair.brightness);
    const double isAllowed = softStep(std::log(greater(difference, 1e-12) / limits.oddEvenDepth), kLogBrightnessError);
    return rate * (onCircle + pointing * onEllipse) * isAllowed;
  }
  const auto hidesSecondary = [&](double impact) {
    const double depth = shape.depth * pair.brightness * hiddenLight(k, impact, {0, 0}) / shape.hidden;
    const double isFaint = softStep(std::log(greater(depth, 1e-12) / limits.secondaryDepth), kLogBrightnessError);
    return limits.unseenPhases + (1 - limits.unseenPhases) * isFaint;
  };
  // A pair that is fast and close at one eclipse is slow and wide at the other, which it may then miss.
  return rate * (onCircle * hidesSecondary(shape.impact) + onEllipse * hidesSecondary(shape.impact * std::exp(-2 * logRatio)));
}

double Scenarios::planet(const ShapeFit& shape, const Host& host) const {
  const double isAsDeep = depthDensity(shape, host.light * shape.hidden);
  if (isAsDeep == 0) return 0;
  const Body& star = host.star;
  const double axis = scaledAxisOf(periodDays_, star.mass, star.radius);
  const double lasts = durationDensity(logDurationRatio(shape, periodDays_, axis), durationVariance(shape, star),
                                       0.5 * eccentricShare(1.5 * periodDays_), kPlanetSpread);
  const double radiusEarth = shape.radiusRatio * star.radius * kEarthsPerSunRadius;
  return planetRate(periodDays_, radiusEarth, star) * roomFor(axis, 1 + shape.radiusRatio, star) / axis * lasts * isAsDeep;
}

double Scenarios::binary(const ShapeFit& shape, const Host& host, int periods) const {
  // The companion's light and its shallower eclipse at most halve the depth, so most shapes need no more work.
  const double deepest = host.light * shape.hidden;
  if (shape.depth > 3 * deepest || 6 * shape.depth < deepest) return 0;
  const auto rateOf = [&](const Pair& pair) {
    const double isAsDeep = depthDensity(shape, host.light * pair.dimming / pair.light);
    return isAsDeep == 0 ? 0 : isAsDeep * orbitRate(shape, host.star, pair, periods);
  };
  const bool mayBeDark = periods == 1 && shape.radiusRatio > kLeastDarkRatio;
  return rateOf(pairOf(shape, host.star, periods)) + (mayBeDark ? rateOf({kDarkShare, 0.5, 0, 1, shape.hidden}) : 0);
}

// The depth fixes how bright the eclipsed star is beside the target, and so its mass.
double Scenarios::boundBinary(const ShapeFit& shape, int periods) const {
  const Body& target = field_.hosts[0].star;
  Body primary = target;
  double light = 0, logLightPerLogMass = 0;
  Pair pair = pairOf(shape, primary, periods);
  for (int round = 0; round < 2; ++round) {
    light = lesser(shape.depth / pair.dimming * pair.light, 0.999);
    const double logLight = std::log(light / (1 - light) / pair.light * lightOf(target));
    const auto above = std::upper_bound(dwarfLogLight_.begin(), dwarfLogLight_.end(), logLight);
    if (above == dwarfLogLight_.begin() || above == dwarfLogLight_.end()) return 0;
    logLightPerLogMass = (above[0] - above[-1]) / kLogMassStep;
    const double logMass = (above - dwarfLogLight_.begin()) * kLogMassStep - (above[0] - logLight) / logLightPerLogMass;
    primary = dwarfOf(kLightestStar * std::exp(logMass));
    pair = pairOf(shape, primary, periods);
  }
  const double massRatio = primary.mass / target.mass;
  const double perLogDepth = massRatio * softStep(std::log(massRatio), 0.05) / logLightPerLogMass / (1 - light);
  return kBoundPairShare * atMagnitude(field_.companions, light / (1 - light)) * perLogDepth *
         orbitRate(shape, primary, pair, periods);
}

// The depth fixes how bright the pair looks, whatever its mass, since it may be at any distance.
double Scenarios::backgroundBinary(const ShapeFit& shape, double uniform, int periods) const {
  double total = 0;
  for (int draw = 0; draw < kBackgroundDraws; ++draw) {
    // The masses of stars picked by their brightness are about log-logistic.
    const double rank = clamped((draw + uniform) / kBackgroundDraws, 1e-3, 1 - 1e-3);
    Body primary = dwarfOf(0.8 * std::pow(rank / (1 - rank), 0.2));
    primary.logError = 0.15;
    const Pair pair = pairOf(shape, primary, periods);
    const double light = shape.depth / pair.dimming * pair.light;
    if (light >= 0.5) continue;
    const double perLogDepth = atMagnitude(field_.background, light / (1 - light)) * kMagnitudesPerLog / (1 - light);
    total += perLogDepth * orbitRate(shape, primary, pair, periods);
  }
  return total / kBackgroundDraws;
}

void Scenarios::rates(const ShapeFit& shape, double uniform, double* out) const {
  for (const int periods : {1, 2}) *out++ = boundBinary(shape, periods);
  for (const int periods : {1, 2}) *out++ = backgroundBinary(shape, uniform, periods);
  for (const Host& host : field_.hosts) {
    *out++ = planet(shape, host);
    for (const int periods : {1, 2}) *out++ = binary(shape, host, periods);
  }
}

}  // namespace exovet
