#pragma once

#include "core/transit/profile.h"

namespace exovet {

// Errors are for the weights as given, so they know nothing of red noise.
struct TransitFit {
  Transit transit;  // its epoch is the transit nearest the middle of the data
  double epochError, periodError, epochPeriodCovariance;
  double depthError, durationError;
  // The fit's shape parameter is grazing², where grazing = impact / (1 + radius ratio).
  double grazingSquaredError;
  double leastGrazingSquared;  // for a graze, the least that still fits; else the fit's own
  double chiSquare;
  int points;
};

// Levenberg-Marquardt from `start`, over the epoch, period, depth, duration, impact parameter and a baseline.
// With `isTimingFixed` the epoch, period and duration stay as given. The period also stays where one transit is seen.
// The duration at most doubles, and does not grow past `longestDays`.
TransitFit fitTransit(const Curve& curve, const Transit& start, bool isTimingFixed, double longestDays);

}  // namespace exovet
