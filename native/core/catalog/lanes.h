// Vectors of rows, for math whose inner loops the compiler cannot vectorise by itself. They pass by reference only,
// because the calling convention for a value depends on the processor.
#pragma once

#include <cstdint>

#include "core/portable.h"

namespace exovet {

constexpr int kDoubleLanes = 8;
using DoubleLanes = double __attribute__((vector_size(64)));

// base^exponent to about 1e-13, for a positive base and a result that a double can hold.
struct LanePower {
  EXOVET_SHARED void operator()(DoubleLanes& base, double exponent) const {
    using Bits = uint64_t __attribute__((vector_size(64)));
    constexpr double kLn2 = 0.6931471805599453, kTwoTo52 = 4503599627370496.0;
    constexpr uint64_t kOne = 0x3ff0000000000000, kRootHalf = 0x3fe6a09e667f3bcd, kTwoTo52Bits = 0x4330000000000000;

    // base = 2^octave * mantissa, with the mantissa within a factor sqrt(2) of 1, where atanh's series is short.
    const Bits biasedOctave = ((Bits)base + (kOne - kRootHalf)) >> 52;
    const DoubleLanes mantissa = (DoubleLanes)((Bits)base - (biasedOctave << 52) + kOne);
    const DoubleLanes octave = (DoubleLanes)(biasedOctave | kTwoTo52Bits) - (kTwoTo52 + 1023);
    const DoubleLanes ratio = (mantissa - 1) / (mantissa + 1);
    DoubleLanes series{};
#pragma GCC unroll 16
    for (int term = 17; term >= 1; term -= 2) series = series * (ratio * ratio) + 1.0 / term;
    const DoubleLanes log2Result = (octave + ratio * series * (2 / kLn2)) * exponent;

    // The sum rounds to a whole number, which then sits in the low bits.
    const DoubleLanes rounded = log2Result + 1.5 * kTwoTo52;
    const DoubleLanes rest = (log2Result - (rounded - 1.5 * kTwoTo52)) * kLn2;
    DoubleLanes power = DoubleLanes{} + 1;
#pragma GCC unroll 16
    for (int term = 11; term >= 1; --term) power = power * (rest * (1.0 / term)) + 1;
    base = (DoubleLanes)((Bits)power + ((Bits)rounded << 52));
  }
};

}  // namespace exovet
