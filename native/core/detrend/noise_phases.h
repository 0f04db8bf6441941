// The noise of each point, and the upward outliers and flares that are left out.
#pragma once

#include "core/detrend/job.h"

namespace exovet {

// A second difference, scaled so that its sigma is that of one point. Slow trends cancel in it.
EXOVET_SHARED float jitterAt(const float* values, int point) {
  return fabsf(2 * values[point] - values[point - 1] - values[point + 1]) * 0.40824829f;
}

// Sets each segment's white sigma, and each block's own mean jitter.
template <typename Team>
EXOVET_SHARED void measureWhiteNoise(const Team& team, const DetrendJob& job, const float* values) {
  team.each(job.segmentCount, [&](int index) {
    const Segment& segment = job.segments[index];
    job.states[index].whiteSigma =
        sampledSigma(greater(segment.points - 2, 0), [&](int at) { return jitterAt(values, segment.firstPoint + 1 + at); });
  });
  team.eachIn(job.segmentCount, [&](int index) { return job.states[index].blocks; }, [&](int index, int block) {
    const Segment& segment = job.segments[index];
    const SegmentState& state = job.states[index];
    const int from = segment.firstPoint + greater(1, block * state.pointsPerBlock);
    const int to = segment.firstPoint + lesser(segment.points - 1, (block + 1) * state.pointsPerBlock);
    const float cap = 4 * state.whiteSigma;
    const float* fitWeight = job.fitWeight;
    float deviation = 0, count = 0;
#pragma omp simd reduction(+ : deviation, count)
    for (int point = from; point < to; ++point) {
      deviation += fitWeight[point] * lesser(jitterAt(values, point), cap);
      count += fitWeight[point];
    }
    job.blocks[state.firstBlock + block] = {deviation, count};
  });
  team.each(1, [&](int) {
    // A segment too short to measure leans on the whole curve.
    constexpr float kBorrowedPoints = 8;
    float allDeviation = 0, allCount = 0;
    for (int pass = 0; pass < 2; ++pass) {
      const float typical = allCount > 0 ? allDeviation / allCount : 0;
      for (int index = 0; index < job.segmentCount; ++index) {
        SegmentState& state = job.states[index];
        float deviation = 0, count = 0;
        for (int block = state.firstBlock; block < state.firstBlock + state.blocks; ++block) {
          deviation += job.blocks[block].deviation;
          count += job.blocks[block].count;
        }
        allDeviation += deviation;
        allCount += count;
        const float mean = (deviation + kBorrowedPoints * typical) / (count + kBorrowedPoints);
        if (pass == 1 && mean > 0) state.whiteSigma = greater<float>(kSigmaPerMeanDeviation * mean, kLeastSigma);
      }
    }
  });
}

// Leaves out points far above the trend and, where such points run on as a flare's do, their decay too.
EXOVET_SHARED void clearFlares(const float* flux, float* weight, int count, float sigma, double cadenceDays) {
  constexpr int kStride = 16;
  const int lookAhead = clamped(static_cast<int>(0.01 / cadenceDays), 2, 40);
  const int longest = static_cast<int>(lesser(0.5 / cadenceDays, 1e6));
  for (int point = 0; point < count; ++point) {
    for (; point + kStride < count; point += kStride) {
      int high = 0;
#pragma omp simd reduction(+ : high)
      for (int step = 0; step < kStride; ++step) high += flux[point + step] > 3 * sigma;
      if (high > 0) break;
    }
    for (const int stop = lesser(point + kStride, count - 1); point < stop && !(flux[point] > 3 * sigma);) ++point;
    if (flux[point] > 4 * sigma) weight[point] = 0;
    if (point + 2 >= count || !(flux[point] > 3 * sigma && flux[point + 1] > 2.5f * sigma && flux[point + 2] > sigma)) {
      continue;
    }
    int end = point + 1;
    for (; end < count && end - point < longest; ++end) {
      float ahead = 0;
      for (int step = end; step < lesser(end + lookAhead, count); ++step) ahead += flux[step];
      if (ahead < sigma * sqrtf(static_cast<float>(lookAhead))) break;
    }
    for (int cleared = greater(point - 1, 0); cleared < end; ++cleared) weight[cleared] = 0;
    point = end - 1;
  }
}

template <typename Team>
EXOVET_SHARED void weighPoints(const Team& team, const DetrendJob& job) {
  measureWhiteNoise(team, job, job.flatFlux);
  team.eachIn(job.segmentCount, [&](int index) { return job.states[index].blocks; }, [&](int index, int block) {
    const Segment& segment = job.segments[index];
    const SegmentState& state = job.states[index];
    const NoiseBlock noise = job.blocks[state.firstBlock + block];
    const float own = noise.count > 16 ? kSigmaPerMeanDeviation * noise.deviation / noise.count : 0;
    // A block's own scatter is a rough figure, so it counts only where it is clearly the worse.
    const float weight = 1 / squared(own > 1.5f * state.whiteSigma ? own : state.whiteSigma);
    const int to = segment.firstPoint + lesser(segment.points, (block + 1) * state.pointsPerBlock);
    float* out = job.weight;
    for (int point = segment.firstPoint + block * state.pointsPerBlock; point < to; ++point) out[point] = weight;
  });
  team.each(job.segmentCount, [&](int index) {
    const Segment& segment = job.segments[index];
    const SegmentState& state = job.states[index];
    const float white = squared(state.whiteSigma);
    const float red = greater(0.0f, squared(state.clipSigma) - white / segment.pointsPerBin);
    clearFlares(job.flatFlux + segment.firstPoint, job.weight + segment.firstPoint, segment.points, sqrtf(white + red),
                segment.cadenceDays);
  });
}

}  // namespace exovet
