#include "core/autocorrelation.h"

#include "binding/curve.h"

namespace exovet::binding {
namespace {

const Export autocorrelateExport("autocorrelate", [](const Arguments& in, Result& out) {
  autocorrelate(in.array<float>("values"), out.array<double>("sums", readCount(in, "lags")));
});

}  // namespace
}  // namespace exovet::binding
