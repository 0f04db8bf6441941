// TreeSHAP by quadrature (see tree_math.h), for a block of rows at a time: every row visits every node.
#include <algorithm>
#include <cmath>

#include "core/catalog/forest.h"
#include "core/catalog/tree_math.h"
#include "core/parallel.h"

namespace exovet {
namespace {

constexpr int kBlockRows = 256;
constexpr int kMostPoints = kMostTreeDepth / 2;

struct Quadrature {
  int count;
  double points[kMostPoints], weights[kMostPoints];
};

// On [0, 1], exact below degree 2 * count. Newton's method finds the roots of the Legendre polynomial.
Quadrature gaussLegendre(int count) {
  Quadrature rule{count, {}, {}};
  for (int at = 0; at < count; ++at) {
    double x = std::cos(kPi * (at + 0.75) / (count + 0.5)), slope = 0;
    for (int step = 0; step < 8; ++step) {
      double below = 1, value = x;
      for (int degree = 2; degree <= count; ++degree) {
        below = std::exchange(value, ((2 * degree - 1) * x * value - (degree - 1) * below) / degree);
      }
      slope = count * (x * value - below) / (x * x - 1);
      x -= value / slope;
    }
    rule.points[at] = (1 + x) / 2;
    rule.weights[at] = 1 / ((1 - x * x) * slope * slope);
  }
  return rule;
}

// The edge into a node on the current path, for each row of the block.
struct alignas(64) Level {
  float follows[kBlockRows];
  float products[kMostPoints][kBlockRows];
  float leafSums[kMostPoints][kBlockRows];  // of value * product, over the leaves below
  int feature;
  double share;
};

struct Edge {
  const float* values;
  float threshold;
  bool missingLeft, isLeft;
  double share;
  const Level& earlier;  // the last edge above on this feature, or the root
  Level& parent;
  Level& child;
};

EXOVET_VECTORISED void descend(const Edge& edge, const Quadrature& rule, int rows) {
  const float* followed = edge.earlier.follows;
  float* follows = edge.child.follows;
  const float* values = edge.values;
  const float threshold = edge.threshold, missingLeft = edge.missingLeft, isRight = !edge.isLeft;
#pragma omp simd
  for (int row = 0; row < rows; ++row) {
    follows[row] = followed[row] * std::abs(goesLeft(values[row], threshold, missingLeft) - isRight);
  }
  for (int point = 0; point < rule.count; ++point) {
    const EdgeFactors factors(edge.earlier.share, edge.share, rule.points[point], rule.weights[point]);
    const float* above = edge.parent.products[point];
    float* below = edge.child.products[point];
#pragma omp simd
    for (int row = 0; row < rows; ++row) below[row] = above[row] * factors.product(followed[row], follows[row]);
  }
}

// A leaf's sums are its products times `scale`, its value. The left child starts its parent's sums.
EXOVET_VECTORISED void ascend(const Edge& edge, const Quadrature& rule, int rows, bool isLeaf, float scale, float* terms) {
  const float *followed = edge.earlier.follows, *follows = edge.child.follows;
  const float kept = !edge.isLeft;
  for (int point = 0; point < rule.count; ++point) {
    const EdgeFactors factors(edge.earlier.share, edge.share, rule.points[point], rule.weights[point]);
    const float* below = isLeaf ? edge.child.products[point] : edge.child.leafSums[point];
    float* above = edge.parent.leafSums[point];
#pragma omp simd
    for (int row = 0; row < rows; ++row) {
      const float sum = scale * below[row];
      terms[row] += sum * factors.term(followed[row], follows[row]);
      above[row] = kept * above[row] + sum;
    }
  }
}

class BlockExplainer {
 public:
  BlockExplainer(const Forest& forest, Span<const float> rows, size_t from, int size)
      : forest_(forest), values_(forest.features), terms_(forest.outputs * forest.features), size_(size) {
    const size_t count = forest.countRows(rows);
    for (int feature = 0; feature < forest.features; ++feature) {
      std::copy_n(&rows[feature * count + from], size, values_[feature].rows);
    }
    const int depth = forest.depths.empty() ? 0 : *std::max_element(forest.depths.begin(), forest.depths.end());
    rule_ = gaussLegendre((std::min(depth, forest.features) + 1) / 2);
    levels_.resize(depth + 1);
    std::fill_n(levels_[0].follows, kBlockRows, 1);
    for (auto& products : levels_[0].products) std::fill_n(products, kBlockRows, 1);
    levels_[0].share = 1;
  }

  void explain(double* termsOut, size_t stride) {
    // Single precision holds a few trees' terms; then they move to double.
    const size_t trees = forest_.roots.size(), batch = 32 * forest_.outputs;
    for (size_t tree = 0; tree < trees; ++tree) {
      if (forest_.depths[tree] > 0) visit(forest_.roots[tree], 0, &terms_[tree % forest_.outputs * forest_.features]);
      if ((tree + 1) % batch != 0 && tree + 1 != trees) continue;
      for (size_t column = 0; column < terms_.size(); ++column) {
        for (int row = 0; row < size_; ++row) termsOut[column * stride + row] += std::exchange(terms_[column].rows[row], 0);
      }
    }
  }

 private:
  struct alignas(64) Column {
    float rows[kBlockRows];
  };

  void visit(int node, int depth, Column* terms) {
    const int feature = forest_.feature[node];
    int earlier = depth;
    while (earlier > 0 && levels_[earlier].feature != feature) --earlier;
    const double leftShare = forest_.leftShare(node);
    for (const bool isLeft : {true, false}) {
      const Edge edge{values_[feature].rows, forest_.value[node], forest_.missingLeft[node] != 0, isLeft,
                      isLeft ? leftShare : 1 - leftShare, levels_[earlier], levels_[depth], levels_[depth + 1]};
      edge.child.feature = feature;
      edge.child.share = edge.earlier.share * edge.share;
      descend(edge, rule_, size_);
      const int child = forest_.left[node] + !isLeft;
      const bool isLeaf = forest_.left[child] == 0;
      if (!isLeaf) visit(child, depth + 1, terms);
      ascend(edge, rule_, size_, isLeaf, isLeaf ? forest_.value[child] : 1, terms[feature].rows);
    }
  }

  const Forest& forest_;
  std::vector<Column> values_, terms_;
  std::vector<Level> levels_;
  Quadrature rule_;
  int size_;
};

}  // namespace

void treeShap(const Forest& forest, Span<const float> rows, int threads, Span<double> termsOut) {
  const size_t count = forest.countRows(rows);
  require(termsOut.size() == rows.size() * forest.outputs, "the terms have the wrong length");
  parallelFor((count + kBlockRows - 1) / kBlockRows, threads, [&](size_t task, int) {
    const size_t from = task * kBlockRows;
    BlockExplainer(forest, rows, from, std::min<size_t>(kBlockRows, count - from)).explain(&termsOut[from], count);
  });
}

}  // namespace exovet
