#pragma once

#include <cstdint>

#include "core/span.h"

namespace exovet {

// Each row's exact silhouette under Euclidean distance; 0 for a row that is alone, or has no other cluster.
// `points` is [features][rows] and standardised, and `labels` [rows] run from 0 to clusters - 1.
void silhouettes(Span<const double> points, Span<const uint8_t> labels, int clusters, int threads,
                 Span<double> silhouettesOut);

}  // namespace exovet
