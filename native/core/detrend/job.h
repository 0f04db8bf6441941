// One star's detrending: its inputs, scratch space and outputs, as plain pointers into host or device memory.
#pragma once

#include "core/detrend/segments.h"

namespace exovet {

// The knot spacing is chosen between the two; equal values fix it.
struct SpacingRange {
  double finestDays;
  double coarsestDays;
};

struct SplineSummary {
  double spacingDays;
  // The scatter of the binned residuals over what white noise would give: 1 where the trend has taken everything.
  double redness;
};

// Where a segment's share of the scratch space starts, and what the phases have learnt of it.
struct SegmentState {
  int firstKnot, firstBlock, blocks, pointsPerBlock;
  int intervals;
  double stepDays;
  double stiffness;
  float whiteSigma;  // of a point
  float clipSigma;   // of a bin's residual
  float bestClipSigma;
  double score, keptWeight, keptChiSquare;
};

// One knot interval's share of the normal equations, and its bins.
struct Interval {
  double gram[4][4];
  double moment[4];
  int from, to;
};

struct NoiseBlock {
  float deviation;
  float count;
};

struct SpacingChoice {
  double bestScore;
  SplineSummary best;
  double redness;
  bool isBest;
};

struct DetrendJob {
  const double* time;
  const float* flux;
  const float* fitWeight;
  const Segment* segments;
  int segmentCount;
  SpacingRange spacing;

  SegmentState* states;
  double* binTime;
  float *binFlux, *binWeight, *clippedWeight, *residual, *bestResidual;
  Interval* intervals;
  double *band, *coefficients;
  NoiseBlock* blocks;
  SpacingChoice* choice;

  float* trend;
  float* flatFlux;
  float* weight;
};

}  // namespace exovet
