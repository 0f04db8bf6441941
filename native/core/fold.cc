#include "core/fold.h"

#include <algorithm>
#include <memory>

#include "core/team.h"

namespace exovet {
namespace {

EXOVET_VECTORISED void foldTimes(const double* time, int count, double periodDays, double epoch, float* offsetDays) {
#pragma omp simd
  for (int point = 0; point < count; ++point) offsetDays[point] = foldedOffset(time[point], epoch, periodDays);
}

EXOVET_VECTORISED int countBeyond(const float* offsetDays, int count, float bound) {
  int found = 0;
#pragma omp simd reduction(+ : found)
  for (int point = 0; point < count; ++point) found += !(std::abs(offsetDays[point]) <= bound);
  return found;
}

EXOVET_VECTORISED void binOnCpu(const BinningJob& job) { runBinning(SerialTeam(), job); }

void requireFold(Span<const float> offsetDays, Span<const float> flux, double periodDays) {
  require(periodDays > 0 && flux.size() == offsetDays.size() && flux.size() < INT_MAX,
          "a fold needs a period, and a flux for each offset");
  require(countBeyond(offsetDays.data(), static_cast<int>(offsetDays.size()), 0.501 * periodDays) == 0,
          "offsets must lie within half a period");
}

}  // namespace

void requireFoldable(const Curve& curve, double periodDays, double epoch) {
  require(periodDays > 0 && std::abs(curve.time.front() - epoch) + curve.spanDays() < 1e10 * periodDays,
          "the period must be positive, and the epoch within 1e10 periods of the data");
}

int foldCurve(const Curve& curve, double periodDays, double epoch, Span<float> offsetDaysOut, Span<float> fluxOut,
              Span<float> weightOut) {
  requireCurve(curve);
  requireFoldable(curve, periodDays, epoch);
  require(std::min({offsetDaysOut.size(), fluxOut.size(), weightOut.size()}) >= curve.time.size(),
          "a fold's outputs must be as long as the curve");
  foldTimes(curve.time.data(), curve.size(), periodDays, epoch, offsetDaysOut.data());
  int kept = 0;
  for (int point = 0; point < curve.size(); ++point) {
    offsetDaysOut[kept] = offsetDaysOut[point];
    fluxOut[kept] = curve.flux[point];
    weightOut[kept] = curve.weight[point];
    kept += curve.weight[point] > 0;
  }
  return kept;
}

size_t binningScratchSize(size_t points, double periodDays, const ViewGrid& grid) {
  require(periodDays > 0 && grid.bins > 0 && grid.binWidthDays > 0 && 2 * grid.halfSpanDays >= grid.binWidthDays,
          "a view needs a period, and bins that fit in its span");
  const double binsPerPoint = BinLocator(grid, periodDays).mostBinsPerPoint();
  require(binsPerPoint <= 1e4 && points * binsPerPoint < INT_MAX, "a view's bins overlap too much");
  return static_cast<size_t>(points * binsPerPoint);
}

void medianBins(Span<const float> offsetDays, Span<const float> flux, double periodDays, const ViewGrid& grid,
                Span<float> mediansOut) {
  requireFold(offsetDays, flux, periodDays);
  const std::unique_ptr<float[]> grouped(new float[binningScratchSize(flux.size(), periodDays, grid)]);
  require(mediansOut.size() == static_cast<size_t>(grid.bins), "there must be a median for each bin");
  std::vector<int> cursors(grid.bins);
  binOnCpu({offsetDays.data(), flux.data(), static_cast<int>(flux.size()), periodDays, grid, cursors.data(),
            grouped.get(), mediansOut.data()});
}

void sumBins(Span<const float> offsetDays, Span<const float> flux, Span<const float> weight, double periodDays,
             Span<double> weightedFluxOut, Span<double> weightOut) {
  requireFold(offsetDays, flux, periodDays);
  require(weight.size() == flux.size() && !weightOut.empty() && weightedFluxOut.size() == weightOut.size(),
          "sums need a weight for each point, and at least one bin");
  const long bins = static_cast<long>(weightOut.size());
  const double binsPerDay = bins / periodDays;
  for (size_t point = 0; point < flux.size(); ++point) {
    long bin = static_cast<long>(offsetDays[point] * binsPerDay + bins + 0.5);
    while (bin >= bins) bin -= bins;
    weightedFluxOut[bin] += weight[point] * flux[point];
    weightOut[bin] += weight[point];
  }
}

}  // namespace exovet
