// Folding and median binning, as phases that the CPU and CUDA share.
#pragma once

#include "core/curve.h"
#include "core/select.h"

namespace exovet {

// `bins` bins of one width, spread evenly so that the outer edges lie `halfSpanDays` either side of the centre.
struct ViewGrid {
  double centerDays;
  double halfSpanDays;
  int bins;
  double binWidthDays;
};

EXOVET_SHARED float foldedOffset(double time, double epoch, double periodDays) {
  return static_cast<float>(wrapped(time - epoch, periodDays, 1 / periodDays));
}

// Finds the bins that hold a point. Bins may overlap, and a view wider than the period sees a point again.
class BinLocator {
 public:
  EXOVET_SHARED BinLocator(const ViewGrid& grid, double periodDays) : bins_(grid.bins) {
    const double spacing = grid.bins > 1 ? (2 * grid.halfSpanDays - grid.binWidthDays) / (grid.bins - 1) : 0;
    const double binsPerDay = 1 / greater(spacing, 1e-3 * grid.binWidthDays);
    firstEdge_ = wrapped(grid.centerDays - grid.halfSpanDays, periodDays, 1 / periodDays);
    periodDays_ = periodDays;
    binsPerDay_ = binsPerDay;
    width_ = grid.binWidthDays * binsPerDay;
    // Else rounding would put a point on an edge in both bins, or in neither.
    if (fabs(width_ - 1) < 1e-9) width_ = 1;
  }

  template <typename Visit>
  EXOVET_SHARED void visitBins(float offsetDays, Visit visit) const {
    double days = offsetDays - firstEdge_;
    days += days < 0 ? periodDays_ : 0;
    for (double place = days * binsPerDay_; place < bins_ - 1 + width_; place += periodDays_ * binsPerDay_) {
      const int last = lesser(static_cast<int>(place), bins_ - 1);
      for (int bin = last; bin >= 0 && place < bin + width_; --bin) visit(bin);
    }
  }

  // No point is in more bins than this.
  EXOVET_SHARED double mostBinsPerPoint() const {
    return ceil(width_) * ceil((bins_ - 1 + width_) / (periodDays_ * binsPerDay_) + 1e-6);
  }

 private:
  int bins_;
  double firstEdge_, periodDays_, binsPerDay_, width_;
};

struct BinningJob {
  const float* offsetDays;
  const float* flux;
  int points;
  double periodDays;
  ViewGrid grid;
  int* cursors;    // scratch, grid.bins
  float* grouped;  // scratch, points * mostBinsPerPoint
  float* medians;  // grid.bins; NaN where a bin is empty
};

// A counting sort by bin, then a selection in each.
template <typename Team>
EXOVET_SHARED void runBinning(const Team& team, const BinningJob& job) {
  const BinLocator locator(job.grid, job.periodDays);
  const int bins = job.grid.bins;
  team.each(bins, [&](int bin) { job.cursors[bin] = 0; });
  team.each(job.points, [&](int point) {
    locator.visitBins(job.offsetDays[point], [&](int bin) { team.increment(job.cursors + bin); });
  });
  team.each(1, [&](int) {
    for (int bin = 0, start = 0; bin < bins; ++bin) {
      const int count = job.cursors[bin];
      job.cursors[bin] = start;
      start += count;
    }
  });
  team.each(job.points, [&](int point) {
    locator.visitBins(job.offsetDays[point],
                      [&](int bin) { job.grouped[team.increment(job.cursors + bin)] = job.flux[point]; });
  });
  team.each(bins, [&](int bin) {
    const int from = bin > 0 ? job.cursors[bin - 1] : 0, count = job.cursors[bin] - from;
    job.medians[bin] = count > 0 ? medianOf(job.grouped + from, count) : NAN;
  });
}

}  // namespace exovet
