#include "core/detrend/detrend.h"

#include <algorithm>
#include <memory>

#include "core/detrend/spline_phases.h"
#include "core/team.h"

namespace exovet {
namespace {

constexpr double kBinDays = 20.0 / 1440;
constexpr double kNoiseBlockDays = 0.25;

EXOVET_VECTORISED void detrendOnCpu(const DetrendJob& shared) {
  // A local copy cannot be changed by the stores of a loop, which lets the loops vectorise.
  const DetrendJob job = shared;
  runDetrend(SerialTeam(), job);
}

EXOVET_VECTORISED int compareErrors(const float* errors, int count, float usual, float* trust) {
  int distrusted = 0;
#pragma omp simd reduction(+ : distrusted)
  for (int point = 0; point < count; ++point) {
    trust[point] = errors[point] > 1.5f * usual ? squared(usual / errors[point]) : 1;
    distrusted += trust[point] < 1;
  }
  return distrusted;
}

}  // namespace

DetrendPlan::DetrendPlan(const RawCurve& curve, const SpacingRange& spacing) : spacing_(spacing) {
  require(spacing.finestDays >= 1e-3 && spacing.coarsestDays >= spacing.finestDays && spacing.coarsestDays <= 1e4,
          "the knot spacing must be from 0.001 to 10,000 days");
  segments = planSegments(curve, std::min(kBinDays, spacing.finestDays / 4));
  for (const Segment& segment : segments) {
    SegmentState state{};
    state.firstKnot = knots_;
    state.firstBlock = blocks_;
    state.pointsPerBlock = static_cast<int>(std::clamp(kNoiseBlockDays / segment.cadenceDays, 64.0, 4096.0));
    state.blocks = (segment.points + state.pointsPerBlock - 1) / state.pointsPerBlock;
    knots_ += intervalsIn(segment, spacing.finestDays) + 3;
    blocks_ += state.blocks;
    states.push_back(state);
  }
}

void DetrendPlan::giveScratch(DetrendJob& job, Arena& arena) const {
  const int bins = totalBins(segments);
  job.segmentCount = static_cast<int>(segments.size());
  job.spacing = spacing_;
  job.binTime = arena.take<double>(bins);
  for (float** array : {&job.binFlux, &job.binWeight, &job.clippedWeight, &job.residual, &job.bestResidual}) {
    *array = arena.take<float>(bins);
  }
  job.intervals = arena.take<Interval>(knots_);
  job.band = arena.take<double>(4 * static_cast<size_t>(knots_));
  job.coefficients = arena.take<double>(knots_);
  job.blocks = arena.take<NoiseBlock>(blocks_);
}

void requireOutputs(const RawCurve& curve, const Detrended& out) {
  const size_t size = curve.time.size();
  require(out.trend.size() == size && out.flux.size() == size && out.weight.size() == size,
          "the outputs must be as long as the curve");
}

SplineSummary detrend(const RawCurve& curve, const SpacingRange& spacing, const Detrended& out) {
  DetrendPlan plan(curve, spacing);
  requireOutputs(curve, out);
  DetrendJob job{};
  Arena needed;
  plan.giveScratch(job, needed);
  const std::unique_ptr<char[]> block(new char[needed.used()]);
  Arena arena(block.get());
  SpacingChoice choice{};
  plan.giveScratch(job, arena);
  job.time = curve.time.data();
  job.flux = curve.flux.data();
  job.fitWeight = curve.fitWeight.data();
  job.segments = plan.segments.data();
  job.states = plan.states.data();
  job.choice = &choice;
  job.trend = out.trend.data();
  job.flatFlux = out.flux.data();
  job.weight = out.weight.data();
  detrendOnCpu(job);
  return choice.best;
}

int weighByErrors(Span<const double> time, Span<const float> errors, Span<const double> breaks, Span<float> trustOut) {
  std::fill(trustOut.begin(), trustOut.end(), 1.0f);
  if (errors.empty()) return 0;
  int distrusted = 0;
  requireCurve({time, errors, trustOut});
  const int count = static_cast<int>(time.size());
  for (size_t file = 0, from = 0; file <= breaks.size(); ++file) {
    const size_t to = file < breaks.size() ? firstAtOrAfter(time.data(), from, count, breaks[file]) : count;
    const float* own = errors.data() + from;
    const float sigma = sampledSigma(to - from, [&](int point) { return own[point] > 0 ? own[point] : -1; });
    const float usual = sigma > kLeastSigma ? sigma / kSigmaPerMedianDeviation : INFINITY;
    distrusted += compareErrors(own, to - from, usual, trustOut.data() + from);
    from = to;
  }
  return distrusted;
}

}  // namespace exovet
