// How often each kind of system makes a dip of a given shape, depth and duration.
#pragma once

#include <vector>

#include "core/fpp/priors.h"
#include "core/fpp/shape.h"

namespace exovet {

// A star that is known to be there: the target, or a neighbour.
struct Host {
  Body star;
  double light;  // in the aperture, over the target's
};

// What else the light curve says of a binary.
struct EclipseLimits {
  double secondaryDepth;  // the deepest that it allows
  double unseenPhases;    // the share of the orbit in which a secondary eclipse could hide
  double oddEvenDepth;    // the largest difference that it allows
};

constexpr double kMagnitudeStep = 0.25;

// Depths are shares of the target's light. The tables step by kMagnitudeStep from the target's own brightness.
struct Field {
  std::vector<Host> hosts;          // the target first
  Span<const double> companions;    // the share of bound companions that no observation would have shown
  Span<const double> background;    // unseen stars per magnitude that could be the source
  EclipseLimits limits;
  double durationSlack;             // an error in log duration beyond the fit's, where the period is a guess
};

// Scenarios come in this order: bound binary and background binary, each at the period and at twice the period; then
// for each host a planet, a binary, and a binary at twice the period.
constexpr int kUnseenScenarios = 4, kScenariosPerHost = 3;

class Scenarios {
 public:
  Scenarios(const Field& field, double periodDays);

  int count() const { return kUnseenScenarios + kScenariosPerHost * static_cast<int>(field_.hosts.size()); }

  // Each scenario's systems per unit of impact parameter and of log radius ratio, depth, duration and period.
  // `uniform` is a random number from 0 to 1, which picks the background stars.
  void rates(const ShapeFit& shape, double uniform, double* out) const;

 private:
  struct Pair;

  Pair pairOf(const ShapeFit& shape, const Body& primary, int periods) const;
  double planet(const ShapeFit& shape, const Host& host) const;
  double binary(const ShapeFit& shape, const Host& host, int periods) const;
  double boundBinary(const ShapeFit& shape, int periods) const;
  double backgroundBinary(const ShapeFit& shape, double uniform, int periods) const;
  double orbitRate(const ShapeFit& shape, const Body& primary, const Pair& pair, int periods) const;
  double durationVariance(const ShapeFit& shape, const Body& star) const;

  const Field& field_;
  double periodDays_;
  std::vector<double> dwarfLogLight_;
};

}  // namespace exovet
