#include "core/search/search.h"

#include <algorithm>
#include <memory>

#include "core/parallel.h"
#include "core/team.h"

namespace exovet {
namespace {

constexpr int kGroupsPerTask = 32;

EXOVET_VECTORISED void binBand(const SearchJob& shared, const Band& band) {
  const SearchJob job = shared;
  const double binsPerDay = 1 / band.binDays;
  for (int point = 0; point < job.points;) point = binFrom(job, band, binsPerDay, point);
}

EXOVET_VECTORISED PeakKey searchOnCpu(const SearchJob& shared, const Band& sharedBand, int group, GroupScratch& scratch) {
  const SearchJob job = shared;
  const Band band = sharedBand;
  return searchGroup(SerialTeam(), job, band, group, scratch);
}

EXOVET_VECTORISED void bestBoxes(const float* dips, const float* weights, const float* gain, int count, int* powers) {
#pragma omp simd
  for (int bin = 0; bin < count; ++bin) powers[bin] = bestBoxFrom<kUsualWidths>(dips + bin, weights + bin, gain);
}

void addEvents(const Curve& curve, double binDays, const RedNoise& noise, double leastSnr, std::vector<Peak>& events) {
  constexpr int kLead = boxWidth(kUsualWidths - 1);
  Band band{};
  band.binDays = binDays;
  band.firstSample = kLead;
  for (int width = 0; width < kUsualWidths; ++width) band.gain[width] = 1 / squared(noise.at(boxWidth(width) * binDays));
  const int count = static_cast<int>(curve.spanDays() / binDays) + 2 + kLead;
  std::vector<float> dips(count + kLead), weights(count + kLead);
  binBand({curve.time.data(), curve.flux.data(), curve.weight.data(), curve.size(), curve.time.front(), nullptr, 0, 0,
           dips.data(), weights.data()},
          band);
  std::vector<int> powers(count);
  bestBoxes(dips.data(), weights.data(), band.gain, count, powers.data());
  const int least = orderedBits(squared(leastSnr));
  for (int bin = 1; bin + 1 < count; ++bin) {
    if (powers[bin] < least || powers[bin] < powers[bin - 1] || powers[bin] <= powers[bin + 1]) continue;
    const int width = boxWidth(powers[bin] & 7);
    events.push_back({0, curve.time.front() + (bin - kLead + 0.5 * width) * binDays, width * binDays, snrOf(powers[bin])});
  }
}

}  // namespace

SearchJob searchJobFor(const Curve& curve, const SearchPlan& plan) {
  return {curve.time.data(), curve.flux.data(), curve.weight.data(), curve.size(), plan.startTime,
          plan.filledCellsBefore.data(), static_cast<int>(plan.filledCellsBefore.size()) - 1, plan.cellsPerDay,
          nullptr, nullptr};
}

std::vector<Peak> searchPeriods(const Curve& curve, const SearchPlan& plan, int threads) {
  requireCurve(curve);
  plan.requireFeasible();
  std::vector<float> dips(static_cast<size_t>(plan.samples)), weights(dips.size());
  SearchJob job = searchJobFor(curve, plan);
  job.dips = dips.data();
  job.weights = weights.data();
  for (const Band& band : plan.bands) binBand(job, band);

  std::vector<Peak> peaks(static_cast<size_t>(plan.groups));
  parallelFor((peaks.size() + kGroupsPerTask - 1) / kGroupsPerTask, threads, [&](size_t task, int) {
    const std::unique_ptr<GroupScratch> scratch(new GroupScratch);
    const Band* band = plan.bands.data();
    for (int group = task * kGroupsPerTask; group < std::min<int>(peaks.size(), (task + 1) * kGroupsPerTask); ++group) {
      while (group >= band->firstGroup + band->groups) ++band;
      const int index = group - band->firstGroup;
      peaks[group] = describePeak(*band, index, plan.startTime, searchOnCpu(job, *band, index, *scratch));
    }
  });
  return peaks;
}

std::vector<Peak> searchEvents(const Curve& curve, const RedNoise& noise, double leastSnr, size_t most) {
  requireCurve(curve);
  require(curve.spanDays() < 1e5 && leastSnr > 0, "events are sought over under 100,000 days, above some SNR");
  std::vector<Peak> all, chosen;
  for (const double minutes : {10.0, 40.0, 120.0}) addEvents(curve, minutes / 1440, noise, leastSnr, all);
  std::sort(all.begin(), all.end(), [](const Peak& a, const Peak& b) { return a.snr > b.snr; });
  for (const Peak& event : all) {
    const auto overlaps = [&](const Peak& other) { return std::abs(other.epoch - event.epoch) < other.durationDays + event.durationDays; };
    if (chosen.size() == most) break;
    if (std::none_of(chosen.begin(), chosen.end(), overlaps)) chosen.push_back(event);
  }
  return chosen;
}

}  // namespace exovet
