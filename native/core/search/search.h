#pragma once

#include <vector>

#include "core/search/plan.h"

namespace exovet {

// A job over the curve and plan as they lie in host memory, with no series yet.
SearchJob searchJobFor(const Curve& curve, const SearchPlan& plan);

// The best box of each group of trial periods, by rising period.
std::vector<Peak> searchPeriods(const Curve& curve, const SearchPlan& plan, int threads);

// Lone dips from 20 minutes to a day long that reach `leastSnr`, strongest first and none overlapping.
// Their periods are 0.
std::vector<Peak> searchEvents(const Curve& curve, const RedNoise& noise, double leastSnr, size_t most);

}  // namespace exovet
