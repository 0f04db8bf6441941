#include "core/fold.h"

#include "binding/curve.h"
#include "cuda/gpu.h"

namespace exovet::binding {
namespace {

const Export clearWindowsExport("clearWindows", [](const Arguments& in, Result& out) {
  const Curve curve = readCurve(in.object("curve"));
  requireCurve(curve);
  const Span<float> weight = out.array<float>("weight", curve.size());
  std::copy(curve.weight.begin(), curve.weight.end(), weight.begin());
  clearWindows(curve.time, readWindowsList(in, "windows"), weight);
});

const Export foldExport("fold", [](const Arguments& in, Result& out) {
  const Curve curve = readCurve(in.object("curve"));
  const size_t size = curve.time.size();
  out.number("points", foldCurve(curve, in.number("periodDays"), in.number("epoch"), out.array<float>("offsetDays", size),
                                 out.array<float>("flux", size), out.array<float>("weight", size)));
});

const Export medianBinsExport("medianBins", [](const Arguments& in, Result& out) {
  const Arguments fold = in.object("fold"), view = in.object("grid");
  const size_t bins = readCount(view, "bins");
  const ViewGrid grid{view.number("centerDays"), view.number("halfSpanDays"), static_cast<int>(bins),
                      view.number("binWidthDays")};
  const Span<float> medians = out.array<float>("medians", bins);
  if (in.flag("onGpu")) {
    const Arguments source = fold.object("source");
    gpu::FoldTask task{readCurve(source.object("curve")), fold.number("periodDays"), source.number("epoch"), grid, medians};
    gpu::cudaKernels().foldAndBin({&task, 1}, 1);
  } else {
    medianBins(fold.array<float>("offsetDays"), fold.array<float>("flux"), fold.number("periodDays"), grid, medians);
  }
});

const Export sumBinsExport("sumBins", [](const Arguments& in, Result& out) {
  const Arguments fold = in.object("fold");
  const size_t bins = readCount(in, "bins");
  sumBins(fold.array<float>("offsetDays"), fold.array<float>("flux"), fold.array<float>("weight"),
          fold.number("periodDays"), out.array<double>("weightedFlux", bins), out.array<double>("weight", bins));
});

}  // namespace
}  // namespace exovet::binding
