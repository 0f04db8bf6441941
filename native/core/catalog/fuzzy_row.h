// One row's part in fuzzy C-means. `Real` is double under CUDA, and a vector of rows on the CPU.
#pragma once

#include <cmath>

#include "core/portable.h"

namespace exovet {

constexpr int kMostClusters = 24;
constexpr int kMostFeatures = 32;

struct FuzzyShape {
  int features;
  int clusters;
  double fuzziness;  // m, above 1

  // A sweep's totals: for each cluster its weighted sum of each feature and then its weight, followed by two more.
  EXOVET_SHARED int weightAt(int cluster) const { return cluster * (features + 1) + features; }
  EXOVET_SHARED int sumAt(int cluster, int feature) const { return cluster * (features + 1) + feature; }
  EXOVET_SHARED int objectiveAt() const { return clusters * (features + 1); }
  EXOVET_SHARED int squaredChangeAt() const { return objectiveAt() + 1; }
  EXOVET_SHARED int totalCount() const { return objectiveAt() + 2; }
};

constexpr int kMostFuzzyTotals = kMostClusters * (kMostFeatures + 1) + 2;

struct ScalarPower {
  EXOVET_SHARED void operator()(double& base, double exponent) const { base = pow(base, exponent); }
};

// Replaces the row's `memberships` [clusters] with those that `centers` [clusters][features] give it, and adds its
// terms to `totals` [shape.totalCount()]. `point` [features] is standardised. `raise` takes a power in place.
template <typename Real, typename Power>
EXOVET_SHARED void addFuzzyRow(const FuzzyShape& shape, const double* centers, const Real* point, Real* memberships,
                               Real* totals, Power raise) {
  // Keeps a row that lies on a centre from dividing by zero, and a product of all distances from underflowing.
  constexpr double kLeastSquaredDistance = 1e-12;
  const bool isQuadratic = shape.fuzziness == 2;
  Real distance[kMostClusters], share[kMostClusters];
  distance[0] = share[0] = Real{};  // compilers cannot see that there is always a cluster
  for (int cluster = 0; cluster < shape.clusters; ++cluster) {
    Real squares = Real{} + kLeastSquaredDistance;
    for (int feature = 0; feature < shape.features; ++feature) {
      const Real gap = point[feature] - centers[cluster * shape.features + feature];
      squares += gap * gap;
    }
    distance[cluster] = squares;
  }

  if (isQuadratic) {
    // The product of the other distances is in proportion to 1 / distance, and takes no division.
    Real before = Real{} + 1, after = Real{} + 1;
    for (int cluster = 0; cluster < shape.clusters; ++cluster) {
      share[cluster] = before;
      before *= distance[cluster];
    }
    for (int cluster = shape.clusters - 1; cluster >= 0; --cluster) {
      share[cluster] *= after;
      after *= distance[cluster];
    }
  } else {
    for (int cluster = 0; cluster < shape.clusters; ++cluster) {
      share[cluster] = distance[cluster];
      raise(share[cluster], -1 / (shape.fuzziness - 1));
    }
  }

  Real whole{};
  for (int cluster = 0; cluster < shape.clusters; ++cluster) whole += share[cluster];
  const Real scale = 1 / whole;
  // u^(m - 1) times the squared distance is the same for every cluster, and is the row's term of the objective.
  Real objective = whole;
  if (isQuadratic) {
    objective = share[0] * scale * distance[0];
  } else {
    raise(objective, 1 - shape.fuzziness);
  }

  Real squaredChange{};
  for (int cluster = 0; cluster < shape.clusters; ++cluster) {
    const Real membership = share[cluster] * scale, change = membership - memberships[cluster];
    const Real weight = isQuadratic ? membership * membership : membership * objective / distance[cluster];
    memberships[cluster] = membership;
    squaredChange += change * change;
    for (int feature = 0; feature < shape.features; ++feature) {
      totals[shape.sumAt(cluster, feature)] += weight * point[feature];
    }
    totals[shape.weightAt(cluster)] += weight;
  }
  totals[shape.objectiveAt()] += objective;
  totals[shape.squaredChangeAt()] += squaredChange;
}

}  // namespace exovet
