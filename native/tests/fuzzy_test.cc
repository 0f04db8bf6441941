#include "core/catalog/fuzzy.h"

#include <random>

#include "core/catalog/silhouette.h"
#include "tests/check.h"

using namespace exovet;

namespace {

// Row r belongs to blob r % 3, whose centre is 3 * (r % 3) in every feature.
std::vector<double> blobs(size_t rows, int features) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise(0, 0.6);
  std::vector<double> points(rows * features);
  for (size_t at = 0; at < points.size(); ++at) points[at] = 3.0 * (at % rows % 3) + noise(random);
  return points;
}

FuzzyFit fit(const std::vector<double>& points, FuzzyShape shape, int threads, std::vector<double>& memberships) {
  memberships.assign(points.size() / shape.features * shape.clusters, 0);
  CpuFuzzySweep sweep(points, shape, memberships, threads);
  return fitFuzzy(points, shape, {1e-7, 1000, 4, false, 7, threads}, sweep);
}

}  // namespace

TEST(fuzzyFitSatisfiesTheTextbookEquations) {
  for (const FuzzyShape shape : {FuzzyShape{4, 3, 2}, {4, 5, 2}, {2, 3, 1.3}, {7, 3, 3}}) {
    const size_t rows = 1003;
    const std::vector<double> points = blobs(rows, shape.features);
    std::vector<double> memberships;
    const FuzzyFit found = fit(points, shape, 1, memberships);
    CHECK(found.hasConverged);
    const auto distance = [&](size_t row, int cluster) {
      double sum = 0;
      for (int at = 0; at < shape.features; ++at) {
        sum += squared(points[at * rows + row] - found.centers[cluster * shape.features + at]);
      }
      return sum;
    };
    double objective = 0;
    for (int cluster = 0; cluster < shape.clusters; ++cluster) {
      double weights = 0, weighted = 0;
      for (size_t row = 0; row < rows; ++row) {
        double inverse = 0;
        for (int other = 0; other < shape.clusters; ++other) {
          inverse += std::pow(distance(row, cluster) / distance(row, other), 1 / (shape.fuzziness - 1));
        }
        CHECK_NEAR(memberships[cluster * rows + row], 1 / inverse, 1e-9);
        const double weight = std::pow(inverse, -shape.fuzziness);
        weights += weight;
        weighted += weight * points[row];
        objective += weight * distance(row, cluster);
      }
      CHECK_NEAR(found.centers[cluster * shape.features], weighted / weights, 1e-6);
    }
    CHECK_NEAR(found.objective / objective, 1, 1e-9);
  }
}

TEST(fuzzyFitIsTheSameOnAnyNumberOfThreads) {
  const std::vector<double> points = blobs(100'001, 4);
  std::vector<double> alone, together;
  CHECK(fit(points, {4, 3, 2}, 1, alone).centers == fit(points, {4, 3, 2}, 3, together).centers);
  CHECK(alone == together);
}

TEST(fuzzyFitCopesWithIdenticalRowsAndRefusesNaN) {
  std::vector<double> points(40, 1.0), memberships;
  for (const FuzzyShape shape : {FuzzyShape{1, 24, 2}, {1, 4, 1.05}}) {
    fit(points, shape, 1, memberships);
    for (double membership : memberships) CHECK_NEAR(membership, 1.0 / shape.clusters, 1e-9);
  }
  points[3] = NAN;
  CHECK_REFUSES(fit(points, {1, 2, 2}, 1, memberships));
}

TEST(silhouettesEqualBruteForceOnAnyNumberOfThreads) {
  for (const int features : {1, 4, 6}) {
    const size_t rows = 1601;
    const std::vector<double> points = blobs(rows, features);
    std::vector<uint8_t> labels(rows);
    for (size_t row = 0; row < rows; ++row) labels[row] = row % 3;
    std::vector<double> alone(rows), together(rows);
    silhouettes(points, labels, 4, 1, alone);
    silhouettes(points, labels, 4, 3, together);
    CHECK(alone == together);
    for (size_t row = 0; row < rows; row += 50) {
      double sums[3] = {}, counts[3] = {};
      for (size_t other = 0; other < rows; ++other) {
        double squares = 0;
        for (int at = 0; at < features; ++at) squares += squared(points[at * rows + row] - points[at * rows + other]);
        sums[other % 3] += std::sqrt(squares);
        counts[other % 3] += other != row;
      }
      const auto mean = [&](size_t cluster) { return sums[cluster % 3] / counts[cluster % 3]; };
      const double nearest = lesser(mean(row + 1), mean(row + 2));
      CHECK_NEAR(alone[row], (nearest - mean(row)) / greater(nearest, mean(row)), 1e-5);
    }
  }
}
