#include "core/catalog/fuzzy.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "core/parallel.h"

namespace exovet {
namespace {

using Centers = std::vector<double>;

// Restarts explore on a sample of rows, and only the distinct optima that they find are refined on all.
constexpr size_t kSampleRowsPerCluster = 680;
constexpr double kSampleTolerance = 1e-2;
constexpr double kSameCenterSquaredGap = 1e-2;

struct Step {
  Centers next;
  double objective;
  double change;
};

Step stepFrom(const Centers& centers, const FuzzyShape& shape, FuzzySweep& sweep) {
  std::vector<double> totals(shape.totalCount());
  sweep.run(centers, totals);
  Step step{centers, totals[shape.objectiveAt()], std::sqrt(totals[shape.squaredChangeAt()])};
  for (int cluster = 0; cluster < shape.clusters; ++cluster) {
    const double weight = totals[shape.weightAt(cluster)];
    for (int feature = 0; weight > 0 && feature < shape.features; ++feature) {
      step.next[cluster * shape.features + feature] = totals[shape.sumAt(cluster, feature)] / weight;
    }
  }
  return step;
}

// SQUAREM (Varadhan & Roland 2008): where three plain iterates are heading. `longest` caps the stride.
Centers extrapolate(const Centers& first, const Centers& second, const Centers& third, double longest) {
  double speed = 0, bend = 1e-300;
  for (size_t at = 0; at < first.size(); ++at) {
    speed += squared(second[at] - first[at]);
    bend += squared(third[at] - 2 * second[at] + first[at]);
  }
  const double stride = clamped(std::sqrt(speed / bend), 1.0, longest);
  Centers leap = first;
  for (size_t at = 0; at < first.size(); ++at) {
    leap[at] += 2 * stride * (second[at] - first[at]) + squared(stride) * (third[at] - 2 * second[at] + first[at]);
  }
  return leap;
}

// Convergence is judged on plain steps alone, and a leap that raises the objective is undone.
FuzzyFit converge(Centers centers, const FuzzyShape& shape, double tolerance, int mostSweeps, FuzzySweep& sweep) {
  Step step = stepFrom(centers, shape, sweep);
  double longest = 4;
  for (int sweeps = 2;; sweeps += 2) {
    const Step plain = stepFrom(step.next, shape, sweep);
    const bool hasConverged = plain.change < tolerance;
    if (hasConverged || sweeps >= mostSweeps) return {step.next, plain.objective, sweeps, hasConverged};
    centers = extrapolate(centers, step.next, plain.next, longest);
    step = stepFrom(centers, shape, sweep);
    if (step.objective <= plain.objective * (1 + 1e-13)) {
      longest = lesser(2 * longest, 256.0);
    } else {
      longest = greater(longest / 4, 2.0);
      centers = plain.next;
      step = stepFrom(centers, shape, sweep);
      ++sweeps;
    }
  }
}

std::vector<double> sampleRows(Span<const double> points, const FuzzyShape& shape, std::mt19937& random) {
  const size_t rows = points.size() / shape.features, count = std::min(rows, kSampleRowsPerCluster * shape.clusters);
  std::vector<double> sample(count * shape.features);
  for (size_t at = 0; at < count; ++at) {
    const size_t from = at * rows / count, row = from + random() % ((at + 1) * rows / count - from);
    for (int feature = 0; feature < shape.features; ++feature) sample[feature * count + at] = points[feature * rows + row];
  }
  return sample;
}

// Bezdek's start: the centres of random memberships, which then part from the middle of the rows.
Centers seedAtRandom(const std::vector<double>& points, const FuzzyShape& shape, std::mt19937& random) {
  const size_t rows = points.size() / shape.features;
  std::vector<double> weights(rows);
  Centers centers;
  for (int cluster = 0; cluster < shape.clusters; ++cluster) {
    for (double& weight : weights) weight = squared(random() + 1.0);
    const double whole = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (int feature = 0; feature < shape.features; ++feature) {
      centers.push_back(std::inner_product(weights.begin(), weights.end(), &points[feature * rows], 0.0) / whole);
    }
  }
  return centers;
}

// k-means++: each centre is a row, drawn in proportion to its squared distance from the centres so far.
Centers seedFarApart(const std::vector<double>& points, const FuzzyShape& shape, std::mt19937& random) {
  const size_t rows = points.size() / shape.features;
  std::vector<double> nearest(rows, 1e100), distance(rows);
  Centers centers;
  for (int cluster = 0; cluster < shape.clusters; ++cluster) {
    double remaining = 0;
    for (double gap : nearest) remaining += gap;
    remaining *= random() / 4294967296.0;
    size_t chosen = 0;
    while (chosen + 1 < rows && (remaining -= nearest[chosen]) >= 0) ++chosen;
    std::fill(distance.begin(), distance.end(), 0);
    for (int feature = 0; feature < shape.features; ++feature) {
      const double* column = &points[feature * rows];
      const double center = centers.emplace_back(column[chosen]);
      for (size_t row = 0; row < rows; ++row) distance[row] += squared(column[row] - center);
    }
    for (size_t row = 0; row < rows; ++row) nearest[row] = lesser(nearest[row], distance[row]);
  }
  return centers;
}

bool coversEveryCenter(const Centers& these, const Centers& those, int features) {
  for (size_t wanted = 0; wanted < those.size(); wanted += features) {
    double nearest = INFINITY;
    for (size_t other = 0; other < these.size(); other += features) {
      double gap = 0;
      for (int feature = 0; feature < features; ++feature) gap += squared(those[wanted + feature] - these[other + feature]);
      nearest = lesser(nearest, gap);
    }
    if (nearest > kSameCenterSquaredGap) return false;
  }
  return true;
}

std::vector<Centers> exploreSample(Span<const double> points, const FuzzyShape& shape, const FuzzyOptions& options) {
  std::mt19937 random(options.seed);
  const std::vector<double> sample = sampleRows(points, shape, random);
  std::vector<Centers> found, distinct;
  const auto seed = options.startsFarApart ? seedFarApart : seedAtRandom;
  for (int restart = 0; restart < options.restarts; ++restart) found.push_back(seed(sample, shape, random));
  parallelFor(found.size(), options.threads, [&](size_t restart, int) {
    std::vector<double> memberships(sample.size() / shape.features * shape.clusters);
    CpuFuzzySweep sweep(sample, shape, memberships, 1);
    found[restart] = converge(found[restart], shape, kSampleTolerance, options.mostSweeps, sweep).centers;
  });
  for (const Centers& centers : found) {
    const auto isSame = [&](const Centers& known) {
      return coversEveryCenter(known, centers, shape.features) && coversEveryCenter(centers, known, shape.features);
    };
    if (std::none_of(distinct.begin(), distinct.end(), isSame)) distinct.push_back(centers);
  }
  return distinct;
}

}  // namespace

FuzzyFit fitFuzzy(Span<const double> points, const FuzzyShape& shape, const FuzzyOptions& options, FuzzySweep& sweep) {
  require(requireFuzzyPoints(points, shape) >= size_t(shape.clusters), "there must be a row for each cluster");
  require(options.restarts >= 1 && options.restarts <= 1000, "there must be from 1 to 1000 restarts");
  require(options.tolerance > 0, "the tolerance must be positive");
  FuzzyFit best{};
  bool isBestLast = false;
  for (const Centers& start : exploreSample(points, shape, options)) {
    FuzzyFit fit = converge(start, shape, options.tolerance, options.mostSweeps, sweep);
    isBestLast = best.centers.empty() || fit.objective < best.objective;
    if (isBestLast) best = std::move(fit);
  }
  if (!isBestLast) stepFrom(best.centers, shape, sweep);
  return best;
}

}  // namespace exovet
