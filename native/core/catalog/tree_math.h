// The per-row and per-edge math of boosted trees.
#pragma once

#include "core/portable.h"

namespace exovet {

// Flags are 0 or 1 in a number, which vectorises where bool does not.
template <typename Flag>
EXOVET_SHARED Flag goesLeft(float value, float threshold, Flag missingLeft) {
  const Flag unlessBelow = value >= threshold ? Flag(0) : missingLeft;
  return value < threshold ? Flag(1) : unlessBelow;
}

// A leaf's Shapley term for feature i is its value times the integral over t in [0, 1] of
//   (o_i - z_i) * product over its path's other features of (z_j (1 - t) + o_j t),
// where z is the share of cover that passes the path's splits on a feature, and o is 1 if the row passes them all.
// The integrand is a polynomial, so Gauss-Legendre points give it exactly, and paths share their products down the tree.
// These are one edge's factors at one point, for a row that had already strayed on this feature, strays here, or follows.
struct EdgeFactors {
  EXOVET_SHARED EdgeFactors(double shareBefore, double share, double t, double weight) {
    const double shareAfter = shareBefore * share;
    const double before = shareBefore * (1 - t) + t, after = shareAfter * (1 - t) + t;
    productIfStrayed = share;
    productIfStrays = shareAfter * (1 - t) / before;
    productIfFollows = after / before;
    // An earlier edge on this feature has credited these leaves as if this one did not exist, which is taken back.
    const double credited = (1 - shareBefore) / before;
    termIfStrays = weight * (-1 / (1 - t) - credited);
    termIfFollows = weight * ((1 - shareAfter) / after - credited);
  }

  // `followed` and `follows` are 0 or 1: the row's o above this edge and below it.
  EXOVET_SHARED float product(float followed, float follows) const {
    return (1 - followed) * productIfStrayed + (followed - follows) * productIfStrays + follows * productIfFollows;
  }
  EXOVET_SHARED float term(float followed, float follows) const {
    return (followed - follows) * termIfStrays + follows * termIfFollows;
  }

  float productIfStrayed, productIfStrays, productIfFollows, termIfStrays, termIfFollows;
};

}  // namespace exovet
