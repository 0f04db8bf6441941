// The Bayesian evidence for each scenario that could make a dip.
#pragma once

#include <cstdint>

#include "core/fpp/scenarios.h"

namespace exovet {

constexpr int kEvidenceBatches = 8;

// Independent estimates, as kEvidenceBatches rows of one value per scenario, up to a factor that all share.
// `odds` multiplies each scenario's rate by what the rest of the data say of it.
//
// Drawing systems blindly almost never hits a sharp dip. So only the eclipse's shape is drawn, where the evidence has
// been found to lie; its depth and duration are integrated out, and each scenario is solved for the system that fits.
std::vector<double> weighScenarios(const BinnedDip& dip, const Field& field, Span<const double> odds, uint32_t seed);

}  // namespace exovet
