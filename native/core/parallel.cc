#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "core/span.h"

namespace exovet {

void parallelFor(size_t tasks, int threads, const std::function<void(size_t, int)>& body) {
  require(threads >= 1 && threads <= 1024, "the thread count must be from 1 to 1024");
  std::atomic<size_t> next{0};
  const auto work = [&](int worker) {
    for (size_t task = next++; task < tasks; task = next++) body(task, worker);
  };
  std::vector<std::future<void>> others;
  for (int worker = 1; worker < static_cast<int>(std::min<size_t>(threads, tasks)); ++worker) {
    others.push_back(std::async(std::launch::async, work, worker));
  }
  work(0);
  for (auto& other : others) other.get();
}

}  // namespace exovet
