#include "core/detrend/oscillation.h"

#include <algorithm>

#include "core/banded.h"
#include "core/detrend/spectrum.h"
#include "core/trig.h"

namespace exovet {
namespace {

constexpr double kBinDays = 10.0 / 1440;
constexpr double kKnotDays = 2.5;
constexpr size_t kMostSinusoids = 20;
constexpr int kMostTerms = 48;
constexpr int kHighestHarmonic = 18;
constexpr int kMostRounds = 8;
// From one knot to the next, an amplitude is taken to change by no more than this share of itself.
constexpr double kAmplitudeDrift = 0.12;

// Three quadratic B-splines weigh the amplitudes at the knots around a time.
struct Knots {
  int intervals;
  double perDay;

  explicit Knots(const Segment& segment)
      : intervals(std::max(1, static_cast<int>(std::lround(segment.spanDays / kKnotDays)))),
        perDay(intervals / std::max(segment.spanDays, kKnotDays / 2)) {}

  EXOVET_SHARED int intervalAt(double days) const { return lesser(static_cast<int>(days * perDay), intervals - 1); }

  EXOVET_SHARED static float share(int knot, float u) {
    return knot == 0 ? 0.5f * squared(1 - u) : knot == 1 ? 0.5f + u * (1 - u) : 0.5f * u * u;
  }
};

struct Model {
  std::vector<double> cyclesPerDay;
  std::vector<double> size;                     // each sinusoid's amplitude
  std::vector<double> drift;                    // and its change from knot to knot
  std::vector<std::vector<double>> amplitudes;  // by segment, then knot, then term: offset, cosine, sine, cosine, …
  std::vector<float> residual;                  // by bin
  std::vector<float> sigma;                     // by segment
  double noise = 0;                             // the white noise of a bin

  int terms() const { return 2 * static_cast<int>(cyclesPerDay.size()) + 1; }

  // The weight that holds a term to its value at the next knot, in bins. A faint harmonic is all but constant,
  // which leaves it little freedom to absorb a transit.
  double steadiness(int term) const { return term == 0 ? 1e-3 : squared(noise / drift[(term - 1) / 2]); }

  void add(double frequency, const Spectrum& spectrum) {
    cyclesPerDay.push_back(frequency);
    size.push_back(spectrum.amplitudeAt(frequency));
    drift.push_back(kAmplitudeDrift * size.back());
  }

  bool hasRoomFor(double frequency) const {
    const auto isNear = [&](double other) { return std::abs(frequency - other) < 0.2; };
    return cyclesPerDay.size() < kMostSinusoids && std::none_of(cyclesPerDay.begin(), cyclesPerDay.end(), isNear);
  }
};

// The design matrix of one segment, a row for each bin. Only three knots' columns are not zero, and only those are kept.
EXOVET_VECTORISED void fillRows(const Bin* bins, const Segment& segment, const Knots& knots, const double* cyclesPerDay,
                                int sinusoids, int stride, float* rows) {
  const int terms = 2 * sinusoids + 1;
  alignas(64) double frequency[kMostTerms] = {}, lead[kMostTerms] = {};
  alignas(64) float gain[kMostTerms] = {}, wave[kMostTerms] = {};
  for (int term = 0; term < terms; ++term) {
    frequency[term] = term > 0 ? cyclesPerDay[(term - 1) / 2] : 0;
    lead[term] = term == 0 || term % 2 == 1 ? 0.25 : 0;
    // A bin's mean shrinks a fast sinusoid.
    const double angle = kPi * frequency[term] * segment.cadenceDays, points = segment.pointsPerBin;
    gain[term] = term > 0 && points > 1 && std::sin(angle) > 1e-6 ? std::sin(points * angle) / (points * std::sin(angle)) : 1;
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
  const Knots knots(segment);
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
    for (int row = 0; row < size; ++row) {
      const double steadiness = model.steadiness(row % terms);
      // Modesty keeps an amplitude near its expected size where a mask hides the phases that would fix it.
      const double modesty = row % terms == 0 ? 1e-6 : 0.1 * squared(model.noise / model.size[(row % terms - 1) / 2]);
      band[row * width] += steadiness * ((row >= terms) + (row + terms < size)) + modesty;
      band[row * width + terms] -= steadiness;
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

// The first pass is clipped by the residuals that the model holds.
void refit(Model& model, const std::vector<Bin>& bins, const std::vector<Segment>& segments, int passes) {
  model.amplitudes.clear();
  for (size_t index = 0; index < segments.size(); ++index) {
    const Segment& segment = segments[index];
    model.amplitudes.push_back(
        fitSegment(&bins[segment.firstBin], segment, model, passes, &model.residual[segment.firstBin], model.sigma[index]));
  }
}

// The share of a sinusoid's knots that its steadiness leaves free.
double freedomOf(const Model& model, size_t sinusoid, const Segment& segment) {
  const double binsPerKnot = kKnotDays / (segment.cadenceDays * segment.pointsPerBin);
  return 1 / std::sqrt(1 + 8 * model.steadiness(2 * sinusoid + 1) / binsPerKnot);
}

// Takes each sinusoid's size and drift from the fit. Only what holds its phase from knot to knot counts as size,
// so the transits and flares that a supple fit has picked up do not keep it supple.
void reviseDrifts(Model& model, const std::vector<Segment>& segments) {
  const int terms = model.terms();
  for (size_t sinusoid = 0; sinusoid < model.size.size(); ++sinusoid) {
    double overlap = 0, pairs = 1e-9, steps = 0, freedom = 1e-9;
    for (size_t index = 0; index < segments.size(); ++index) {
      const int knots = Knots(segments[index]).intervals + 2;
      const double* own = &model.amplitudes[index][1 + 2 * sinusoid];
      for (int knot = 1; knot + 2 < knots; ++knot, own += terms) {
        overlap += own[0] * own[2 * terms] + own[1] * own[2 * terms + 1];
        pairs += 1;
        steps += squared(own[2 * terms] - own[terms]) + squared(own[2 * terms + 1] - own[terms + 1]);
        freedom += 2 * freedomOf(model, sinusoid, segments[index]);
      }
    }
    if (pairs < 1) continue;
    model.size[sinusoid] = std::sqrt(std::max(overlap / pairs, squared(0.1 * model.size[sinusoid])));
    model.drift[sinusoid] = std::clamp(0.7 * std::sqrt(steps / freedom), 1e-3 * model.size[sinusoid], kAmplitudeDrift * model.size[sinusoid]);
  }
}

// Corrects the first sinusoid and its harmonics by how its fitted phase turns from knot to knot.
void retune(Model& model, const std::vector<Segment>& segments) {
  double weightedTurns = 0, weight = 1e-300;
  for (size_t index = 0; index < segments.size(); ++index) {
    const Knots knots(segments[index]);
    for (int knot = 1; knot < knots.intervals; ++knot) {
      const double* early = &model.amplitudes[index][knot * model.terms() + 1];
      const double* late = early + model.terms();
      const double along = early[0] * late[0] + early[1] * late[1], across = early[1] * late[0] - early[0] * late[1];
      weightedTurns += std::hypot(along, across) * std::atan2(across, along) / (2 * kPi) * knots.perDay;
      weight += std::hypot(along, across);
    }
  }
  const double first = model.cyclesPerDay[0], scale = 1 + std::clamp(weightedTurns / weight / first, -0.1, 0.1);
  for (double& frequency : model.cyclesPerDay) {
    if (std::abs(std::remainder(frequency, first / 2)) < 1e-9) frequency *= scale;
  }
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
    const Knots knots(segment);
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

// Adds the harmonics of the first sinusoid that stand out of the noise or, failing those, another oscillation.
bool extend(Model& model, const Spectrum& spectrum) {
  const size_t before = model.cyclesPerDay.size();
  if (before > 0) {
    // Two spots on opposite sides make the second harmonic the strongest.
    const double first = model.cyclesPerDay[0];
    const bool isSecond = !model.hasRoomFor(first / 2) || !model.hasRoomFor(1.5 * first) || spectrum.isStrong(first / 2);
    const double fundamental = isSecond ? first / 2 : first;
    for (int harmonic = 1; harmonic <= kHighestHarmonic; ++harmonic) {
      const double frequency = harmonic * fundamental;
      if (model.hasRoomFor(frequency) && spectrum.isSignificant(frequency)) model.add(frequency, spectrum);
    }
  }
  if (model.cyclesPerDay.size() > before) return true;
  const double peak = spectrum.strongest([&](double frequency) { return model.hasRoomFor(frequency); });
  if (!spectrum.isStrong(peak) || spectrum.isTransitComb(peak)) return false;
  model.add(peak, spectrum);
  return true;
}

}  // namespace

Oscillation fitOscillation(const RawCurve& curve, Span<float> modelOut) {
  static_assert(2 * kMostSinusoids < kMostTerms && kMostTerms % 16 == 0);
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
  refit(model, bins, segments, 2);
  for (int round = 0; round < kMostRounds; ++round) {
    const Spectrum spectrum(bins, segments, model.residual, model.sigma);
    model.noise = spectrum.whiteSigma();
    if (!extend(model, spectrum)) break;
    refit(model, bins, segments, 1);
    retune(model, segments);
    if (round > 0) reviseDrifts(model, segments);
  }
  if (model.cyclesPerDay.empty()) return {};
  for (int pass = 0; pass < 3; ++pass) {
    if (pass == 1) retune(model, segments);
    if (pass > 0) reviseDrifts(model, segments);
    refit(model, bins, segments, 1);
  }
  evaluate(model, curve.time.data(), segments, modelOut.data());

  Oscillation found{model.cyclesPerDay};
  for (size_t sinusoid = 0; sinusoid < model.size.size(); ++sinusoid) {
    found.amplitude = std::hypot(found.amplitude, model.size[sinusoid]);
    found.parametersPerDay += 2 * freedomOf(model, sinusoid, segments[0]) / kKnotDays;
  }
  return found;
}

}  // namespace exovet
