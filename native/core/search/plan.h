// The grid of trial periods and box widths for one curve. It is counted before anything is allocated.
#pragma once

#include <vector>

#include "core/search/noise.h"
#include "core/search/phases.h"

namespace exovet {

struct SearchRange {
  double shortestDays, longestDays;
  // A central transit at a period of one day lasts this long, and the cube root of the period scales it.
  // Boxes run from about a quarter of that duration to 1.5 times it, or from a sixth to twice with `isWide`.
  double durationAtOneDay;
  bool isWide;
};

class SearchPlan {
 public:
  SearchPlan(Span<const double> time, const SearchRange& range, const RedNoise& noise);

  // Refuses a plan whose series or groups would not fit in memory.
  void requireFeasible() const;

  std::vector<Band> bands;
  std::vector<int> filledCellsBefore;
  double startTime, cellsPerDay;
  double samples = 0, groups = 0, trials = 0;
};

}  // namespace exovet
