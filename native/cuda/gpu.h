// The kernels on a GPU, each over a batch. `threads` host threads pack and unpack the slices.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/catalog/fuzzy_sweep.h"
#include "core/detrend/detrend.h"
#include "core/fold.h"
#include "core/search/search.h"

namespace exovet::gpu {

// A failure of the GPU or its driver, lack of memory included. The same job may still succeed on the CPU.
struct Failure : std::runtime_error {
  explicit Failure(const std::string& what) : std::runtime_error("CUDA: " + what) {}
};

struct DetrendTask {
  RawCurve curve;
  SpacingRange spacing;
  Detrended out;
  SplineSummary summary{};
};

struct FoldTask {
  Curve curve;
  double periodDays, epoch;
  ViewGrid grid;
  Span<float> mediansOut;
};

struct SearchTask {
  Curve curve;
  SearchRange range;
  RedNoise noise;
  std::vector<Peak> peaks{};
};

class FuzzySweepOnDevice : public FuzzySweep {
 public:
  // The last pass's, as [clusters][rows].
  virtual void copyMemberships(Span<double> out) = 0;
};

class Kernels {
 public:
  virtual ~Kernels() = default;
  virtual std::string deviceName() const = 0;
  virtual void detrend(Span<DetrendTask> tasks, int threads) = 0;
  virtual void foldAndBin(Span<FoldTask> tasks, int threads) = 0;
  virtual void search(Span<SearchTask> tasks, int threads) = 0;
  virtual std::unique_ptr<FuzzySweepOnDevice> fuzzySweep(Span<const double> points, const FuzzyShape& shape) = 0;
};

// The first GPU's. It throws Failure where there is none that can run them.
Kernels& cudaKernels();

// Runs a job with each launch timed by itself, and returns their sum, which leaves out packing and transfers.
double kernelMilliseconds(const std::function<void()>& job);

}  // namespace exovet::gpu
