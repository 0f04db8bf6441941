// Fuzzy C-means: seeding, restarts and convergence, over any FuzzySweep.
#pragma once

#include <cstdint>
#include <vector>

#include "core/catalog/fuzzy_sweep.h"

namespace exovet {

struct FuzzyOptions {
  double tolerance;  // on the root of the summed squared change of all memberships in one plain step
  int mostSweeps;
  int restarts;
  bool startsFarApart;  // which finds small outlying groups; else from random memberships
  uint32_t seed;
  int threads;
};

struct FuzzyFit {
  std::vector<double> centers;  // [clusters][features]
  double objective;
  int sweeps;
  bool hasConverged;
};

// `points` is [features][rows], and `sweep` passes over those rows. Its last pass is at the centres returned.
FuzzyFit fitFuzzy(Span<const double> points, const FuzzyShape& shape, const FuzzyOptions& options, FuzzySweep& sweep);

}  // namespace exovet
