// What lets one piece of math compile for every processor and for CUDA.
#pragma once

#include <cstddef>

// Marks per-point math that the CPU kernels and the CUDA kernels share.
#ifdef __CUDACC__
#define EXOVET_SHARED __host__ __device__ __forceinline__
#else
#define EXOVET_SHARED inline __attribute__((always_inline))
#endif

// Compiles a hot loop once per vector width and picks at load time. It needs glibc's ifunc.
// A marked function must not throw: GCC loses exceptions that cross the dispatcher.
#include <climits>
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 && !defined(__CUDACC__) && \
    !defined(EXOVET_NO_DISPATCH)
#define EXOVET_VECTORISED __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define EXOVET_VECTORISED
#endif

#ifdef __CUDA_ARCH__
#define EXOVET_UNROLLED _Pragma("unroll")
#elif defined(__CUDACC__)
#define EXOVET_UNROLLED
#else
#define EXOVET_UNROLLED _Pragma("GCC unroll 32")
#endif

namespace exovet {

constexpr double kPi = 3.14159265358979323846;

// std::min and its kin are host functions, which device code cannot call.
template <typename T>
EXOVET_SHARED T lesser(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
EXOVET_SHARED T greater(T a, T b) {
  return a < b ? b : a;
}

template <typename T>
EXOVET_SHARED T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

template <typename T>
EXOVET_SHARED T squared(T value) {
  return value * value;
}

// A quotient good to a few units in the last place, which a GPU makes several times faster than an exact one.
EXOVET_SHARED float quickRatio(float above, float below) {
#ifdef __CUDA_ARCH__
  return __fdividef(above, below);
#else
  return above / below;
#endif
}

}  // namespace exovet
