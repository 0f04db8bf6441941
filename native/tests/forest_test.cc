#include "core/catalog/forest.h"

#include <random>

#include "tests/check.h"

using namespace exovet;

namespace {

constexpr int kFeatures = 5;

struct RandomForest {
  std::mt19937 random{3};
  std::vector<int32_t> roots, left;
  std::vector<uint8_t> feature, missingLeft;
  std::vector<float> value, cover;

  float uniform() { return random() / 4294967296.0; }

  int addNode(float weight) {
    left.push_back(0);
    feature.push_back(random() % kFeatures);
    missingLeft.push_back(random() % 2);
    value.push_back(uniform());
    cover.push_back(weight);
    return left.size() - 1;
  }

  void split(int node, int depth) {
    if (depth == 0 || random() % 6 == 0) return;
    const float share = 0.02 + 0.96 * uniform();
    const int child = addNode(cover[node] * share);
    addNode(cover[node] * (1 - share));
    left[node] = child;
    split(child, depth - 1);
    split(child + 1, depth - 1);
  }

  RandomForest() {
    for (int depth = 0; depth < 9; ++depth) split(roots.emplace_back(addNode(100)), depth);
  }

  ForestArrays arrays() const { return {roots, left, feature, missingLeft, value, cover, kFeatures, 1}; }

  // The mean output where only the features in the bit set `known` are known.
  double expected(int node, const float* row, size_t stride, int known) const {
    if (left[node] == 0) return value[node];
    const auto below = [&](int side) { return expected(left[node] + side, row, stride, known); };
    const float x = row[feature[node] * stride];
    if (known >> feature[node] & 1) return below(std::isnan(x) ? !missingLeft[node] : x >= value[node]);
    return (below(0) * cover[left[node]] + below(1) * cover[left[node] + 1]) / cover[node];
  }
};

}  // namespace

TEST(treeShapEqualsShapleysDefinitionAndBothKindsOfTermSumToTheMargin) {
  RandomForest trees;
  const Forest forest(trees.arrays());
  const size_t count = 300;
  std::vector<float> rows(count * kFeatures);
  for (float& value : rows) value = trees.random() % 8 == 0 ? NAN : trees.uniform();
  std::vector<double> shap(rows.size()), threaded(rows.size()), path(rows.size()), margins(count), base(1);
  treeShap(forest, rows, 1, shap);
  treeShap(forest, rows, 2, threaded);
  CHECK(shap == threaded);
  pathContributions(forest, rows, path);
  forestMargins(forest, rows, 2, margins);
  expectedMargins(forest, base);
  for (size_t row = 0; row < count; row += 13) {
    double worth[1 << kFeatures] = {}, pathSum = base[0];
    for (int known = 0; known < 1 << kFeatures; ++known) {
      for (int root : trees.roots) worth[known] += trees.expected(root, &rows[row], count, known);
    }
    for (int feature = 0; feature < kFeatures; ++feature) {
      double exact = 0;
      for (int known = 0; known < 1 << kFeatures; ++known) {
        if (known >> feature & 1) continue;
        const int size = __builtin_popcount(known);
        const double weight = std::tgamma(size + 1) * std::tgamma(kFeatures - size) / std::tgamma(kFeatures + 1);
        exact += weight * (worth[known | 1 << feature] - worth[known]);
      }
      CHECK_NEAR(shap[feature * count + row], exact, 1e-5);
      pathSum += path[feature * count + row];
    }
    CHECK_NEAR(base[0], worth[0], 1e-5);
    CHECK_NEAR(margins[row], worth[(1 << kFeatures) - 1], 1e-9);
    CHECK_NEAR(pathSum, margins[row], 1e-9);
  }
}

TEST(aDamagedForestIsRefused) {
  for (const int child : {-1, 1, 1 << 20}) {
    RandomForest trees;
    trees.left[5] = child;
    CHECK_REFUSES(Forest(trees.arrays()));
  }
  RandomForest trees;
  trees.feature[2] = kFeatures;
  CHECK_REFUSES(Forest(trees.arrays()));
}
