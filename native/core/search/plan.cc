#include "core/search/plan.h"

#include <algorithm>

namespace exovet {
namespace {

constexpr double kBinsPerDuration = 7, kWideBinsPerDuration = 12;
// From one trial period to the next, the last transit moves this far against the first.
constexpr double kDriftBins = 2;
constexpr double kLongestDurationDays = 1;
constexpr double kLargestDutyCycle = 0.3;
constexpr double kMostSamples = 1 << 27, kMostGroups = 1 << 24;

// A bin is no use below this, whatever the star.
double shortestBinDays(Span<const double> time) {
  double cadence = 30.0 / 1440;
  for (size_t probe = 0; probe < 16 && time.size() > 1; ++probe) {
    const size_t point = probe * (time.size() - 1) / 16;
    cadence = std::min(cadence, time[point + 1] - time[point]);
  }
  return std::max(cadence / 3, 2.0 / 1440);
}

}  // namespace

SearchPlan::SearchPlan(Span<const double> time, const SearchRange& range, const RedNoise& noise) {
  require(!time.empty() && time.back() > time.front() && time.back() - time.front() < 1e6, "a search needs a span of time");
  require(range.shortestDays >= 0.01 && range.longestDays >= range.shortestDays && range.longestDays <= 1e6 &&
              range.durationAtOneDay > 0,
          "a search needs periods from 0.01 days up, and a duration");
  startTime = time.front();
  const double span = time.back() - startTime, finest = shortestBinDays(time);
  const double octaves = std::log2(range.longestDays / range.shortestDays);
  const int count = std::max(1, static_cast<int>(std::ceil(octaves)));
  for (int index = 0; index < count; ++index) {
    const double shortest = range.shortestDays * std::exp2(index * octaves / count);
    const double duration = std::min(range.durationAtOneDay * std::cbrt(shortest), kLongestDurationDays);
    Band band{};
    band.widths = range.isWide ? kAllWidths : kUsualWidths;
    band.binDays = std::min(std::max(finest, duration / (range.isWide ? kWideBinsPerDuration : kBinsPerDuration)),
                            kLargestDutyCycle * shortest / boxWidth(band.widths - 1));
    const double bins = std::floor(span / band.binDays) + 2, rows = span / shortest;
    band.shortestBins = shortest / band.binDays;
    band.logStep = kDriftBins / std::max(bins, band.shortestBins);
    // Sharing partial folds pays best at about the square root of the rows.
    band.trials = rows > 400 ? 32 : rows > 60 ? 16 : 8;
    band.chunks = (2 * band.trials + 2) / 3;
    band.tile = band.trials == kMostTrials ? kShortTile : kLongestTile;
    for (int width = 0; width < band.widths; ++width) band.gain[width] = 1 / squared(noise.at(boxWidth(width) * band.binDays));
    const double ownGroups = std::max(1.0, std::ceil(std::log(2.0) * octaves / count / (band.logStep * band.trials)));
    band.bins = static_cast<int>(std::min(bins, kMostSamples));
    band.groups = static_cast<int>(std::min(ownGroups, kMostGroups));
    band.firstSample = static_cast<int>(std::min(samples, kMostSamples)) + kSeriesPadding;
    band.firstGroup = static_cast<int>(std::min(groups, kMostGroups));
    samples += bins + 2 * kSeriesPadding;
    groups += ownGroups;
    trials += ownGroups * band.trials;
    bands.push_back(band);
  }

  const int cells = static_cast<int>(std::clamp(span / 4, 1.0, 1024.0)), points = static_cast<int>(time.size());
  cellsPerDay = cells / span;
  filledCellsBefore.assign(cells + 1, 0);
  for (int cell = 0, from = 0; cell < cells; ++cell) {
    const int to = cell + 1 == cells ? points : firstAtOrAfter(time.data(), from, points, startTime + (cell + 1) / cellsPerDay);
    filledCellsBefore[cell + 1] = filledCellsBefore[cell] + (to > from);
    from = to;
  }
}

void SearchPlan::requireFeasible() const {
  require(samples < kMostSamples && groups < kMostGroups && 3 * bands.back().shortestBins < 1 << kPhaseBits,
          "the search's grid is too large");
}

}  // namespace exovet
