#include "core/catalog/forest.h"

#include <algorithm>
#include <cmath>

#include "core/catalog/tree_math.h"
#include "core/parallel.h"

namespace exovet {
namespace {

constexpr size_t kBlockRows = 256;

// Every split is tried on every row, which takes more steps than walking each row down, but in whole vectors.
EXOVET_VECTORISED void addTree(const Forest& forest, int root, const float* block, int rows, double* margins) {
  int reached[kBlockRows], pending[kMostTreeDepth + 2] = {root};
  std::fill_n(reached, rows, root);
  for (int count = 1; count > 0;) {
    const int node = pending[--count], left = forest.left[node], missingLeft = forest.missingLeft[node] != 0;
    if (left == 0) continue;
    const float *values = block + forest.feature[node] * kBlockRows, threshold = forest.value[node];
#pragma omp simd
    for (int row = 0; row < rows; ++row) {
      const int child = left + 1 - goesLeft(values[row], threshold, missingLeft);
      reached[row] += (reached[row] == node) * (child - node);
    }
    pending[count++] = left;
    pending[count++] = left + 1;
  }
  for (int row = 0; row < rows; ++row) margins[row] += forest.value[reached[row]];
}

}  // namespace

Forest::Forest(const ForestArrays& arrays) : ForestArrays(arrays), means(left.size()) {
  const size_t nodes = left.size();
  require(features >= 1 && features <= 256 && outputs >= 1 && outputs <= 256, "a forest has up to 256 features and outputs");
  require(feature.size() == nodes && missingLeft.size() == nodes && value.size() == nodes && cover.size() == nodes,
          "a forest's arrays must have one length");
  std::vector<uint8_t> heights(nodes), parents(nodes);
  for (size_t node = nodes; node-- > 0;) {
    require(feature[node] < features && std::isfinite(value[node]), "a node has an unknown feature or no value");
    require(cover[node] > 0 && cover[node] < 1e30, "a node's cover must be positive");
    means[node] = value[node];
    const size_t child = left[node];
    if (child == 0) continue;
    require(child > node && child < nodes - 1, "a node's children must follow it");
    require(!parents[child]++ && !parents[child + 1]++, "a node has two parents");
    heights[node] = 1 + std::max(heights[child], heights[child + 1]);
    require(heights[node] <= kMostTreeDepth, "a tree is deeper than 16");
    means[node] = means[child + 1] + leftShare(node) * (means[child] - means[child + 1]);
  }
  for (const size_t root : roots) {
    require(root < nodes && !parents[root]++, "a root must be a node of its own");
    depths.push_back(heights[root]);
  }
}

size_t Forest::countRows(Span<const float> rows) const {
  require(rows.size() % features == 0, "each feature must have one value for each row");
  return rows.size() / features;
}

void forestMargins(const Forest& forest, Span<const float> rows, int threads, Span<double> marginsOut) {
  const size_t count = forest.countRows(rows);
  require(marginsOut.size() == count * forest.outputs, "the margins have the wrong length");
  std::fill(marginsOut.begin(), marginsOut.end(), 0);
  parallelFor((count + kBlockRows - 1) / kBlockRows, threads, [&](size_t task, int) {
    const size_t from = task * kBlockRows, size = std::min(kBlockRows, count - from);
    std::vector<float> block(forest.features * kBlockRows);
    for (int feature = 0; feature < forest.features; ++feature) {
      std::copy_n(&rows[feature * count + from], size, &block[feature * kBlockRows]);
    }
    for (size_t tree = 0; tree < forest.roots.size(); ++tree) {
      addTree(forest, forest.roots[tree], block.data(), size, &marginsOut[tree % forest.outputs * count + from]);
    }
  });
}

void pathContributions(const Forest& forest, Span<const float> rows, Span<double> termsOut) {
  const size_t count = forest.countRows(rows);
  require(termsOut.size() == rows.size() * forest.outputs, "the terms have the wrong length");
  for (size_t tree = 0; tree < forest.roots.size(); ++tree) {
    double* terms = termsOut.data() + tree % forest.outputs * rows.size();
    for (size_t row = 0; row < count; ++row) {
      for (int node = forest.roots[tree]; forest.left[node] != 0;) {
        const size_t cell = forest.feature[node] * count + row;
        const int child = forest.left[node] + !goesLeft<int>(rows[cell], forest.value[node], forest.missingLeft[node]);
        terms[cell] += forest.means[child] - forest.means[node];
        node = child;
      }
    }
  }
}

void expectedMargins(const Forest& forest, Span<double> expectedOut) {
  require(expectedOut.size() == size_t(forest.outputs), "the expected margins have the wrong length");
  for (size_t tree = 0; tree < forest.roots.size(); ++tree) {
    expectedOut[tree % forest.outputs] += forest.means[forest.roots[tree]];
  }
}

}  // namespace exovet
