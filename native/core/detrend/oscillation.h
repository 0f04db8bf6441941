// Rotation and pulsation too fast for a spline that spares transits: a few sinusoids with slowly changing amplitudes.
#pragma once

#include <vector>

#include "core/detrend/segments.h"

namespace exovet {

struct Oscillation {
  std::vector<double> cyclesPerDay;  // strongest first; empty where the star has no such variability
  double amplitude = 0;              // of the sine that has the model's variance
  double parametersPerDay = 0;
};

// `modelOut`, as long as the curve, receives the sum of the sinusoids, which has no offset.
Oscillation fitOscillation(const RawCurve& curve, Span<float> modelOut);

}  // namespace exovet
