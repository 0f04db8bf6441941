#include "core/detrend/spectrum.h"

#include <algorithm>
#include <numeric>

#include "core/trig.h"

namespace exovet {
namespace {

constexpr double kStretchDays = 7;
constexpr double kStep = 1 / (4 * kStretchDays);
constexpr double kLowest = 0.3, kHighest = 72;
constexpr double kStrongShare = 0.25, kSmoothShare = 0.8;
// More stretches than this, spread over the curve, add time and no knowledge.
constexpr size_t kMostStretches = 12;

struct Stretch {
  int segment, from, to;
};

// Turns every point's phasor one frequency step at a time, and adds each sum's power.
EXOVET_VECTORISED void addPower(const double* days, float* real, float* imaginary, float* turnCos, float* turnSin,
                                int count, double scale, double* power, int frequencies) {
#pragma omp simd
  for (int at = 0; at < count; ++at) turnCos[at] = cosTurns(kStep * days[at]), turnSin[at] = sinTurns(kStep * days[at]);
  for (int frequency = 0; frequency < frequencies; ++frequency) {
    float sumReal = 0, sumImaginary = 0;
#pragma omp simd reduction(+ : sumReal, sumImaginary)
    for (int at = 0; at < count; ++at) {
      const float x = real[at], y = imaginary[at];
      sumReal += x;
      sumImaginary += y;
      real[at] = x * turnCos[at] - y * turnSin[at];
      imaginary[at] = x * turnSin[at] + y * turnCos[at];
    }
    power[frequency] += scale * (squared<double>(sumReal) + squared<double>(sumImaginary));
  }
}

std::vector<Stretch> chooseStretches(const std::vector<Segment>& segments) {
  std::vector<Stretch> all, chosen;
  for (size_t index = 0; index < segments.size(); ++index) {
    const Segment& segment = segments[index];
    const long pieces = std::lround(segment.spanDays / kStretchDays + 0.25);
    for (long piece = 0; piece < pieces; ++piece) {
      all.push_back({static_cast<int>(index), static_cast<int>(segment.firstBin + piece * segment.bins / pieces),
                     static_cast<int>(segment.firstBin + (piece + 1) * segment.bins / pieces)});
    }
  }
  const size_t count = std::min(all.size(), kMostStretches);
  for (size_t index = 0; index < count; ++index) chosen.push_back(all[index * all.size() / count]);
  return chosen;
}

}  // namespace

Spectrum::Spectrum(const std::vector<Bin>& bins, const std::vector<Segment>& segments,
                   const std::vector<float>& residual, const std::vector<float>& sigma) {
  const std::vector<Stretch> stretches = chooseStretches(segments);
  double highest = kHighest;
  for (const Stretch& stretch : stretches) {
    const Segment& segment = segments[stretch.segment];
    highest = std::min(highest, 0.5 / (segment.cadenceDays * segment.pointsPerBin));
  }
  samplesPerDay_ = 2 * highest;
  stretches_ = stretches.size();
  power_.assign(static_cast<size_t>(highest / kStep), 0);
  for (const Stretch& stretch : stretches) {
    const int count = stretch.to - stretch.from, padded = (count + 15) / 16 * 16;
    const float bound = 3 * sigma[stretch.segment];
    std::vector<double> days(padded);
    std::vector<float> real(padded), imaginary(padded), turnCos(padded), turnSin(padded);
    double used = 1e-9;
    for (int at = 0; at < count; ++at) {
      const Bin& bin = bins[stretch.from + at];
      days[at] = bin.time - bins[stretch.from].time;
      real[at] = bin.weight > 0 ? std::clamp(residual[stretch.from + at], -bound, bound) : 0;
      used += bin.weight > 0;
      excessPower_ += squared(real[at]);
    }
    addPower(days.data(), real.data(), imaginary.data(), turnCos.data(), turnSin.data(), padded, 2 / used,
             power_.data(), static_cast<int>(power_.size()));
    bins_ += used;
  }
  if (power_.empty() || stretches.empty()) return;
  // Most frequencies hold white noise alone. Its mean power lies a little above their median.
  std::vector<float> levels(power_.begin(), power_.end());
  whitePower_ = medianOf(levels.data(), static_cast<int>(levels.size())) / (1 - 0.31 / stretches_);
  excessPower_ = std::max(excessPower_ - whitePower_ * bins_ / (2 * stretches_), 0.05 * excessPower_);
}

double Spectrum::strongest(const std::function<bool(double)>& isAllowed) const {
  size_t best = 0;
  for (size_t at = static_cast<size_t>(kLowest / kStep); at + 1 < power_.size(); ++at) {
    const bool isPeak = power_[at] > power_[at - 1] && power_[at] >= power_[at + 1];
    if (isPeak && (best == 0 || power_[at] > power_[best]) && isAllowed(at * kStep)) best = at;
  }
  if (best == 0) return 0;
  const double before = std::sqrt(power_[best - 1]), peak = std::sqrt(power_[best]), after = std::sqrt(power_[best + 1]);
  return (best + 0.5 * (after - before) / std::max(2 * peak - before - after, 1e-300)) * kStep;
}

double Spectrum::excessAt(double cyclesPerDay) const {
  if (cyclesPerDay < kLowest - kStep || cyclesPerDay > samplesPerDay_ - 2 || stretches_ == 0) return 0;
  const size_t at = static_cast<size_t>(std::min(cyclesPerDay, samplesPerDay_ - cyclesPerDay) / kStep + 0.5);
  return at < power_.size() ? std::max(0.0, power_[at] - whitePower_) : 0;
}

bool Spectrum::isSignificant(double cyclesPerDay) const {
  // White noise's power scatters by its mean over the root of the number of stretches.
  return excessAt(cyclesPerDay) > whitePower_ * std::max(1.5, 4 / std::sqrt(stretches_));
}

bool Spectrum::isStrong(double cyclesPerDay) const {
  return isSignificant(cyclesPerDay) && excessAt(cyclesPerDay) > kStrongShare * excessPower_;
}

bool Spectrum::isTransitComb(double cyclesPerDay) const {
  // In halves, because the peak may be the second harmonic.
  std::vector<double> comb;
  for (int halves = 1; halves <= 16 && halves * cyclesPerDay < samplesPerDay_; ++halves) {
    comb.push_back(std::max(0.0, excessAt(0.5 * halves * cyclesPerDay) - 0.5 * whitePower_));
  }
  std::sort(comb.rbegin(), comb.rend());
  return comb.size() > 2 && comb[0] + comb[1] < kSmoothShare * std::accumulate(comb.begin(), comb.end(), 0.0);
}

double Spectrum::amplitudeAt(double cyclesPerDay) const { return std::sqrt(2 * excessAt(cyclesPerDay) / bins_); }

double Spectrum::whiteSigma() const { return stretches_ > 0 ? std::sqrt(whitePower_ / (2 * stretches_)) : 0; }

}  // namespace exovet
