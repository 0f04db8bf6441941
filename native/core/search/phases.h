// The box search, as phases that the CPU and CUDA share.
//
// The curve is binned evenly in time, so folding is adding rows of that series, with no scattered writes. Neighbouring
// trial periods differ by less than a bin across a short run of rows, so a group of them shares one partial fold of
// each such chunk, and each trial only adds the chunks, shifted.
#pragma once

#include "core/curve.h"
#include "core/lanes.h"

namespace exovet {

constexpr int kUsualWidths = 6, kAllWidths = 8;

// Box widths in bins: 2, 3, 4, 6, 8, 12, 16, 24.
EXOVET_SHARED constexpr int boxWidth(int index) { return (2 + index % 2) << (index / 2); }

constexpr int kMostTrials = 32, kMostChunks = 22, kTrialsAtOnce = 8;
constexpr int kLongestTile = 256, kShortTile = 96;
constexpr int kMostLanes = 16;
// Zeros on either side of a series, so that a row that overhangs an end needs no check.
constexpr int kSeriesPadding = kLongestTile + 96;
constexpr int kFoldStride = kLongestTile + 32;
// Enough for 22 chunks of the short tiles that 32 trials use, and for 11 of the longest tiles.
constexpr int kPartialFloats = 3520;

// An octave of periods that shares one bin width.
struct Band {
  double binDays;
  double shortestBins;  // the first trial period
  double logStep;       // between trial periods
  int bins;
  int firstSample;  // where bin 0 lies in the series
  int firstGroup, groups;
  int trials;  // in a group
  int chunks;
  int tile;  // phases folded at once
  int widths;
  float gain[kAllWidths];  // 1 / (red-noise factor)², by width
};

struct SearchJob {
  const double* time;
  const float *flux, *weight;
  int points;
  double startTime;
  // How many of the equal cells that divide the span hold points, before each: it lets a fold skip long gaps.
  const int* filledCellsBefore;
  int cells;
  double cellsPerDay;
  float *dips, *weights;  // the series: weight × -flux, and weight
};

EXOVET_SHARED int binOfPoint(const SearchJob& job, double binsPerDay, int point) {
  return static_cast<int>((job.time[point] - job.startTime) * binsPerDay);
}

// Sums a bin into the zeroed series, given its first point, and returns the next bin's first point.
// Each sum has one writer and one order, so it is the same on every run.
EXOVET_SHARED int binFrom(const SearchJob& job, const Band& band, double binsPerDay, int point) {
  const int bin = binOfPoint(job, binsPerDay, point);
  float dip = 0, weight = 0;
  do {
    dip -= job.weight[point] * job.flux[point];
    weight += job.weight[point];
  } while (++point < job.points && binOfPoint(job, binsPerDay, point) == bin);
  job.dips[band.firstSample + bin] = dip;
  job.weights[band.firstSample + bin] = weight;
  return point;
}

// A group's trial periods, and its rows. Row r of the middle period starts at bin r × period, and the others pivot
// about the middle row.
struct Group {
  double periodBins, stepBins;
  int rows, phases;

  EXOVET_SHARED Group(const Band& band, int index)
      : periodBins(band.shortestBins * exp((index + 0.5) * band.trials * band.logStep)),
        stepBins(periodBins * band.logStep),
        rows(static_cast<int>(band.bins / periodBins) + 2),
        phases(static_cast<int>(periodBins * (1 + band.trials * band.logStep)) + 1) {}

  // Row 0 lies before the data, for the trials that its shift brings in.
  EXOVET_SHARED double rowStart(double row) const { return (row - 1) * periodBins; }
  EXOVET_SHARED double periodOffset(const Band& band, int trial) const { return (trial - 0.5 * (band.trials - 1)) * stepBins; }
  EXOVET_SHARED double pivotRow(const Band& band) const { return 0.5 + 0.5 * band.bins / periodBins; }
};

struct GroupScratch {
  alignas(64) float partialDips[kPartialFloats], partialWeights[kPartialFloats];
  alignas(64) float foldedDips[kTrialsAtOnce * kFoldStride], foldedWeights[kTrialsAtOnce * kFoldStride];
  int firstRow[kMostChunks], rowCount[kMostChunks];
  int filledChunks[kMostChunks], filledCount, filledRows;
  short shift[kMostTrials][kMostChunks];
};

// A box's power with its width in the lowest bits, then its trial and phase. Larger is better.
using PeakKey = unsigned long long;
constexpr int kPhaseBits = 26;

template <int Lanes>
struct BestBoxes {
  int power[Lanes] = {};
  int place[Lanes] = {};

  EXOVET_SHARED PeakKey key() const {
    PeakKey best = 0;
    for (int lane = 0; lane < Lanes; ++lane) best = greater(best, static_cast<PeakKey>(power[lane]) << 32 | place[lane]);
    return best;
  }
};

// Positive floats order as their bits do, and negative ones come out below 0.
EXOVET_SHARED int orderedBits(float value) {
#ifdef __CUDA_ARCH__
  return __float_as_int(value);
#else
  return __builtin_bit_cast(int, value);
#endif
}

EXOVET_SHARED double snrOf(int power) {
#ifdef __CUDA_ARCH__
  return sqrtf(__int_as_float(power & ~7));
#else
  return sqrtf(__builtin_bit_cast(float, power & ~7));
#endif
}

// The best of the boxes that start at these sums: its signed SNR², with its width's index in the lowest three bits.
template <int Widths>
EXOVET_SHARED int bestBoxFrom(const float* dips, const float* weights, const float* gain) {
  float dip = dips[0], weight = weights[0] + 1e-3f;
  int best = 0;
  int index = 0;
  constexpr int kWidest = boxWidth(Widths - 1);
  EXOVET_UNROLLED
  for (int bin = 1; bin < kWidest; ++bin) {
    dip += dips[bin];
    weight += weights[bin];
    if (bin + 1 < boxWidth(index)) continue;
    best = greater(best, (orderedBits(quickRatio(dip * fabsf(dip) * gain[index], weight)) & ~7) | index);
    ++index;
  }
  return best;
}

EXOVET_SHARED bool holdsPoints(const SearchJob& job, const Band& band, double fromBin, double toBin) {
  const double cellsPerBin = band.binDays * job.cellsPerDay, cells = job.cells;
  return job.filledCellsBefore[static_cast<int>(clamped(toBin * cellsPerBin + 1, 0.0, cells))] >
         job.filledCellsBefore[static_cast<int>(clamped(fromBin * cellsPerBin, 0.0, cells))];
}

EXOVET_SHARED int wholeBlocks(int count, int lanes) { return (count + lanes - 1) / lanes; }

// Folds and searches the phases [firstPhase, firstPhase + band.tile) for every trial of a group.
template <int Widths, typename Team>
EXOVET_SHARED void searchTile(const Team& team, const SearchJob& job, const Band& band, const Group& group, int firstPhase,
                              GroupScratch& scratch, BestBoxes<Team::kLanes>& best) {
  constexpr int kLanes = Team::kLanes;
  const int margin = band.trials / 2, chunks = lesser(band.chunks, group.rows);
  const int boxBlocks = wholeBlocks(lesser(band.tile, group.phases - firstPhase), kMostLanes) * (kMostLanes / kLanes);
  const int foldBlocks = wholeBlocks(boxBlocks * kLanes + boxWidth(Widths - 1) - 1, kLanes);
  const int partialBlocks = wholeBlocks(foldBlocks * kLanes + 2 * margin, kLanes), stride = partialBlocks * kLanes;
  // Which rows count must not depend on how the team rounds its blocks.
  const int reach = boxBlocks * kLanes + boxWidth(Widths - 1) + 2 * margin;
  const double lead = firstPhase - margin + 0.5;

  team.each(chunks, [&](int chunk) {
    int from = chunk * group.rows / chunks, to = (chunk + 1) * group.rows / chunks;
    while (from < to && group.rowStart(from) + lead + reach < 0) ++from;
    while (from < to && group.rowStart(to - 1) + lead >= band.bins) --to;
    const bool isFilled = from < to && holdsPoints(job, band, group.rowStart(from) + lead, group.rowStart(to - 1) + lead + reach);
    scratch.firstRow[chunk] = from;
    scratch.rowCount[chunk] = isFilled ? to - from : 0;
  });
  team.each(1, [&](int) {
    int count = 0, rows = 0;
    for (int chunk = 0; chunk < chunks; ++chunk) {
      if (scratch.rowCount[chunk] > 0) scratch.filledChunks[count++] = chunk;
      rows += scratch.rowCount[chunk];
    }
    scratch.filledCount = count;
    scratch.filledRows = rows;
  });
  const int filled = scratch.filledCount;
  // One row holds one event at most, and single events have a search of their own.
  if (scratch.filledRows < 2) return;

  team.eachCell(band.trials, filled, [&](int trial, int slot) {
    const int chunk = scratch.filledChunks[slot];
    const double rowsFromPivot = scratch.firstRow[chunk] + 0.5 * (scratch.rowCount[chunk] - 1) - group.pivotRow(band);
    // The first chunk's shift can be an exact half, which must round the same way on every processor.
    const int shift = static_cast<int>(rowsFromPivot * group.periodOffset(band, trial) + margin + 0.5001);
    scratch.shift[trial][slot] = slot * stride + clamped(shift, 0, 2 * margin);
  });
  // Row starts step in fixed point, with 24 bits for the fraction of a bin.
  const long long rowStep = static_cast<long long>(group.periodBins * (1 << 24));
  const long long firstStart = static_cast<long long>((lead + band.firstSample) * (1 << 24)) - rowStep;
  team.eachCell(filled, partialBlocks, [&](int slot, int block) {
    const int chunk = scratch.filledChunks[slot];
    long long start = firstStart + scratch.firstRow[chunk] * rowStep;
    Lanes<kLanes> dip, weight;
    for (int rows = scratch.rowCount[chunk]; rows > 0; --rows, start += rowStep) {
      const int sample = static_cast<int>(start >> 24) + block * kLanes;
      dip.add(job.dips + sample);
      weight.add(job.weights + sample);
    }
    dip.store(scratch.partialDips + slot * stride + block * kLanes);
    weight.store(scratch.partialWeights + slot * stride + block * kLanes);
  });

  float gain[Widths];
  for (int index = 0; index < Widths; ++index) gain[index] = band.gain[index];
  for (int firstTrial = 0; firstTrial < band.trials; firstTrial += kTrialsAtOnce) {
    team.eachCell(kTrialsAtOnce, foldBlocks, [&](int trial, int block) {
      Lanes<kLanes> dip, weight;
      for (int slot = 0; slot < filled; ++slot) {
        const int at = scratch.shift[firstTrial + trial][slot] + block * kLanes;
        dip.add(scratch.partialDips + at);
        weight.add(scratch.partialWeights + at);
      }
      dip.store(scratch.foldedDips + trial * kFoldStride + block * kLanes);
      weight.store(scratch.foldedWeights + trial * kFoldStride + block * kLanes);
    });
    team.eachCell(kTrialsAtOnce, boxBlocks, [&](int trial, int block) {
      const float* dips = scratch.foldedDips + trial * kFoldStride + block * kLanes;
      const float* weights = scratch.foldedWeights + trial * kFoldStride + block * kLanes;
      const int place = ((firstTrial + trial) << kPhaseBits) + firstPhase + block * kLanes;
#pragma omp simd
      for (int lane = 0; lane < kLanes; ++lane) {
        const int power = bestBoxFrom<Widths>(dips + lane, weights + lane, gain);
        // Trials that fold alike tie, and the later one wins whichever lane or thread saw it.
        const bool isBetter = power + (place + lane > best.place[lane]) > best.power[lane];
        best.place[lane] = isBetter ? place + lane : best.place[lane];
        best.power[lane] = greater(power, best.power[lane]);
      }
    });
  }
}

// The best box that this member of the team saw among a group's trials. The greatest over the team is the group's.
template <typename Team>
EXOVET_SHARED PeakKey searchGroup(const Team& team, const SearchJob& job, const Band& band, int index, GroupScratch& scratch) {
  const Group group(band, index);
  BestBoxes<Team::kLanes> best;
  for (int firstPhase = 0; firstPhase < group.phases; firstPhase += band.tile) {
    if (band.widths == kUsualWidths) {
      searchTile<kUsualWidths>(team, job, band, group, firstPhase, scratch, best);
    } else {
      searchTile<kAllWidths>(team, job, band, group, firstPhase, scratch, best);
    }
  }
  return best.key();
}

// The best box of one group of neighbouring trial periods.
struct Peak {
  double periodDays, epoch, durationDays, snr;
};

EXOVET_SHARED Peak describePeak(const Band& band, int index, double startTime, PeakKey key) {
  const Group group(band, index);
  const int power = static_cast<int>(key >> 32), place = static_cast<int>(key & 0x7fffffff), width = boxWidth(power & 7);
  const double period = group.periodBins + group.periodOffset(band, place >> kPhaseBits), pivot = group.pivotRow(band);
  const double atPivot = group.rowStart(pivot) + (place & ((1 << kPhaseBits) - 1)) + 0.5 * width;
  return {period * band.binDays, startTime + (atPivot + (rint(pivot) - pivot) * period) * band.binDays,
          width * band.binDays, snrOf(power)};
}

}  // namespace exovet
