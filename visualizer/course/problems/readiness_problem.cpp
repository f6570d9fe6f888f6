// Only one descriptor is ever ready at a time, and a socket never holds more than a few dozen
// bytes. So no answer depends on the kernel's order of reporting, or on the size of its buffers.
#include "course/problems/readiness_problem.h"

#include <fmt/format.h>

#include "course/problems/socket_text.h"

namespace loopscope {
namespace {

enum class Reads : std::uint8_t { once, twice_if_full, while_full };

constexpr const char* add_reader = "event_add(&reader, NULL);";
constexpr const char* persistent_read = "EV_READ | EV_PERSIST";

class ReadinessMaker {
 public:
  explicit ReadinessMaker(SeededRandom& random) : random_(random), size_(random.between(4, 8)) {}

  // The two forms differ only in EV_PERSIST.
  void one_shot_or_persistent() {
    set_up_reader(random_.heads() ? persistent_read : "EV_READ", Reads::once, "");
    text_.main.emplace_back(add_reader);
    const int added_again = random_.between(1, 2);
    const std::vector<int> sizes{part(), size_ + part(), part()};
    for (int round = 0; const int size : random_.shuffled(sizes)) {
      text_.end_paragraph();
      if (round++ == added_again) text_.main.emplace_back(add_reader);
      text_.write(size);
      text_.run_loop();
    }
  }

  void end_of_file() {
    set_up_reader(persistent_read, random_.heads() ? Reads::once : Reads::while_full,
                  "if (got == 0) event_del(&reader);");
    text_.main.emplace_back(add_reader);
    rounds_then_close({{size_}, {size_ + part()}, {part(), part()}});
  }

  // The writer has finished before the reader is added.
  void writable() {
    const bool is_persistent = random_.between(0, 2) > 0;
    const int calls = random_.between(2, 3);
    const int amount = is_persistent && random_.heads() ? size_ - 1 : size_ + random_.between(1, 3);
    text_.events.emplace_back("writer");
    text_.callbacks["writer"] = {"static int calls;", text_.write_call("fd", amount),
                                 fmt::format("if (++calls == {}) event_del(&writer);", calls)};
    text_.main.push_back(fmt::format("event_set(&writer, ends[1], EV_WRITE{}, on_writer, NULL);",
                                     is_persistent ? " | EV_PERSIST" : ""));
    set_up_reader(persistent_read, Reads::once, "if (got == 0) event_del(&reader);");
    text_.end_paragraph();
    text_.main.emplace_back("event_add(&writer, NULL);");
    text_.run_loop();
    text_.end_paragraph();
    if (random_.heads()) text_.close_far_end();
    text_.main.emplace_back(add_reader);
    text_.run_loop();
  }

  void edge_triggered() {
    const Reads reads = random_.heads() ? Reads::once : Reads::twice_if_full;
    set_up_reader("EV_READ | EV_PERSIST | EV_ET", reads, "if (got == 0) event_del(&reader);");
    text_.main.emplace_back(add_reader);
    const int most = reads == Reads::once ? size_ : 2 * size_;
    rounds_then_close({{part()}, {most + part()}, {part(), random_.between(1, 2)}});
  }

  // 1.4 has no edges. Its nearest way to leave bytes behind is to miss adding an event again.
  void added_by_its_callback() {
    const std::string test =
        random_.one_of<std::string>({"got > 0", "got != 0", fmt::format("got == {}", size_)});
    set_up_reader("EV_READ", Reads::twice_if_full, fmt::format("if ({}) {}", test, add_reader));
    text_.main.emplace_back(add_reader);
    rounds_then_close({{size_}, {2 * size_ + part()}, {part(), part()}});
    text_.main.insert(text_.main.end() - 1, add_reader);
  }

  [[nodiscard]] Problem asking(std::string_view note) const {
    return text_.asking(fmt::format(
        "What does each call of `read` return, in order? One that fails with `EAGAIN` returns -1. "
        "The socket has room for all that is written.{}",
        note));
  }

 private:
  // Fewer bytes than one read asks for.
  int part() { return random_.between(1, size_ - 1); }

  void set_up_reader(std::string_view conditions, Reads reads, const std::string& last) {
    const std::string read = fmt::format("read(fd, bytes, {});", size_);
    Statements& body = text_.callbacks["reader"];
    body = {fmt::format("char bytes[{}];", size_), last.empty() ? read : "int got = " + read};
    if (reads != Reads::once) {
      body.push_back(fmt::format("{} (got == {}) got = {}",
                                 reads == Reads::while_full ? "while" : "if", size_, read));
    }
    if (!last.empty()) body.push_back(last);
    text_.main.push_back(
        fmt::format("event_set(&reader, ends[0], {}, on_reader, NULL);", conditions));
  }

  // A round is some writes, and then a run of the loop. The close may share the last one.
  void rounds_then_close(const std::vector<std::vector<int>>& rounds) {
    for (const std::vector<int>& sizes : random_.shuffled(rounds)) {
      text_.end_paragraph();
      for (const int size : sizes) text_.write(size);
      text_.run_loop();
    }
    if (random_.heads()) {
      text_.end_paragraph();
    } else {
      text_.main.pop_back();
    }
    text_.close_far_end();
    text_.run_loop();
  }

  SeededRandom& random_;
  int size_;  // of a read
  SocketText text_{{"reader"}};
};

}  // namespace

Problem readiness_problem(ProblemStyle style, SeededRandom& random) {
  ReadinessMaker maker(random);
  if (style.difficulty == Difficulty::easy) {
    maker.one_shot_or_persistent();
  } else if (style.difficulty == Difficulty::medium) {
    random.heads() ? maker.end_of_file() : maker.writable();
  } else if (style.engine == Engine::classic) {
    maker.added_by_its_callback();
  } else {
    maker.edge_triggered();
    return maker.asking(" The back end is epoll.");
  }
  return maker.asking("");
}

}  // namespace loopscope
