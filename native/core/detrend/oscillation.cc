#include "core/detrend/oscillation.h"

#include <algorithm>

#include "core/banded.h"
#include "core/detrend/spectrum.h"
#include "core/trig.h"

namespace exovet {
namespace {

constexpr double kBinDays = 10.0 / 1440;
constexpr double kUsualKnotDays = 3;
constexpr int kMostSinusoids = 10;
constexpr int kMostTerms = 2 * kMostSinusoids + 1;
constexpr int kHighestHarmonic = 8;
// A train of transits spreads its power over many harmonics, so none of them holds this share of it.
constexpr double kLeastShare = 0.3;
// Eclipses are far more lopsided than spots or pulsations, and are left for the search to find.
constexpr double kEclipseSkewness = -1.1;

// Three quadratic B-splines weigh the amplitudes at the knots around a time.
struct Knots {
  int intervals;
  double perDay;

  Knots(const Segment& segment, double spacingDays)
      : intervals(std::max(1, static_cast<int>(std::lround(segment.spanDays / spacingDays)))),
        perDay(intervals / std::max(segment.spanDays, spacingDays / 2)) {}

  EXOVET_SHARED int intervalAt(double days) const { return lesser(static_cast<int>(days * perDay), intervals - 1); }

  EXOVET_SHARED static float share(int knot, float u) {
    return knot == 0 ? 0.5f * squared(1 - u) : knot == 1 ? 0.5f + u * (1 - u) : 0.5f * u * u;
  }
};

struct Model {
  std::vector<double> cyclesPerDay;
  double knotDays = kUsualKnotDays;
  std::vector<std::vector<double>> amplitudes;  // by segment, then knot, then term: offset, cosine, sine, cosine, …
  std::vector<float> residual;                  // by bin
  std::vector<float> sigma;                     // by segment
  double score = 0;

  int terms() const { return 2 * static_cast<int>(cyclesPerDay.size()) + 1; }
};

// The design matrix of one segment, a row for each bin. Only three knots' columns are not zero, and only those are kept.
EXOVET_VECTORISED void fillRows(const Bin* bins, const Segment& segment, const Knots& knots, const double* cyclesPerDay,
                                int sinusoids, int stride, float* rows) {
  const int terms = 2 * sinusoids + 1;
  alignas(64) double frequency[32] = {}, lead[32] = {};
  alignas(64) float gain[32] = {}, wave[32] = {};
  for (int term = 0; term < terms; ++term) {
    frequency[term] = term > 0 ? cyclesPerDay[(term - 1) / 2] : 0;
    lead[term] = term == 0 || term % 2 == 1 ? 0.25 : 0;
    // A bin's mean shrinks a fast sinusoid.
    const double angle = kPi * frequency[term] * segment.cadenceDays, points = segment.pointsPerBin;
    gain[term] = term > 0 && points > 1 ? std::sin(points * angle) / (points * std::sin(angle)) : 1;
  }
  for (int bin = 0; bin < segment.bins; ++bin) {
    const double days = bins[bin].time;
    const float u = days * knots.perDay - knots.intervalAt(days);
    
    for (int block = 0; block < terms; block += 16) {
#pragma omp simd
      for (int term = block; term < block + 16; ++term) wave[term] = gain[term] * sinTurns(frequency[term] * days + lead[term]);
    }
    for (int knot = 0; knot < 3; ++knot) {
      for (int term = 0; term < terms; ++term) rows[bin * stride + knot * terms + term] = Knots::share(knot, u) * wave[term];
    }
  }
}

// Adds the bins [from, to), which share their knots, to the normal equations. `stride` is a multiple of 8.
EXOVET_VECTORISED void accumulate(const float* rows, const Bin* bins, const float* weight, int from, int to, int width,
                                  int stride, double* band, double* moments) {
  for (int row = 0; row < width; ++row) {
    for (int block = row / 8 * 8; block < stride; block += 8) {
      double sums[8] = {};
      for (int bin = from; bin < to; ++bin) {
        const double scale = static_cast<double>(weight[bin]) * rows[bin * stride + row];
#pragma omp simd
        for (int lane = 0; lane < 8; ++lane) sums[lane] += scale * rows[bin * stride + block + lane];
      }
      for (int column = greater(row, block); column < lesser(width, block + 8); ++column) {
        band[row * width + column - row] += sums[column - block];
      }
    }
    for (int bin = from; bin < to; ++bin) moments[row] += static_cast<double>(weight[bin]) * rows[bin * stride + row] * bins[bin].flux;
  }
}

std::vector<double> fitSegment(const Bin* bins, const Segment& segment, const Model& model, int passes, float* residual,
                               float& sigma) {
  const Knots knots(segment, model.knotDays);
  const int terms = model.terms(), width = 3 * terms, stride = (width + 7) / 8 * 8, size = (knots.intervals + 2) * terms;
  std::vector<float> rows(static_cast<size_t>(segment.bins) * stride), weight(segment.bins);
  fillRows(bins, segment, knots, model.cyclesPerDay.data(), terms / 2, stride, rows.data());
  std::vector<double> band, amplitudes;
  for (int pass = 0; pass < passes; ++pass) {
    for (int bin = 0; bin < segment.bins; ++bin) weight[bin] = bins[bin].weight * clipFactor(residual[bin], sigma);
    band.assign(static_cast<size_t>(size) * width, 0);
    amplitudes.assign(size, 0);
    for (int from = 0, to = 0; from < segment.bins; from = to) {
      const int interval = knots.intervalAt(bins[from].time);
      while (to < segment.bins && knots.intervalAt(bins[to].time) == interval) ++to;
      accumulate(rows.data(), bins, weight.data(), from, to, width, stride, &band[interval * terms * width],
                 &amplitudes[interval * terms]);
    }
    // Across a gap or a mask, an amplitude keeps its neighbour's value.
    constexpr double kSteadiness = 0.02;
    for (int row = 0; row < size; ++row) {
      band[row * width] += kSteadiness * ((row >= terms) + (row + terms < size)) + 1e-3;
      band[row * width + terms] -= kSteadiness;
    }
    solveBanded(band.data(), amplitudes.data(), size, width);
    for (int bin = 0; bin < segment.bins; ++bin) {
      const double* own = &amplitudes[knots.intervalAt(bins[bin].time) * terms];
      const float* row = &rows[static_cast<size_t>(bin) * stride];
      double fitted = 0;
#pragma omp simd reduction(+ : fitted)
      for (int column = 0; column < width; ++column) fitted += own[column] * row[column];
      residual[bin] = bins[bin].flux - fitted;
    }
    sigma = sampledSigma(segment.bins, [&](int bin) { return bins[bin].weight > 0 ? std::abs(residual[bin]) : -1; });
  }
  return amplitudes;
}

// Refits the model, clipped at first by the residuals that it holds, and scores it by BIC under Laplace noise.
Model refit(Model model, const std::vector<Bin>& bins, const std::vector<Segment>& segments, int passes = 1) {
  model.amplitudes.clear();
  model.score = 0;
  for (size_t index = 0; index < segments.size(); ++index) {
    const Segment& segment = segments[index];
    float* residual = &model.residual[segment.firstBin];
    const Bin* own = &bins[segment.firstBin];
    model.amplitudes.push_back(fitSegment(own, segment, model, passes, residual, model.sigma[index]));
    double weight = 1e-9, deviation = 0;
    for (int bin = 0; bin < segment.bins; ++bin) {
      weight += own[bin].weight;
      // A flare must not outweigh everything else.
      deviation += own[bin].weight * std::min(std::abs(residual[bin]), 5 * model.sigma[index]);
    }
    // Half of BIC's penalty: what the model misses is red noise, which costs a search far more than white does.
    model.score += 2 * weight * std::log(deviation / weight + kLeastSigma) +
                   0.5 * model.amplitudes.back().size() * std::log(bins.size());
  }
  return model;
}

EXOVET_VECTORISED void addSinusoid(const double* time, int count, double origin, const Knots& knots, int interval,
                                   double cyclesPerDay, const double* amplitudes, int terms, float* model) {
  float cosine[3], sine[3];
  for (int knot = 0; knot < 3; ++knot) cosine[knot] = amplitudes[knot * terms], sine[knot] = amplitudes[knot * terms + 1];
  const double perDay = knots.perDay;
#pragma omp simd
  for (int point = 0; point < count; ++point) {
    const double days = time[point] - origin;
    const float u = days * perDay - interval;
    const float a = Knots::share(0, u), b = Knots::share(1, u), c = Knots::share(2, u);
    model[point] += (a * cosine[0] + b * cosine[1] + c * cosine[2]) * cosTurns(cyclesPerDay * days) +
                    (a * sine[0] + b * sine[1] + c * sine[2]) * sinTurns(cyclesPerDay * days);
  }
}

void evaluate(const Model& model, const double* time, const std::vector<Segment>& segments, float* out) {
  for (size_t index = 0; index < segments.size(); ++index) {
    const Segment& segment = segments[index];
    const Knots knots(segment, model.knotDays);
    const int end = segment.firstPoint + segment.points;
    for (int interval = 0, from = segment.firstPoint; interval < knots.intervals; ++interval) {
      const double edge = segment.startTime + (interval + 1) / knots.perDay;
      const int to = interval + 1 == knots.intervals ? end : firstAtOrAfter(time, from, end, edge);
      for (size_t sinusoid = 0; sinusoid < model.cyclesPerDay.size(); ++sinusoid) {
        addSinusoid(time + from, to - from, segment.startTime, knots, interval, model.cyclesPerDay[sinusoid],
                    &model.amplitudes[index][interval * model.terms() + 1 + 2 * sinusoid], model.terms(), out + from);
      }
      from = to;
    }
  }
}

// The frequency to try next: the strongest peak if it stands out, else the strongest harmonic not yet in the model.
double nextFrequency(const Spectrum& spectrum, const std::vector<double>& taken) {
  const auto isFree = [&](double frequency) {
    return std::none_of(taken.begin(), taken.end(),
                        [&](double other) { return std::abs(frequency - other) < 0.6 / kUsualKnotDays; });
  };
  const double peak = spectrum.strongest(isFree);
  if (peak > 0 && spectrum.shareAt(peak) >= kLeastShare) return peak;
  double best = 0;
  for (int halves = 1; halves <= 2 * kHighestHarmonic && !taken.empty(); ++halves) {
    // Two spots on opposite sides make the second harmonic the strongest.
    const double harmonic = 0.5 * halves * taken[0];
    if (isFree(harmonic) && spectrum.shareAt(harmonic) > spectrum.shareAt(best)) best = harmonic;
  }
  return best;
}

}  // namespace

Oscillation fitOscillation(const RawCurve& curve, Span<float> modelOut) {
  static_assert(kMostTerms <= 32);
  const std::vector<Segment> segments = planSegments(curve, kBinDays);
  require(modelOut.size() == curve.time.size(), "the model must be as long as the curve");
  std::fill(modelOut.begin(), modelOut.end(), 0.0f);
  std::vector<Bin> bins;
  for (const Segment& segment : segments) {
    for (int bin = 0; bin < segment.bins; ++bin) {
      bins.push_back(averageBin(curve.time.data(), curve.flux.data(), curve.fitWeight.data(), segment, bin));
    }
  }

  Model model;
  model.residual.assign(bins.size(), 0);
  model.sigma.assign(segments.size(), 1);
  model = refit(std::move(model), bins, segments, 2);
  while (model.cyclesPerDay.size() < kMostSinusoids) {
    const double frequency = nextFrequency(Spectrum(bins, segments, model.residual, model.sigma), model.cyclesPerDay);
    if (frequency == 0) break;
    Model trial = model;
    trial.cyclesPerDay.push_back(frequency);
    trial = refit(std::move(trial), bins, segments);
    if (!(trial.score < model.score)) break;
    model = std::move(trial);
  }
  if (model.cyclesPerDay.empty()) return {};
  for (const double knotDays : {2 * kUsualKnotDays, kUsualKnotDays * 0.6, 0.0}) {
    Model trial = model;
    if (knotDays > 0) trial.knotDays = knotDays;
    trial = refit(std::move(trial), bins, segments);
    if (trial.score < model.score) model = std::move(trial);
  }

  evaluate(model, curve.time.data(), segments, modelOut.data());
  double squares = 0, cubes = 0;
  for (const double value : modelOut) squares += value * value, cubes += value * value * value;
  const double variance = squares / modelOut.size();
  if (!(cubes / modelOut.size() > kEclipseSkewness * std::pow(variance, 1.5))) {
    std::fill(modelOut.begin(), modelOut.end(), 0.0f);
    return {};
  }
  return {model.cyclesPerDay, std::sqrt(2 * variance), (model.terms() - 1) / model.knotDays};
}

}  // namespace exovet
