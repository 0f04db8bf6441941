// A light curve is detrended in segments, split at gaps and between files, on bins of a few points each.
#pragma once

#include <vector>

#include "core/curve.h"

namespace exovet {

// Flux is relative, near 1. `fitWeight` is from 0 to 1: 0 hides a point from the fit, as for a transit.
struct RawCurve {
  Span<const double> time;
  Span<const float> flux;
  Span<const float> fitWeight;
  Span<const double> breaks;  // times, in order, at which a new file starts
};

struct Segment {
  int firstPoint, points;
  int firstBin, bins, pointsPerBin;
  double startTime, spanDays, cadenceDays;
};

std::vector<Segment> planSegments(const RawCurve& curve, double binDays);

inline int totalBins(const std::vector<Segment>& segments) { return segments.back().firstBin + segments.back().bins; }

struct Bin {
  double time;   // from the segment's start
  float flux;    // less 1
  float weight;  // 1 for a full bin
};

EXOVET_SHARED Bin averageBin(const double* time, const float* flux, const float* fitWeight, const Segment& segment,
                             int bin) {
  const int from = segment.firstPoint + bin * segment.pointsPerBin;
  if (segment.pointsPerBin == 1) return {time[from] - segment.startTime, flux[from] - 1, fitWeight[from]};
  const int to = lesser(from + segment.pointsPerBin, segment.firstPoint + segment.points);
  float weight = 0, weightedDays = 0, weightedFlux = 0;
  for (int point = from; point < to; ++point) {
    weight += fitWeight[point];
    weightedDays += fitWeight[point] * static_cast<float>(time[point] - time[from]);
    weightedFlux += fitWeight[point] * (flux[point] - 1);
  }
  const float inverse = weight > 0 ? 1 / weight : 0;
  return {time[from] - segment.startTime + weightedDays * inverse, weightedFlux * inverse,
          weight / segment.pointsPerBin};
}

// Points beyond three sigma all but leave the fit. The trace of weight that they keep lets a fit come back to a
// stretch that a stiffer one missed, where hard clipping would shut it out for good.
EXOVET_SHARED float clipFactor(float residual, float sigma) {
  const float ratio = 9 * sigma * sigma / greater(residual * residual, 1e-30f);
  return ratio >= 1 ? 1 : 0.1f * ratio * ratio;
}

constexpr int kScatterSamples = 127;
constexpr float kLeastSigma = 1e-7f;

// A robust sigma from an even sample of `count` deviations. `deviationAt` is negative for one that does not count.
template <typename DeviationAt>
EXOVET_SHARED float sampledSigma(int count, DeviationAt deviationAt) {
  float samples[kScatterSamples];
  const int wanted = lesser(count, kScatterSamples);
  const double stride = static_cast<double>(count) / greater(wanted, 1);
  int taken = 0;
  for (int sample = 0; sample < wanted; ++sample) {
    samples[taken] = deviationAt(static_cast<int>((sample + 0.5) * stride));
    taken += samples[taken] >= 0;
  }
  const float median = taken > 0 ? selectRank(samples, taken, taken / 2) : 0;
  return greater(static_cast<float>(kSigmaPerMedianDeviation) * median, kLeastSigma);
}

}  // namespace exovet
