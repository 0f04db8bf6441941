#include "core/fpp/evidence.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace exovet {
namespace {

// Shapes fill a square: one way a log radius ratio that crowds toward twin stars, and the other an impact parameter
// that crowds toward grazing.
constexpr double kSlopeAtTwins = 0.25;
constexpr int kSide = 48, kCells = kSide * kSide;
constexpr int kLearningRounds = 2, kLearningDraws = 1200, kDrawsPerBatch = 600;
constexpr int kBestCells = 24;
constexpr double kEvenShare = 0.05;
constexpr double kHopelessChiSquare = 600;
constexpr int kPlanet = kUnseenScenarios;

class Sampler {
 public:
  Sampler(const BinnedDip& dip, const Field& field, Span<const double> odds, uint32_t seed)
      : dip_(dip),
        scenarios_(field, dip.periodDays),
        odds_(odds),
        generator_(seed),
        logRatioSpan_(-std::log(0.6 * std::sqrt(dip.depth))),
        chance_(kCells, 1.0 / kCells),
        rates_(scenarios_.count()),
        planetSum_(kCells),
        rivalSum_(kCells),
        visits_(kCells) {
    require(odds.size() == rates_.size(), "there must be odds for each scenario");
  }

  // Visits every cell once, and finds the best fit that the likelihood is measured from. No seed moves it.
  void survey() {
    std::vector<ShapeFit> shapes;
    for (int cell = 0; cell < kCells; ++cell) shapes.push_back(shapeIn(cell, 0.5, 0.5));
    std::vector<int> cells(kCells);
    std::iota(cells.begin(), cells.end(), 0);
    std::partial_sort(cells.begin(), cells.begin() + kBestCells, cells.end(),
                      [&](int a, int b) { return shapes[a].chiSquare < shapes[b].chiSquare; });
    for (int rank = 0; rank < kBestCells; ++rank) {
      for (const double along : {0.1, 0.3, 0.5, 0.7, 0.9}) {
        bestChiSquare_ = std::min(bestChiSquare_, shapeIn(cells[rank], 0.5, along).chiSquare);
      }
    }
    double total = 0, sum = 0, squares = 0;
    for (size_t bin = 0; bin < dip_.flux.size(); ++bin) {
      const double weight = dip_.weight[bin], flux = dip_.flux[bin];
      total += weight, sum += weight * flux, squares += weight * flux * flux;
    }
    const double leftOver = squares - sum * sum / total + bestChiSquare_;
    // Where no shape fits within the errors, the errors are too small.
    const double bins = dip_.flux.size();
    misfit_ = std::max(1.0, leftOver / (bins + std::sqrt(2 * bins)));
    for (int cell = 0; cell < kCells; ++cell) weigh(shapes[cell], cell);
  }

  // Half of the draws go where the planet's evidence lies and half to its rivals', however unequal the two are.
  void adapt() {
    std::fill(chance_.begin(), chance_.end(), kEvenShare / kCells);
    for (const std::vector<double>* sums : {&planetSum_, &rivalSum_}) {
      std::vector<double> need(kCells);
      for (int cell = 0; cell < kCells; ++cell) {
        const double size = std::sqrt((*sums)[cell] / visits_[cell]);
        const int row = cell / kSide, column = cell % kSide;
        for (int y = std::max(0, row - 1); y <= std::min(kSide - 1, row + 1); ++y) {
          for (int x = std::max(0, column - 1); x <= std::min(kSide - 1, column + 1); ++x) {
            need[y * kSide + x] += y == row && x == column ? size : size / visits_[y * kSide + x] / 4;
          }
        }
      }
      const double total = std::accumulate(need.begin(), need.end(), 0.0);
      for (int cell = 0; cell < kCells; ++cell) chance_[cell] += (1 - kEvenShare) / 2 * (total > 0 ? need[cell] / total : 1.0 / kCells);
    }
  }

  // Adds one estimate to `evidence`. Draws are spaced evenly over the cells, and by a lattice within them.
  void draw(int draws, double* evidence) {
    const double start = uniform();
    double across = uniform(), along = uniform(), before = 0;
    for (int taken = 0, cell = 0; taken < draws; ++taken) {
      while (cell < kCells - 1 && before + chance_[cell] < (taken + start) / draws) before += chance_[cell++];
      across = std::fmod(across + 0.7548776662466927, 1), along = std::fmod(along + 0.5698402909980532, 1);
      weigh(shapeIn(cell, across, along), cell);
      for (size_t at = 0; at < rates_.size(); ++at) evidence[at] += rates_[at] / (chance_[cell] * draws);
    }
  }

 private:
  // The standard fixes the generator's numbers, but not those of its distributions.
  double uniform() { return (generator_() + 0.5) / 4294967296.0; }

  ShapeFit shapeIn(int cell, double across, double along) const {
    const double side = (cell / kSide + across) / kSide;
    const double radiusRatio = std::exp(-logRatioSpan_ * side * (kSlopeAtTwins + (1 - kSlopeAtTwins) * side));
    const double grazing = 1 - squared((cell % kSide + along) / kSide);
    return fitShape(dip_, radiusRatio, grazing * (1 + radiusRatio));
  }

  // Leaves each scenario's evidence per unit of the square in `rates_`, and remembers its size for `adapt`.
  void weigh(const ShapeFit& shape, int cell) {
    visits_[cell] += 1;
    const double chiSquare = (shape.chiSquare - bestChiSquare_) / misfit_;
    if (!(shape.volume > 0) || chiSquare > kHopelessChiSquare) return std::fill(rates_.begin(), rates_.end(), 0.0);
    const double reach = 1 + shape.radiusRatio, impactPerSide = 2 * std::sqrt(reach * (reach - shape.impact));
    const double ratioPerSide =
        std::sqrt(squared(kSlopeAtTwins) - 4 * (1 - kSlopeAtTwins) * std::log(shape.radiusRatio) / logRatioSpan_);
    const double likelihood = std::exp(-0.5 * chiSquare) * shape.volume * impactPerSide * ratioPerSide;
    scenarios_.rates(shape, uniform(), rates_.data());
    double rivals = 0;
    for (size_t at = 0; at < rates_.size(); ++at) {
      rates_[at] *= likelihood * odds_[at];
      if (at != kPlanet) rivals += rates_[at];
    }
    planetSum_[cell] += squared(rates_[kPlanet]);
    rivalSum_[cell] += squared(rivals);
  }

  const BinnedDip& dip_;
  const Scenarios scenarios_;
  const Span<const double> odds_;
  std::mt19937 generator_;
  const double logRatioSpan_;
  double bestChiSquare_ = 0, misfit_ = 1;
  std::vector<double> chance_, rates_, planetSum_, rivalSum_, visits_;
};

}  // namespace

std::vector<double> weighScenarios(const BinnedDip& dip, const Field& field, Span<const double> odds, uint32_t seed) {
  const size_t bins = dip.flux.size();
  require(dip.offsetDays.size() == bins && dip.exposureDays.size() == bins && dip.weight.size() == bins,
          "a binned dip's arrays must have one length");
  require(dip.depth > 0 && dip.depth <= 1 && dip.periodDays > 0, "a dip needs a depth and a period");
  requireTransit({{dip.periodDays, 0, dip.durationDays}, dip.depth, 1, 0, dip.limb});
  for (size_t bin = 0; bin < bins; ++bin) {
    require(std::isfinite(dip.offsetDays[bin] + dip.exposureDays[bin]), "a binned dip's times must be finite");
  }
  require(!field.hosts.empty() && field.companions.size() > 1 && field.background.size() > 1,
          "a field needs a target and both tables");

  Sampler sampler(dip, field, odds, seed);
  sampler.survey();
  std::vector<double> discarded(odds.size()), evidence(kEvidenceBatches * odds.size());
  for (int round = 0; round < kLearningRounds; ++round) {
    sampler.adapt();
    sampler.draw(kLearningDraws, discarded.data());
  }
  sampler.adapt();
  for (int batch = 0; batch < kEvidenceBatches; ++batch) sampler.draw(kDrawsPerBatch, &evidence[batch * odds.size()]);
  return evidence;
}

}  // namespace exovet
