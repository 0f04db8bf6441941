// The only code that calls CUDA: streams, pinned and device buffers, and the launch of a block's team.
#include <cuda_runtime.h>

#include <atomic>
#include <chrono>
#include <mutex>

#include "cuda/kernels_on.h"

namespace exovet::gpu {
namespace {

// A queue gives larger buffers back when its job ends, so one huge job does not hold memory for good.
constexpr size_t kMostKeptBytes = size_t{128} << 20;

std::atomic<bool> isTiming{false};
std::atomic<long long> kernelNanoseconds{0};

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  throw Failure(cudaGetErrorString(status));
}

struct CudaThreads {
  template <typename Work>
  __device__ __forceinline__ static void all(Work work) {
    work(static_cast<int>(threadIdx.x));
    __syncthreads();
  }

  __device__ int increment(int* counter) const { return atomicAdd(counter, 1); }

  // Leaves the greatest of the threads' values in `out`.
  __device__ void greatest(PeakKey value, PeakKey* out) const {
    all([&](int thread) {
      if (thread == 0) *out = 0;
    });
    for (int apart = kWarpThreads / 2; apart > 0; apart /= 2) value = greater(value, __shfl_xor_sync(~0u, value, apart));
    all([&](int thread) {
      if (thread % kWarpThreads == 0) atomicMax(out, value);
    });
  }
};

// kBlocksAtOnce is how many blocks a multiprocessor should hold, which sets the registers that each thread may use.
template <typename Kernel>
__global__ void __launch_bounds__(kThreads, Kernel::kBlocksAtOnce) runBlocks(const Kernel kernel) {
  __shared__ typename Kernel::Shared shared;
  kernel(BlockTeam<CudaThreads>(), static_cast<int>(blockIdx.x), shared);
}

class Buffer {
 public:
  using Allocate = cudaError_t (*)(void**, size_t);
  using Free = cudaError_t (*)(void*);

  Buffer(Allocate allocate, Free free) : allocate_(allocate), free_(free) {}
  Buffer(const Buffer&) = delete;
  ~Buffer() { release(); }

  void reserve(size_t bytes) {
    if (bytes <= size) return;
    release();
    // Room to spare, because allocating stalls every stream.
    const size_t wanted = bytes < kMostKeptBytes / 2 ? bytes + bytes / 4 : bytes;
    void* block = nullptr;
    check(allocate_(&block, wanted));
    data = static_cast<char*>(block);
    size = wanted;
  }

  void release() {
    if (data) free_(data);
    data = nullptr;
    size = 0;
  }

  char* data = nullptr;
  size_t size = 0;

 private:
  Allocate allocate_;
  Free free_;
};

class CudaQueue {
 public:
  CudaQueue() { check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking)); }
  ~CudaQueue() { cudaStreamDestroy(stream_); }

  void reserve(size_t hostBytes, size_t deviceBytes) {
    host_.reserve(hostBytes);
    device_.reserve(deviceBytes);
  }

  char* host() const { return host_.data; }
  char* device() const { return device_.data; }
  void upload(size_t to) { check(cudaMemcpyAsync(device(), host(), to, cudaMemcpyHostToDevice, stream_)); }
  void zero(size_t from, size_t to) { check(cudaMemsetAsync(device() + from, 0, to - from, stream_)); }
  void wait() { check(cudaStreamSynchronize(stream_)); }

  void download(size_t from, size_t to) {
    check(cudaMemcpyAsync(host() + from, device() + from, to - from, cudaMemcpyDeviceToHost, stream_));
  }

  template <typename Kernel>
  void launch(int blocks, const Kernel& kernel) {
    if (isTiming) wait();
    const auto start = std::chrono::steady_clock::now();
    runBlocks<<<blocks, kThreads, 0, stream_>>>(kernel);
    check(cudaGetLastError());
    if (!isTiming) return;
    wait();
    kernelNanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  }

  // A job that failed may have left work in flight.
  void rest() {
    cudaStreamSynchronize(stream_);
    for (Buffer* buffer : {&host_, &device_}) {
      if (buffer->size > kMostKeptBytes) buffer->release();
    }
  }

 private:
  cudaStream_t stream_ = nullptr;
  Buffer host_{cudaMallocHost, cudaFreeHost};
  Buffer device_{cudaMalloc, cudaFree};
};

class CudaDevice {
 public:
  CudaDevice() {
    cudaDeviceProp properties;
    check(cudaGetDeviceProperties(&properties, 0));
    name_ = properties.name;
    // This fails on a chip older than any that the build covers.
    cudaFuncAttributes attributes;
    check(cudaFuncGetAttributes(&attributes, runBlocks<BinKernel>));
  }

  std::string name() const { return name_; }

  std::shared_ptr<CudaQueue> acquire() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<CudaQueue>());
    CudaQueue* queue = idle_.back().release();
    idle_.pop_back();
    return {queue, [this](CudaQueue* returned) {
              returned->rest();
              const std::lock_guard<std::mutex> again(mutex_);
              idle_.emplace_back(returned);
            }};
  }

 private:
  std::string name_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<CudaQueue>> idle_;
};

}  // namespace

Kernels& cudaKernels() {
  // Never destroyed: at exit the CUDA runtime may be gone first.
  static Kernels* const kernels = new KernelsOn<CudaDevice>();
  return *kernels;
}

double kernelMilliseconds(const std::function<void()>& job) {
  kernelNanoseconds = 0;
  isTiming = true;
  job();
  isTiming = false;
  return kernelNanoseconds * 1e-6;
}

}  // namespace exovet::gpu
