#include "core/catalog/fuzzy_sweep.h"

#include <algorithm>
#include <cstring>

#include "core/catalog/lanes.h"
#include "core/parallel.h"

namespace exovet {
namespace {

// Chunks are summed apart and then in order, so the thread count cannot change a result.
constexpr size_t kChunkRows = 8192;
// Starting a thread costs about as much as sweeping a quarter of this.
constexpr size_t kRowsPerThread = 32768;

struct Chunk {
  const double* points;
  double* memberships;
  size_t stride;
  size_t rows;
  const double* centers;
  double* totals;
};

template <typename Real, typename Power>
EXOVET_SHARED void addRowsAt(const FuzzyShape& shape, const Chunk& chunk, size_t row, Real* totals, Power raise) {
  Real point[kMostFeatures], memberships[kMostClusters];
  for (int at = 0; at < shape.features; ++at) std::memcpy(point + at, chunk.points + at * chunk.stride + row, sizeof(Real));
  for (int at = 0; at < shape.clusters; ++at) {
    std::memcpy(memberships + at, chunk.memberships + at * chunk.stride + row, sizeof(Real));
  }
  addFuzzyRow(shape, chunk.centers, point, memberships, totals, raise);
  for (int at = 0; at < shape.clusters; ++at) {
    std::memcpy(chunk.memberships + at * chunk.stride + row, memberships + at, sizeof(Real));
  }
}

EXOVET_SHARED void sweepWholeVectors(const FuzzyShape shape, const Chunk chunk) {
  DoubleLanes totals[kMostFuzzyTotals];
  for (int at = 0; at < shape.totalCount(); ++at) totals[at] = DoubleLanes{};
  for (size_t row = 0; row + kDoubleLanes <= chunk.rows; row += kDoubleLanes) {
    addRowsAt(shape, chunk, row, totals, LanePower());
  }
  for (int at = 0; at < shape.totalCount(); ++at) {
    chunk.totals[at] = 0;
    for (int lane = 0; lane < kDoubleLanes; ++lane) chunk.totals[at] += totals[at][lane];
  }
}

EXOVET_VECTORISED void sweepChunk(const FuzzyShape& shape, const Chunk& chunk) {
  // With the usual sizes as constants, the loops unroll and the totals stay in registers.
  const bool isUsual = shape.features == 4 && shape.fuzziness == 2;
  if (isUsual && shape.clusters == 3) {
    sweepWholeVectors({4, 3, 2}, chunk);
  } else if (isUsual) {
    sweepWholeVectors({4, shape.clusters, 2}, chunk);
  } else {
    sweepWholeVectors(shape, chunk);
  }
  for (size_t row = chunk.rows - chunk.rows % kDoubleLanes; row < chunk.rows; ++row) {
    addRowsAt(shape, chunk, row, chunk.totals, ScalarPower());
  }
}

EXOVET_VECTORISED bool areStandardised(const double* values, size_t count) {
  size_t good = 0;
  for (size_t at = 0; at < count; ++at) good += std::abs(values[at]) < 1e5;
  return good == count;
}

}  // namespace

size_t requireFuzzyPoints(Span<const double> points, const FuzzyShape& shape) {
  require(shape.features >= 1 && shape.features <= kMostFeatures, "there must be from 1 to 32 features");
  require(shape.clusters >= 2 && shape.clusters <= kMostClusters, "there must be from 2 to 24 clusters");
  require(shape.fuzziness >= 1.05 && shape.fuzziness <= 10, "the fuzziness must be from 1.05 to 10");
  require(points.size() % shape.features == 0, "each feature must have one value for each row");
  require(areStandardised(points.data(), points.size()), "the features must be finite and standardised");
  return points.size() / shape.features;
}

CpuFuzzySweep::CpuFuzzySweep(Span<const double> points, const FuzzyShape& shape, Span<double> memberships, int threads)
    : points_(points), shape_(shape), memberships_(memberships), rows_(requireFuzzyPoints(points, shape)) {
  require(memberships.size() == rows_ * shape.clusters, "each cluster must have one membership for each row");
  threads_ = std::min<int>(threads, std::max<size_t>(1, rows_ / kRowsPerThread));
  chunkTotals_.resize((rows_ + kChunkRows - 1) / kChunkRows * shape.totalCount());
}

void CpuFuzzySweep::run(Span<const double> centers, Span<double> totalsOut) {
  const size_t count = shape_.totalCount();
  require(centers.size() == size_t(shape_.clusters * shape_.features), "each centre must have every feature");
  require(totalsOut.size() == count, "the totals have the wrong length");
  parallelFor(chunkTotals_.size() / count, threads_, [&](size_t chunk, int) {
    const size_t from = chunk * kChunkRows;
    sweepChunk(shape_, {points_.data() + from, memberships_.data() + from, rows_, std::min(kChunkRows, rows_ - from),
                        centers.data(), &chunkTotals_[chunk * count]});
  });
  std::fill(totalsOut.begin(), totalsOut.end(), 0);
  for (size_t at = 0; at < chunkTotals_.size(); ++at) totalsOut[at % count] += chunkTotals_[at];
}

}  // namespace exovet
