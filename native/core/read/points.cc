#include "core/read/points.h"

#include <algorithm>
#include <cfloat>
#include <climits>
#include <functional>
#include <numeric>

#include "core/select.h"

namespace exovet {
namespace {

// Rows are decoded in blocks, so that each is fetched from memory once for all its columns.
constexpr size_t kBlock = 128;

bool isPresent(const Column& column) { return !column.bytes.empty(); }

void checkColumns(const PointColumns& columns) {
  require(columns.time.rows <= INT_MAX, "there are too many rows");
  checkColumn(columns.time);
  for (const Column* column : {&columns.flux, &columns.fluxErr, &columns.quality, &columns.centroidColumn,
                               &columns.centroidRow, &columns.background, &columns.uncorrectedFlux}) {
    if (!isPresent(*column)) continue;
    require(column->rows == columns.time.rows, "all columns must have one length");
    checkColumn(*column);
  }
}

// `origin` is NaN until the first finite value sets it.
void gatherBlock(const Column& column, Span<const uint32_t> rows, double& origin, float* valuesOut) {
  double values[kBlock];
  decodeRows(column, rows, values);
  for (size_t at = 0; at < rows.size() && !std::isfinite(origin); ++at) origin = values[at];
  const double shift = origin;
  for (size_t at = 0; at < rows.size(); ++at) valuesOut[at] = static_cast<float>(values[at] - shift);
}

// Makes NaN of what is not finite and above `floor`, and says whether anything is left.
EXOVET_VECTORISED bool rescale(Span<float> values, float scale, float floor) {
  int usable = 0;
  for (float& value : values) {
    const float scaled = value * scale;
    const bool isUsable = (scaled > floor) & (scaled <= FLT_MAX);
    value = isUsable ? scaled : NAN;
    usable |= isUsable;
  }
  return usable;
}

EXOVET_VECTORISED void normalise(Span<float> flux, float median, float scale) {
  for (float& value : flux) value = clamped(1 + (value - median) * scale, -1e6f, 1e6f);
}

}  // namespace

Selection selectRows(const PointColumns& columns, uint32_t mask, uint32_t dumpBits) {
  checkColumns(columns);
  Selection selection;
  selection.rows.resize(columns.time.rows);
  size_t kept = 0;
  uint32_t rows[kBlock];
  double time[kBlock], flux[kBlock] = {}, quality[kBlock] = {};
  for (size_t from = 0; from < columns.time.rows; from += kBlock) {
    const size_t count = std::min(kBlock, columns.time.rows - from);
    std::iota(rows, rows + count, static_cast<uint32_t>(from));
    decodeRows(columns.time, {rows, count}, time);
    if (isPresent(columns.flux)) decodeRows(columns.flux, {rows, count}, flux);
    if (isPresent(columns.quality)) decodeRows(columns.quality, {rows, count}, quality);
    for (size_t at = 0; at < count; ++at) {
      if (!std::isfinite(time[at])) continue;
      const uint32_t bits = std::abs(quality[at]) < 1e18 ? static_cast<int64_t>(quality[at]) : 0;
      if (bits & dumpBits) selection.dumpTimes.push_back(time[at]);
      if (!(std::abs(flux[at]) < 1e37)) continue;
      if (bits & mask) {
        ++selection.masked;
      } else {
        selection.rows[kept++] = rows[at];
      }
    }
  }
  selection.rows.resize(kept);
  return selection;
}

PointSummary gatherPoints(const PointColumns& columns, const Selection& selection, const Points& pointsOut) {
  checkColumns(columns);
  const size_t count = selection.rows.size();
  struct Series {
    const Column& column;
    Span<float> values;
    double origin;
  } series[] = {{columns.flux, pointsOut.flux, 0},
                {columns.fluxErr, pointsOut.fluxErr, 0},
                {columns.background, pointsOut.background, 0},
                {columns.uncorrectedFlux, pointsOut.uncorrectedFlux, 0},
                {columns.centroidColumn, pointsOut.centroidColumn, NAN},
                {columns.centroidRow, pointsOut.centroidRow, NAN}};
  require(pointsOut.time.size() == count && pointsOut.flux.size() == count, "time and flux need a value per row");
  for (const Series& one : series) {
    require(one.values.size() == (isPresent(one.column) ? count : 0), "each present column needs a value per row");
  }
  PointSummary summary;
  if (count == 0) return summary;
  require(*std::max_element(selection.rows.begin(), selection.rows.end()) < columns.time.rows,
          "a selected row must be in the columns");

  for (size_t from = 0; from < count; from += kBlock) {
    const Span<const uint32_t> rows(selection.rows.data() + from, std::min(kBlock, count - from));
    decodeRows(columns.time, rows, &pointsOut.time[from]);
    for (Series& one : series) {
      if (isPresent(one.column)) gatherBlock(one.column, rows, one.origin, &one.values[from]);
    }
  }
  summary.isRising =
      std::adjacent_find(pointsOut.time.begin(), pointsOut.time.end(), std::greater_equal<>()) == pointsOut.time.end();

  std::vector<float> scratch(pointsOut.flux.begin(), pointsOut.flux.end());
  const float median = medianOf(scratch.data(), static_cast<int>(count));
  const float scale = std::abs(median) >= FLT_MIN ? 1 / std::abs(median) : 1;
  normalise(pointsOut.flux, median, scale);
  summary.medianFlux = median;
  summary.hasFluxErr = rescale(pointsOut.fluxErr, scale, 0);
  summary.hasBackground = rescale(pointsOut.background, scale, -FLT_MAX);
  summary.hasUncorrectedFlux = rescale(pointsOut.uncorrectedFlux, scale, -FLT_MAX);
  const bool hasColumn = rescale(pointsOut.centroidColumn, 1, -FLT_MAX);
  summary.hasCentroid = rescale(pointsOut.centroidRow, 1, -FLT_MAX) && hasColumn;
  return summary;
}

}  // namespace exovet
