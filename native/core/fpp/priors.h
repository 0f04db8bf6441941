// What is known of stars, planets and binaries before any light curve is seen. docs/vetting.md gives the sources.
#pragma once

#include <cmath>

#include "core/portable.h"

namespace exovet {

constexpr double kEarthsPerSunRadius = 109.08;
constexpr double kLightestStar = 0.08;

// In solar units. `logError` is the error of the logarithm of its radius.
struct Body {
  double mass, radius, teffK, logError;
};

EXOVET_SHARED double gaussian(double x, double variance) {
  return exp(-0.5 * x * x / variance) / sqrt(2 * kPi * variance);
}

// Falls from 1 to 0 as x passes 0, much as a Gaussian's upper tail does.
EXOVET_SHARED double softStep(double x, double width) {
  const double z = x / width;
  return 1 / (1 + exp(z * (1.6 + 0.07 * z * z)));
}

// The main sequence, as power laws.
constexpr double kRadiusPower = 0.94;

EXOVET_SHARED double dwarfTeff(double mass) {
  if (mass >= 0.55) return 5772 * pow(mass, mass < 1 ? 0.7 : 0.48);
  // The lightest stars fade far faster than the power law, which lets their eclipses hide.
  return 3800 * pow(mass / 0.55, 0.17) * (1 - 0.2 * exp(lesser(kLightestStar - mass, 0.0) / 0.025));
}

EXOVET_SHARED Body dwarfOf(double mass) { return {mass, pow(mass, kRadiusPower), dwarfTeff(mass), 0.08}; }

// Of a black body near 750 nm, in arbitrary units.
EXOVET_SHARED double surfaceBrightness(double teffK) { return 1 / expm1(19200 / teffK); }

EXOVET_SHARED double lightOf(const Body& star) { return squared(star.radius) * surfaceBrightness(star.teffK); }

// Planets per star, per unit of log period and of log radius.
EXOVET_SHARED double planetRate(double periodDays, double radiusEarth, const Body& host) {
  const double x = log(radiusEarth), blur = squared(host.logError);
  const auto peak = [&](double logRadius, double width) { return gaussian(x - logRadius, squared(width) + blur); };
  const auto beyond = [&](double days, double power) { return 1 / (1 + pow(days / periodDays, power)); };
  const bool isRedDwarf = host.mass < 0.6;
  const double small = 0.14 * beyond(6, 1.9) * peak(0.18, 0.4) + 0.16 * beyond(11, 2.3) * peak(0.88, 0.25);
  const double large = 0.02 * beyond(12, 1.7) * peak(1.6, 0.35) +
                       0.005 * beyond(2.5, 2.5) * (1 + sqrt(periodDays / 60)) * peak(2.5, 0.23);
  return isRedDwarf ? 2.5 * small + 0.4 * large : small + large;
}

// Stellar companions per star, per unit of log period.
EXOVET_SHARED double binaryRate(double periodDays, double mass) {
  const double perDecade = 0.44 * gaussian(log10(periodDays) - 5.03, squared(2.28));
  return perDecade / log(10.0) * clamped(0.4 + 0.6 * mass, 0.5, 1.5) / (1 + squared(0.5 / periodDays));
}

// Tides leave few short orbits eccentric.
EXOVET_SHARED double eccentricShare(double periodDays) { return 0.02 + 0.88 / (1 + squared(squared(9 / periodDays))); }

// The density of log(duration / that of a circular orbit), among orbits that eclipse. `spread` is that which
// eccentric orbits give, and a faint, wide tail allows for a star that is not what the catalogue says.
EXOVET_SHARED double durationDensity(double logRatio, double variance, double eccentric, double spread) {
  const double orbits = (1 - eccentric) * gaussian(logRatio, variance) +
                        eccentric * gaussian(logRatio + squared(spread), variance + squared(spread));
  return 0.98 * orbits + 0.02 * gaussian(logRatio, variance + 0.4);
}

}  // namespace exovet
