#pragma once

#include <vector>

#include "core/arena.h"
#include "core/detrend/job.h"

namespace exovet {

// Each is as long as the curve. `flux` is flux / trend - 1, and `weight` is 1/variance, or 0 for an upward outlier.
struct Detrended {
  Span<float> trend;
  Span<float> flux;
  Span<float> weight;
};

// The segments of one curve and the scratch space that they need, whichever processor then does the work.
class DetrendPlan {
 public:
  DetrendPlan(const RawCurve& curve, const SpacingRange& spacing);

  // Sets a job's sizes and scratch space. The caller sets its curve, segments, states, choice and outputs.
  void giveScratch(DetrendJob& job, Arena& arena) const;

  std::vector<Segment> segments;
  std::vector<SegmentState> states;

 private:
  SpacingRange spacing_;
  int knots_ = 0, blocks_ = 0;
};

void requireOutputs(const RawCurve& curve, const Detrended& out);

SplineSummary detrend(const RawCurve& curve, const SpacingRange& spacing, const Detrended& out);

// From 0 to 1: how far to trust each point, by its quoted error against its file's usual one.
// Only errors well above the usual count, since the noise itself is measured from the flux. `errors` may be empty.
// Returns how many points are trusted less than fully.
int weighByErrors(Span<const double> time, Span<const float> errors, Span<const double> breaks, Span<float> trustOut);

}  // namespace exovet
