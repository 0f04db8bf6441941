// The light that an opaque disc hides of a star with quadratic limb darkening.
#pragma once

#include <cmath>

#include "core/portable.h"
#include "core/trig.h"

namespace exovet {

// Intensity is 1 - u1 (1 - μ) - u2 (1 - μ)².
struct LimbDarkening {
  double u1, u2;

  // The light within radius r, over 2π r², as a function of μ² = 1 - r².
  EXOVET_SHARED float enclosed(float muSquared) const {
    const float mu = sqrtf(greater(muSquared, 0.0f));
    const float flat = 1 - u1 - u2, linear = u1 + 2 * u2, quadratic = -u2;
    return flat / 2 + linear / 3 * (1 + mu + mu * mu) / (1 + mu) + quadratic / 4 * (1 + mu * mu);
  }
};

// The share of the star's light hidden by a disc of radius k whose centre is z from the star's, both in stellar radii.
// Green's theorem turns the area integral into one along the disc's edge. The uniform part is exact, and eight Gauss
// nodes, crowded toward the limb, take the rest to better than 1e-3 of the depth.
EXOVET_SHARED double hiddenLight(double k, double z, const LimbDarkening& limb) {
  if (z >= 1 + k) return 0;
  if (z <= k - 1) return 1;
  constexpr float kNode[8] = {0.03118322f, 0.15901983f, 0.36408108f, 0.59826084f,
                              0.80130142f, 0.93136726f, 0.98727539f, 0.99951369f};
  constexpr float kWeight[8] = {0.07946604f, 0.17243521f, 0.22947457f, 0.22825165f,
                                0.17041531f, 0.08970398f, 0.02777403f, 0.00247921f};
  const bool isInside = z <= 1 - k;
  const double arc = isInside ? kPi : acos(clamped((z * z + k * k - 1) / (2 * z * k), -1.0, 1.0));
  double area = kPi * k * k;
  if (!isInside) {
    const double starArc = acos(clamped((1 + z * z - k * k) / (2 * z), -1.0, 1.0));
    area = k * k * arc + starArc - 0.5 * sqrt(greater(4 * z * z - squared(1 + z * z - k * k), 0.0));
  }
  const float reference = limb.enclosed(isInside ? static_cast<float>(1 - z * z) : 0);
  const float turns = arc / (2 * kPi), base = 1 - z * z - k * k, cross = 2 * z * k, radius = k, distance = z;
  float rest = 0;
#pragma omp simd reduction(+ : rest)
  for (int node = 0; node < 8; ++node) {
    const float cosine = sinOfReduced(0.25f - turns * kNode[node]);
    rest += kWeight[node] * (limb.enclosed(base + cross * cosine) - reference) * (radius - distance * cosine);
  }
  return (reference * area + arc * k * rest) / (kPi * limb.enclosed(0));
}

}  // namespace exovet
