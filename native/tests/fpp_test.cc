#include "core/autocorrelation.h"
#include "core/fpp/evidence.h"
#include "tests/check.h"

namespace exovet {
namespace {

constexpr LimbDarkening kLimb{0.4, 0.25};

// A noiseless dip of a planet of the Sun, with errors that give it an SNR near 30.
struct Example {
  std::vector<float> offset, exposure, flux, weight;
  std::vector<double> companions = std::vector<double>(57, 1), background = std::vector<double>(57, 0.05);
  Transit transit{{5, 0, 0.12}, hiddenLight(0.04, 0.4, kLimb), 0.04, 0.4, kLimb};

  Example() {
    const Profile profile(transit);
    for (int bin = 0; bin < 40; ++bin) {
      offset.push_back(0.003f * bin), exposure.push_back(0.003f);
      flux.push_back(-transit.depth * profile.at(offset.back(), exposure.back()).dip);
      weight.push_back(3e7f);
    }
  }
  BinnedDip dip() const { return {offset, exposure, flux, weight, 5, transit.depth, 0.1, kLimb}; }
  Field field() const { return {{{{1, 1, 5772, 0.05}, 1}}, companions, background, {2e-4, 0, 2e-4}, 0}; }
};

TEST(aShapeFindsItsDepthAndDuration) {
  const Example example;
  const ShapeFit fit = fitShape(example.dip(), 0.04, 0.4);
  CHECK_NEAR(fit.depth / example.transit.depth, 1, 0.01);
  CHECK_NEAR(fit.durationDays, 0.12, 0.001);
  CHECK(fitShape(example.dip(), 0.9, 1.2).chiSquare > fit.chiSquare + 10);
}

TEST(sampledEvidenceMatchesAFineGrid) {
  const Example example;
  const Field field = example.field();
  const Scenarios scenarios(field, 5);
  const double best = fitShape(example.dip(), 0.04, 0.4).chiSquare;
  std::vector<double> exact(scenarios.count()), rates(scenarios.count());
  for (int row = 0; row < 150; ++row) {
    const double k = std::exp(-(row + 0.5) * 0.026);
    for (int column = 0; column < 150; ++column) {
      const ShapeFit shape = fitShape(example.dip(), k, (1 + k) * (column + 0.5) / 150);
      scenarios.rates(shape, std::fmod((row * 150 + column) * 0.618034, 1), rates.data());
      const double likelihood = std::exp((best - shape.chiSquare) / 2) * shape.volume * (1 + k);
      for (size_t at = 0; at < rates.size(); ++at) exact[at] += likelihood * rates[at];
    }
  }
  const std::vector<double> odds(rates.size(), 1), sampled = weighScenarios(example.dip(), field, odds, 1);
  const auto total = [&](size_t scenario) {
    double sum = 0;
    for (size_t at = scenario; at < sampled.size(); at += odds.size()) sum += sampled[at];
    return sum;
  };
  for (const size_t rival : {0, 2}) {
    CHECK_NEAR(total(rival) / total(kUnseenScenarios) / (exact[rival] / exact[kUnseenScenarios]), 1, 0.1);
  }
}

TEST(evidenceRefusesWhatItCannotIndex) {
  Example example;
  const std::vector<double> odds(7, 1), tooFew(3, 1);
  CHECK_REFUSES(weighScenarios(example.dip(), example.field(), tooFew, 1));
  example.offset[3] = NAN;
  CHECK_REFUSES(weighScenarios(example.dip(), example.field(), odds, 1));
  example.offset.pop_back();
  CHECK_REFUSES(weighScenarios(example.dip(), example.field(), odds, 1));
}

TEST(autocorrelationSumsProductsAtEachLag) {
  const std::vector<float> values{1, 2, 3};
  std::vector<double> sums(5, -1);
  autocorrelate(values, sums);
  CHECK((sums == std::vector<double>{14, 8, 3, 0, 0}));
}

}  // namespace
}  // namespace exovet
