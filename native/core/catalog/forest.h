// Boosted trees: their margins, and two ways of sharing a margin among the features.
#pragma once

#include <cstdint>
#include <vector>

#include "core/span.h"

namespace exovet {

constexpr int kMostTreeDepth = 16;

// Nodes of all trees, parents before children. Tree t adds to output t % outputs.
struct ForestArrays {
  Span<const int32_t> roots;
  Span<const int32_t> left;        // 0 for a leaf; the right child is left + 1
  Span<const uint8_t> feature;
  Span<const uint8_t> missingLeft;  // where NaN goes
  Span<const float> value;          // a leaf's output, or the threshold below which a row goes left
  Span<const float> cover;          // the training weight that reached the node
  int features;
  int outputs;
};

// A forest whose indices have been checked, since it may come from anyone's file.
struct Forest : ForestArrays {
  explicit Forest(const ForestArrays& arrays);

  // `rows` is [features][rows] wherever it appears.
  size_t countRows(Span<const float> rows) const;
  double leftShare(int node) const { return double(cover[left[node]]) / (cover[left[node]] + cover[left[node] + 1]); }

  std::vector<int> depths;    // of each tree
  std::vector<double> means;  // of each node's leaves, by cover
};

// `marginsOut` is [outputs][rows].
void forestMargins(const Forest& forest, Span<const float> rows, int threads, Span<double> marginsOut);

// Both write [outputs][features][rows], zeroed beforehand. With the expected margin, a row's terms sum to its margin.
// Exact path-dependent Shapley values:
void treeShap(const Forest& forest, Span<const float> rows, int threads, Span<double> termsOut);
// The change in the node's mean at each split on the row's path:
void pathContributions(const Forest& forest, Span<const float> rows, Span<double> termsOut);

// `expectedOut` is [outputs], zeroed beforehand.
void expectedMargins(const Forest& forest, Span<double> expectedOut);

}  // namespace exovet
