// C++'s futures, which wait by system calls of their own, with deadlines on the program's clock.
#include <chrono>
#include <cstdio>
#include <future>
#include <thread>

int main() {
  using namespace std::chrono;
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  const auto start = steady_clock::now();
  std::printf("%d\n", future.wait_for(3ms) == std::future_status::timeout);
  std::printf("%d\n", future.wait_until(system_clock::now() + 3ms) == std::future_status::timeout);
  std::printf("%d\n", steady_clock::now() - start >= 6ms);
  std::thread giver([&] {
    std::this_thread::sleep_for(3ms);
    promise.set_value(7);
  });
  std::printf("%d\n", future.wait_for(1000s) == std::future_status::ready);
  giver.join();
  std::printf("%d\n", std::async(std::launch::async, [&] { return future.get() * 6; }).get());
  std::puts("the end");
}
