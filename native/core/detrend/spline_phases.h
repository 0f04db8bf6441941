// An iteratively clipped cubic B-spline on binned points, with its knot spacing chosen by BIC.
#pragma once

#include "core/banded.h"
#include "core/detrend/job.h"
#include "core/detrend/noise_phases.h"

namespace exovet {

// Knots closer than this start to absorb transits, so they must earn their place.
constexpr double kTransitSafeSpacingDays = 0.5;
constexpr double kCloseKnotPenalty = 0.1;
constexpr double kRednessWorthCloserKnots = 1.08;

EXOVET_SHARED int intervalsIn(const Segment& segment, double spacingDays) {
  return static_cast<int>(clamped(ceil(segment.spanDays / spacingDays), 1.0, greater(1.0, segment.bins / 2.5)));
}

// The cubic in u, from 0 to 1 across an interval, that four neighbouring coefficients make.
struct Cubic {
  double c0, c1, c2, c3;

  EXOVET_SHARED explicit Cubic(const double* c)
      : c0((c[0] + 4 * c[1] + c[2]) * (1.0 / 6)),
        c1((c[2] - c[0]) * 0.5),
        c2((c[0] + c[2]) * 0.5 - c[1]),
        c3((c[3] - c[0]) * (1.0 / 6) + (c[1] - c[2]) * 0.5) {}

  EXOVET_SHARED double at(double u) const { return c0 + u * (c1 + u * (c2 + u * c3)); }
};

// The entries of `time`, within [from, to), that lie in one knot interval. The end intervals take any overhang.
EXOVET_SHARED int intervalStart(const double* time, int from, int to, double origin, const SegmentState& state,
                                int interval) {
  if (interval == 0) return from;
  return interval == state.intervals ? to : firstAtOrAfter(time, from, to, origin + interval * state.stepDays);
}

template <typename Team, typename Body>
EXOVET_SHARED void eachInterval(const Team& team, const DetrendJob& job, Body body) {
  team.eachIn(job.segmentCount, [&](int index) { return job.states[index].intervals; }, body);
}

template <typename Team, typename Body>
EXOVET_SHARED void eachBin(const Team& team, const DetrendJob& job, Body body) {
  team.eachIn(job.segmentCount, [&](int index) { return job.segments[index].bins; },
              [&](int index, int bin) { body(index, job.segments[index].firstBin + bin); });
}

template <typename Team>
EXOVET_SHARED void prepareBins(const Team& team, const DetrendJob& job) {
  measureWhiteNoise(team, job, job.flux);
  eachBin(team, job, [&](int index, int at) {
    const Segment& segment = job.segments[index];
    const Bin bin = averageBin(job.time, job.flux, job.fitWeight, segment, at - segment.firstBin);
    job.binTime[at] = bin.time;
    job.binFlux[at] = bin.flux;
    job.binWeight[at] = bin.weight;
    job.residual[at] = 0;
  });
  team.each(job.segmentCount, [&](int index) {
    const Segment& segment = job.segments[index];
    SegmentState& state = job.states[index];
    const float* flux = job.binFlux + segment.firstBin;
    const float* weight = job.binWeight + segment.firstBin;
    const float swing = sampledSigma(segment.bins, [&](int bin) {
      const int other = (bin + segment.bins / 2 + bin / 3) % segment.bins;
      return weight[bin] * weight[other] > 0 ? fabsf(flux[bin] - flux[other]) : -1;
    });
    // The spline may bend about as much as the star varies: stiff across a quiet star's gaps, free on an active one.
    state.stiffness = clamped<double>(2 * squared(state.whiteSigma / swing) / segment.pointsPerBin, 1e-7, 1);
    state.clipSigma = 1;
  });
}

template <typename Team>
EXOVET_SHARED void placeKnots(const Team& team, const DetrendJob& job, double spacingDays) {
  team.each(job.segmentCount, [&](int index) {
    const Segment& segment = job.segments[index];
    SegmentState& state = job.states[index];
    state.intervals = intervalsIn(segment, spacingDays);
    // A segment shorter than the spacing fills part of one interval, and so gets little more than a line.
    state.stepDays = segment.spanDays < spacingDays ? spacingDays : segment.spanDays / state.intervals;
  });
  eachInterval(team, job, [&](int index, int interval) {
    const Segment& segment = job.segments[index];
    const SegmentState& state = job.states[index];
    const int end = segment.firstBin + segment.bins;
    Interval* own = job.intervals + state.firstKnot + interval;
    own->from = intervalStart(job.binTime, segment.firstBin, end, 0, state, interval);
    if (interval > 0) own[-1].to = own->from;
    if (interval == state.intervals - 1) own->to = end;
  });
}

EXOVET_SHARED void accumulateInterval(const DetrendJob& job, const SegmentState& state, int interval) {
  constexpr double kBasis[4][4] = {
      {1.0 / 6, 4.0 / 6, 1.0 / 6, 0}, {-0.5, 0, 0.5, 0}, {0.5, -1, 0.5, 0}, {-1.0 / 6, 0.5, -0.5, 1.0 / 6}};
  Interval& own = job.intervals[state.firstKnot + interval];
  const double perDay = 1 / state.stepDays;
  // Power sums are fewer than the products of basis functions, and give them all.
  double w0 = 0, w1 = 0, w2 = 0, w3 = 0, w4 = 0, w5 = 0, w6 = 0, y0 = 0, y1 = 0, y2 = 0, y3 = 0;
  const double* time = job.binTime;
  const float *weight = job.clippedWeight, *flux = job.binFlux;
  const int from = own.from, to = own.to;
#pragma omp simd reduction(+ : w0, w1, w2, w3, w4, w5, w6, y0, y1, y2, y3) simdlen(8)
  for (int bin = from; bin < to; ++bin) {
    const double u = time[bin] * perDay - interval, u2 = u * u, u3 = u2 * u;
    const double w = weight[bin], wu3 = w * u3, wy = w * flux[bin];
    w0 += w, w1 += w * u, w2 += w * u2, w3 += wu3, w4 += wu3 * u, w5 += wu3 * u2, w6 += wu3 * u3;
    y0 += wy, y1 += wy * u, y2 += wy * u2, y3 += wy * u3;
  }
  const double powers[7] = {w0, w1, w2, w3, w4, w5, w6};
  double half[4][4];
  for (int a = 0; a < 4; ++a) {
    for (int j = 0; j < 4; ++j) {
      half[a][j] = powers[a] * kBasis[0][j] + powers[a + 1] * kBasis[1][j] + powers[a + 2] * kBasis[2][j] +
                   powers[a + 3] * kBasis[3][j];
    }
  }
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 4; ++j) {
      own.gram[i][j] =
          kBasis[0][i] * half[0][j] + kBasis[1][i] * half[1][j] + kBasis[2][i] * half[2][j] + kBasis[3][i] * half[3][j];
    }
    own.moment[i] = y0 * kBasis[0][i] + y1 * kBasis[1][i] + y2 * kBasis[2][i] + y3 * kBasis[3][i];
  }
}

// One row of the banded normal equations: the intervals that the coefficient touches, and the penalties.
EXOVET_SHARED void assembleRow(const DetrendJob& job, const SegmentState& state, int row) {
  const int size = state.intervals + 3;
  double entries[4] = {0, 0, 0, 0}, moment = 0;
  for (int place = 0; place < 4; ++place) {
    if (row - place < 0 || row - place >= state.intervals) continue;
    const Interval& interval = job.intervals[state.firstKnot + row - place];
    for (int column = place; column < 4; ++column) entries[column - place] += interval.gram[place][column];
    moment += interval.moment[place];
  }
  const double starts = row + 2 < size, middles = row >= 1 && row + 1 < size, ends = row >= 2;
  entries[0] += state.stiffness * (starts + 4 * middles + ends);
  entries[1] -= state.stiffness * 2 * (starts + middles);
  entries[2] += state.stiffness * starts;
  // Faint pulls toward no slope and no offset settle a segment that has next to no points.
  const double slope = 1e-3 * state.stiffness;
  entries[0] += slope * ((row > 0) + (row + 1 < size)) + 1e-9;
  entries[1] -= slope;
  for (int column = 0; column < 4; ++column) job.band[4 * (state.firstKnot + row) + column] = entries[column];
  job.coefficients[state.firstKnot + row] = moment;
}

// One fit, clipped by the last one's residuals. It leaves its own residuals and their sigma.
template <typename Team>
EXOVET_SHARED void fitSpline(const Team& team, const DetrendJob& job) {
  eachBin(team, job, [&](int index, int bin) {
    job.clippedWeight[bin] = job.binWeight[bin] * clipFactor(job.residual[bin], job.states[index].clipSigma);
  });
  eachInterval(team, job, [&](int index, int interval) { accumulateInterval(job, job.states[index], interval); });
  team.eachIn(job.segmentCount, [&](int index) { return job.states[index].intervals + 3; },
              [&](int index, int row) { assembleRow(job, job.states[index], row); });
  team.each(job.segmentCount, [&](int index) {
    const SegmentState& state = job.states[index];
    solveBanded(job.band + 4 * state.firstKnot, job.coefficients + state.firstKnot, state.intervals + 3, 4);
  });
  eachInterval(team, job, [&](int index, int interval) {
    const SegmentState& state = job.states[index];
    const Cubic cubic(job.coefficients + state.firstKnot + interval);
    const double perDay = 1 / state.stepDays;
    const int from = job.intervals[state.firstKnot + interval].from, to = job.intervals[state.firstKnot + interval].to;
    const double* time = job.binTime;
    const float* flux = job.binFlux;
    float* residual = job.residual;
#pragma omp simd simdlen(8)
    for (int bin = from; bin < to; ++bin) residual[bin] = flux[bin] - cubic.at(time[bin] * perDay - interval);
  });
  team.each(job.segmentCount, [&](int index) {
    const Segment& segment = job.segments[index];
    SegmentState& state = job.states[index];
    const float *residual = job.residual + segment.firstBin, *weight = job.binWeight + segment.firstBin;
    const float sigma = sampledSigma(segment.bins, [&](int bin) { return weight[bin] > 0 ? fabsf(residual[bin]) : -1; });
    state.clipSigma = greater(sigma, state.whiteSigma / sqrtf(static_cast<float>(segment.pointsPerBin)));
  });
}

// BIC under Laplace noise: the clipped points still count, so a stiff spline gains nothing by clipping what it misses.
template <typename Team>
EXOVET_SHARED void scoreSpacing(const Team& team, const DetrendJob& job, double spacingDays, bool isFirst) {
  team.each(job.segmentCount, [&](int index) {
    const Segment& segment = job.segments[index];
    SegmentState& state = job.states[index];
    const float *residual = job.residual + segment.firstBin, *weight = job.binWeight + segment.firstBin;
    const float bound = 3 * state.clipSigma;
    float total = 0, deviation = 0, kept = 0, squares = 0;
#pragma omp simd reduction(+ : total, deviation, kept, squares)
    for (int bin = 0; bin < segment.bins; ++bin) {
      const float size = fabsf(residual[bin]), keptWeight = size < bound ? weight[bin] : 0;
      total += weight[bin];
      deviation += weight[bin] * size;
      kept += keptWeight;
      squares += keptWeight * size * size;
    }
    const double closeness = greater(1.0, kTransitSafeSpacingDays / spacingDays);
    state.score = 2 * total * (log(deviation / greater(total, 1e-9f) + kLeastSigma) + kCloseKnotPenalty * log(closeness));
    state.keptWeight = kept;
    state.keptChiSquare = squares * segment.pointsPerBin / squared(state.whiteSigma);
  });
  team.each(1, [&](int) {
    double score = 0, coefficients = 0, kept = 1e-9, chiSquare = 0;
    for (int index = 0; index < job.segmentCount; ++index) {
      const SegmentState& state = job.states[index];
      score += state.score;
      coefficients += state.intervals + 3;
      kept += state.keptWeight;
      chiSquare += state.keptChiSquare;
    }
    const Segment& last = job.segments[job.segmentCount - 1];
    score += coefficients * log(static_cast<double>(last.firstBin + last.bins));
    SpacingChoice& choice = *job.choice;
    choice.redness = sqrt(chiSquare / kept);
    choice.isBest = isFirst || score < choice.bestScore;
    if (!choice.isBest) return;
    choice.bestScore = score;
    choice.best = {spacingDays, choice.redness};
    for (int index = 0; index < job.segmentCount; ++index) job.states[index].bestClipSigma = job.states[index].clipSigma;
  });
  if (job.choice->isBest) eachBin(team, job, [&](int, int bin) { job.bestResidual[bin] = job.residual[bin]; });
}

template <typename Team>
EXOVET_SHARED void divideByTrend(const Team& team, const DetrendJob& job) {
  eachInterval(team, job, [&](int index, int interval) {
    const Segment& segment = job.segments[index];
    const SegmentState& state = job.states[index];
    const Cubic cubic(job.coefficients + state.firstKnot + interval);
    const double perDay = 1 / state.stepDays, origin = segment.startTime;
    const int end = segment.firstPoint + segment.points;
    const int from = intervalStart(job.time, segment.firstPoint, end, origin, state, interval);
    const int to = intervalStart(job.time, from, end, origin, state, interval + 1);
    const double* time = job.time;
    const float* flux = job.flux;
    float *trend = job.trend, *flat = job.flatFlux;
#pragma omp simd simdlen(8)
    for (int point = from; point < to; ++point) {
      // A trend near zero would blow the quotient up.
      const float offset = greater(static_cast<float>(cubic.at((time[point] - origin) * perDay - interval)), -0.99f);
      trend[point] = 1 + offset;
      flat[point] = (flux[point] - 1 - offset) / (1 + offset);
    }
  });
}

// Goes from stiff to supple, each fit clipped by the one before, so that a transit which a stiff spline shows up
// stays out of the supple ones that could absorb it.
template <typename Team>
EXOVET_SHARED void runDetrend(const Team& team, const DetrendJob& job) {
  prepareBins(team, job);
  double spacing = job.spacing.coarsestDays;
  for (bool isFirst = true;; isFirst = false) {
    placeKnots(team, job, spacing);
    for (int fits = isFirst || spacing < kTransitSafeSpacingDays ? 2 : 1; fits > 0; --fits) fitSpline(team, job);
    scoreSpacing(team, job, spacing, isFirst);
    const bool isWhite = job.choice->redness < kRednessWorthCloserKnots;
    // Once the residuals are white, closer knots have nothing left to gain.
    if (spacing <= job.spacing.finestDays) break;
    if (isWhite && (!job.choice->isBest || spacing <= 1.01 * kTransitSafeSpacingDays)) break;
    spacing = greater(job.spacing.finestDays, spacing * (spacing > 2.01 ? 0.5 : 0.70710678118654757));
  }
  eachBin(team, job, [&](int, int bin) { job.residual[bin] = job.bestResidual[bin]; });
  team.each(job.segmentCount, [&](int index) { job.states[index].clipSigma = job.states[index].bestClipSigma; });
  placeKnots(team, job, job.choice->best.spacingDays);
  for (int fits = 0; fits < 2; ++fits) fitSpline(team, job);
  divideByTrend(team, job);
  weighPoints(team, job);
}

}  // namespace exovet
