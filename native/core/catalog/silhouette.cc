#include "core/catalog/silhouette.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "core/catalog/fuzzy_sweep.h"
#include "core/parallel.h"

namespace exovet {
namespace {

constexpr int kTileRows = 512;

struct alignas(64) TileColumn {
  float values[kTileRows];
};

// Rows of one cluster. Columns of zeros pad it to at least four features.
struct Tile {
  int cluster;
  std::vector<size_t> rows;
  std::vector<TileColumn> columns;
};

// The root by two refinements of a guess at its reciprocal, good to 1e-6. It runs beside the processor's own root,
// whose unit would otherwise hold the loop up.
EXOVET_SHARED float rootByMultiplying(float square) {
  uint32_t bits;
  std::memcpy(&bits, &square, sizeof bits);
  bits = 0x5f1ffff9 - (bits >> 1);
  float inverse;
  std::memcpy(&inverse, &bits, sizeof bits);
  inverse *= 1.68191409f - 0.703952253f * square * inverse * inverse;
  const float root = square * inverse;
  return root * (1.5f - 0.5f * root * inverse);
}

EXOVET_SHARED void sumTilePair(int features, const TileColumn* left, int leftRows, const TileColumn* right,
                               int rightRows, float* leftSums, float* __restrict rightSums) {
  for (int row = 0; row < leftRows; row += 2) {
    const float secondPresence = row + 1 < leftRows;
    float first[kMostFeatures], second[kMostFeatures], firstSum = 0, secondSum = 0;
    for (int feature = 0; feature < features; ++feature) {
      first[feature] = left[feature].values[row];
      second[feature] = left[feature].values[row + 1];
    }
    alignas(64) float firstSquares[kTileRows], secondSquares[kTileRows];
    // Features beyond the last four go through memory, so that the main loop has a fixed shape.
    const int extra = features - 4;
    for (int feature = 0; feature < extra; ++feature) {
      for (int other = 0; other < rightRows; ++other) {
        firstSquares[other] = (feature ? firstSquares[other] : 0) + squared(right[feature].values[other] - first[feature]);
        secondSquares[other] = (feature ? secondSquares[other] : 0) + squared(right[feature].values[other] - second[feature]);
      }
    }
#pragma omp simd reduction(+ : firstSum, secondSum)
    for (int other = 0; other < rightRows; ++other) {
      float toFirst = extra ? firstSquares[other] : 0, toSecond = extra ? secondSquares[other] : 0;
#pragma GCC unroll 4
      for (int at = 0; at < 4; ++at) {
        toFirst += squared(right[extra + at].values[other] - first[extra + at]);
        toSecond += squared(right[extra + at].values[other] - second[extra + at]);
      }
      toFirst = std::sqrt(toFirst);
      toSecond = rootByMultiplying(toSecond);
      firstSum += toFirst;
      secondSum += toSecond;
      rightSums[other] += toFirst + secondPresence * toSecond;
    }
    leftSums[row] = firstSum;
    leftSums[row + 1] = secondSum;
  }
}

// Each row's summed distance to the other tile's rows. Every distance is taken once, and serves both.
EXOVET_VECTORISED void sumDistances(const Tile& left, const Tile& right, float* leftSums, float* rightSums) {
  const int features = left.columns.size(), leftRows = left.rows.size(), rightRows = right.rows.size();
  if (features == 4) {
    sumTilePair(4, left.columns.data(), leftRows, right.columns.data(), rightRows, leftSums, rightSums);
  } else {
    sumTilePair(features, left.columns.data(), leftRows, right.columns.data(), rightRows, leftSums, rightSums);
  }
}

std::vector<Tile> tileByCluster(Span<const double> points, Span<const uint8_t> labels, int features, int clusters) {
  std::vector<Tile> tiles;
  std::vector<int> open(clusters, -1);
  for (size_t row = 0; row < labels.size(); ++row) {
    require(labels[row] < clusters, "a label is past the last cluster");
    int& at = open[labels[row]];
    if (at < 0 || tiles[at].rows.size() == kTileRows) {
      at = tiles.size();
      tiles.push_back({labels[row], {}, std::vector<TileColumn>(std::max(features, 4))});
    }
    for (int feature = 0; feature < features; ++feature) {
      tiles[at].columns[feature].values[tiles[at].rows.size()] = points[feature * labels.size() + row];
    }
    tiles[at].rows.push_back(row);
  }
  return tiles;
}

}  // namespace

void silhouettes(Span<const double> points, Span<const uint8_t> labels, int clusters, int threads,
                 Span<double> silhouettesOut) {
  const size_t rows = labels.size();
  require(rows > 0 && silhouettesOut.size() == rows, "there must be rows, each with a place for its silhouette");
  const int features = std::min<size_t>(points.size() / rows, kMostFeatures + 1);
  require(requireFuzzyPoints(points, {features, clusters, 2}) == rows, "each row must have a label");
  const std::vector<Tile> tiles = tileByCluster(points, labels, features, clusters);

  // Whole numbers add up the same in any order, so the thread count cannot change a result.
  double extent = 1;
  for (double value : points) extent = greater(extent, std::abs(value));
  const double unitsPerDistance = 0x1p60 / (extent * features * rows);
  std::vector<std::atomic<int64_t>> sums(rows * clusters);
  const auto add = [&](const Tile& tile, const float* distances, int toCluster) {
    for (size_t at = 0; at < tile.rows.size(); ++at) {
      sums[toCluster * rows + tile.rows[at]].fetch_add(distances[at] * unitsPerDistance, std::memory_order_relaxed);
    }
  };
  parallelFor(tiles.size(), threads, [&](size_t left, int) {
    for (size_t right = left; right < tiles.size(); ++right) {
      TileColumn leftSums, rightSums{};
      sumDistances(tiles[left], tiles[right], leftSums.values, rightSums.values);
      add(tiles[left], leftSums.values, tiles[right].cluster);
      if (right != left) add(tiles[right], rightSums.values, tiles[left].cluster);
    }
  });

  std::vector<size_t> sizes(clusters);
  for (uint8_t label : labels) ++sizes[label];
  for (size_t row = 0; row < rows; ++row) {
    const int own = labels[row];
    double nearest = INFINITY;
    for (int other = 0; other < clusters; ++other) {
      if (other != own && sizes[other] > 0) nearest = lesser(nearest, double(sums[other * rows + row]) / sizes[other]);
    }
    const double inside = double(sums[own * rows + row]) / (sizes[own] - 1), larger = greater(inside, nearest);
    silhouettesOut[row] = sizes[own] > 1 && larger > 0 && larger < INFINITY ? (nearest - inside) / larger : 0;
  }
}

}  // namespace exovet
