#pragma once

#include "core/curve.h"
#include "core/fold_phases.h"

namespace exovet {

// Refuses a period or epoch with which offsets could not be computed.
void requireFoldable(const Curve& curve, double periodDays, double epoch);

// Writes each usable point's time from the nearest transit, flux and weight to the front of the outputs, which are
// as long as the curve. Returns how many there are.
int foldCurve(const Curve& curve, double periodDays, double epoch, Span<float> offsetDaysOut, Span<float> fluxOut,
              Span<float> weightOut);

// Refuses a grid that cannot be binned, and returns the scratch space that binning needs, in floats.
size_t binningScratchSize(size_t points, double periodDays, const ViewGrid& grid);

// The median flux in each bin, or NaN. Offsets lie within half a period of 0.
void medianBins(Span<const float> offsetDays, Span<const float> flux, double periodDays, const ViewGrid& grid,
                Span<float> mediansOut);

// Sums of weight and weighted flux in equal bins over one period. Bin 0 is centred on the transit.
void sumBins(Span<const float> offsetDays, Span<const float> flux, Span<const float> weight, double periodDays,
             Span<double> weightedFluxOut, Span<double> weightOut);

}  // namespace exovet
