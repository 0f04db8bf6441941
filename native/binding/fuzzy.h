// What every back end's fuzzy C-means takes from JavaScript and gives back.
#pragma once

#include "binding/binding.h"
#include "core/catalog/fuzzy.h"

namespace exovet::binding {

struct FuzzyInput {
  explicit FuzzyInput(const Arguments& in)
      : points(in.array<double>("points")),
        shape{in.integer("features"), in.integer("clusters"), in.number("fuzziness")},
        rows(requireFuzzyPoints(points, shape)) {}

  Span<double> membershipsIn(Result& out) const { return out.array<double>("memberships", rows * shape.clusters); }

  Span<const double> points;
  FuzzyShape shape;
  size_t rows;
};

inline void fitAndReport(const Arguments& in, const FuzzyInput& input, FuzzySweep& sweep, Result& out) {
  const FuzzyOptions options{in.number("tolerance"), in.integer("mostSweeps"), in.integer("restarts"),
                             in.flag("startsFarApart"), static_cast<uint32_t>(in.integer("seed")), in.integer("threads")};
  const FuzzyFit fit = fitFuzzy(input.points, input.shape, options, sweep);
  out.copy("centers", fit.centers);
  out.number("objective", fit.objective);
  out.number("sweeps", fit.sweeps);
  out.flag("hasConverged", fit.hasConverged);
}

}  // namespace exovet::binding
