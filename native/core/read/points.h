// From a file's columns to a light curve's arrays, without decoding any column whole.
#pragma once

#include <vector>

#include "core/read/column.h"

namespace exovet {

// All that are present have the same number of rows. Time and flux must be present.
struct PointColumns {
  Column time, flux, fluxErr, quality, centroidColumn, centroidRow, background, uncorrectedFlux;
};

struct Selection {
  std::vector<uint32_t> rows;     // with a time, a flux and no masked quality bit
  size_t masked = 0;              // rows lost to the mask alone
  std::vector<double> dumpTimes;  // of rows with `dumpBits`, kept or not
};

// The flux column may be absent here, to choose frames of pixels.
Selection selectRows(const PointColumns& columns, uint32_t mask, uint32_t dumpBits);

// Each has one value per selected row, or is empty where the column is absent.
struct Points {
  Span<double> time;
  Span<float> flux, fluxErr, centroidColumn, centroidRow, background, uncorrectedFlux;
};

struct PointSummary {
  double medianFlux = 0;
  bool isRising = true, hasFluxErr = false, hasCentroid = false, hasBackground = false, hasUncorrectedFlux = false;
};

// Flux gets a median of 1, and keeps its direction even if the median is negative.
// Errors, background and uncorrected flux share its scale. Centroids are offsets from their first value.
PointSummary gatherPoints(const PointColumns& columns, const Selection& selection, const Points& pointsOut);

}  // namespace exovet
