#include "cuda/gpu.h"

#include "binding/fuzzy.h"

#ifndef EXOVET_HAS_CUDA
exovet::gpu::Kernels& exovet::gpu::cudaKernels() { throw Failure("the addon was built without nvcc"); }
#endif

namespace exovet::binding {
namespace {

const Export deviceExport("gpuDevice", [](const Arguments&, Result& out) { out.text("name", gpu::cudaKernels().deviceName()); });

const Export fuzzyExport("fuzzyCMeansOnGpu", [](const Arguments& in, Result& out) {
  const FuzzyInput input(in);
  const auto sweep = gpu::cudaKernels().fuzzySweep(input.points, input.shape);
  fitAndReport(in, input, *sweep, out);
  sweep->copyMemberships(input.membershipsIn(out));
});

}  // namespace
}  // namespace exovet::binding
