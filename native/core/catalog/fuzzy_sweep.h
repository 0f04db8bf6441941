#pragma once

#include <vector>

#include "core/catalog/fuzzy_row.h"
#include "core/span.h"

namespace exovet {

// Refuses a shape or points that cannot be clustered, and returns the number of rows. `points` is [features][rows].
size_t requireFuzzyPoints(Span<const double> points, const FuzzyShape& shape);

// One pass of addFuzzyRow over a fixed set of rows, whose memberships it keeps from one pass to the next.
class FuzzySweep {
 public:
  virtual ~FuzzySweep() = default;
  // `centers` is [clusters][features]. The totals are laid out as FuzzyShape says.
  virtual void run(Span<const double> centers, Span<double> totalsOut) = 0;
};

class CpuFuzzySweep final : public FuzzySweep {
 public:
  // `memberships` is [clusters][rows], and always holds the last pass's.
  CpuFuzzySweep(Span<const double> points, const FuzzyShape& shape, Span<double> memberships, int threads);
  void run(Span<const double> centers, Span<double> totalsOut) override;

 private:
  Span<const double> points_;
  FuzzyShape shape_;
  Span<double> memberships_;
  size_t rows_;
  int threads_;
  std::vector<double> chunkTotals_;
};

}  // namespace exovet
