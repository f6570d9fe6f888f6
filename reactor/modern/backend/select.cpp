// The select back end, the oldest. The set is one bit for each
// descriptor number, so a wait costs as much as the highest number
// in use. It cannot express EV_CLOSED. libevent has it in select.c.
#include "backend/wait.h"
#include "modern/internal/base_lock.h"

namespace loopscope {
namespace {

// The descriptors to read and those to write.
struct Sets {
  DescriptorSet reads;
  DescriptorSet writes;

  // False without memory.
  bool grow_to_hold(int fd) {
    return reads.grow_to_hold(fd) && writes.grow_to_hold(fd);
  }

  [[nodiscard]] short conditions_of(int fd) const {
    return (reads.contains(fd) ? EV_READ : 0) |
           (writes.contains(fd) ? EV_WRITE : 0);
  }
};

class SelectBackend final : public Backend {
 public:
  using Backend::Backend;

  int add(int fd, short /*old*/, short events,
          int& /*fdinfo*/) override {
    if (!in_.grow_to_hold(fd)) return -1;
    nfds_ = std::max(nfds_, fd + 1);
    if (events & EV_READ) in_.reads.insert(fd);
    if (events & EV_WRITE) in_.writes.insert(fd);
    trace(Step::descriptor_watched, base_, in_.conditions_of(fd),
          fd);
    return 0;
  }

  int del(int fd, short /*old*/, short events,
          int& /*fdinfo*/) override {
    if (fd >= nfds_) return 0;
    if (events & EV_READ) in_.reads.erase(fd);
    if (events & EV_WRITE) in_.writes.erase(fd);
    trace(Step::descriptor_unwatched, base_, in_.conditions_of(fd),
          fd);
    return 0;
  }

  // select overwrites its question, so it is given a copy. That
  // also leaves other threads free to change the original.
  int dispatch(Wait wait) override {
    const TraceFrame frame;
    if (!out_.reads.copy_from(in_.reads) ||
        !out_.writes.copy_from(in_.writes))
      return -1;
    const int count = nfds_;
    const int ready = wait_unlocked(count, wait);
    if (ready == -1) return failed_wait();
    if (ready > 0) scan(count);
    return 0;
  }

 private:
  int wait_unlocked(int count, Wait wait) {
    const TraceFrame frame;
    const BaseUnlock unlock(base_);
    return wait_with_select(base_, count, out_.reads, out_.writes,
                            wait);
  }

  // Every number is tried, whether or not it is watched.
  void scan(int count) {
    const TraceFrame frame;
    int fd = scan_start(count);
    for (int left = count; left > 0; --left) {
      if (const short conditions = out_.conditions_of(fd))
        report_ready(fd, conditions);
      if (++fd == count) fd = 0;
    }
  }

  Sets in_;       // what is watched
  Sets out_;      // what the last wait found ready
  int nfds_ = 0;  // one more than the highest descriptor ever added
};

Owned<Backend> select_init(event_base& base) {
  return make_owned<SelectBackend>(base);
}

}  // namespace

constinit const eventop selectops{"select", "EVENT_NOSELECT",
                                  Method::select, EV_FEATURE_FDS,
                                  select_init};

}  // namespace loopscope
