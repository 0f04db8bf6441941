#include "core/detrend/segments.h"

#include <algorithm>

namespace exovet {
namespace {

// The flux may jump across a longer gap, as when the spacecraft turns to send its data.
constexpr double kGapDays = 0.4;

EXOVET_VECTORISED int findGap(const double* time, int from, int to) {
  constexpr int kStride = 64;
  int point = from + 1;
  for (; point + kStride <= to; point += kStride) {
    int gaps = 0;
#pragma omp simd reduction(+ : gaps)
    for (int step = 0; step < kStride; ++step) gaps += time[point + step] - time[point + step - 1] > kGapDays;
    if (gaps > 0) break;
  }
  while (point < to && time[point] - time[point - 1] <= kGapDays) ++point;
  return point;
}

double typicalStep(const double* time, int count) {
  const auto stepAt = [&](int index) { return static_cast<float>(time[index + 1] - time[index]); };
  return count > 1 ? sampledSigma(std::min(count - 1, 15), stepAt) / kSigmaPerMedianDeviation : kGapDays;
}

}  // namespace

std::vector<Segment> planSegments(const RawCurve& curve, double binDays) {
  requireCurve({curve.time, curve.flux, curve.fitWeight});
  const double* time = curve.time.data();
  const int count = static_cast<int>(curve.time.size());
  std::vector<Segment> segments;
  const double* nextBreak = curve.breaks.begin();
  for (int from = 0, firstBin = 0; from < count;) {
    while (nextBreak != curve.breaks.end() && !(*nextBreak > time[from])) ++nextBreak;
    const int fileEnd = nextBreak == curve.breaks.end() ? count : firstAtOrAfter(time, from, count, *nextBreak);
    const int points = findGap(time, from, fileEnd) - from;
    const double cadence = typicalStep(time + from, points);
    const int pointsPerBin = static_cast<int>(std::clamp(binDays / cadence + 0.25, 1.0, std::max(1.0, points / 8.0)));
    const int bins = (points + pointsPerBin - 1) / pointsPerBin;
    segments.push_back(
        {from, points, firstBin, bins, pointsPerBin, time[from], time[from + points - 1] - time[from], cadence});
    from += points;
    firstBin += bins;
  }
  return segments;
}

}  // namespace exovet
