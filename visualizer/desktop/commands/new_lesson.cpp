// `new`.
#include <fmt/format.h>

#include "desktop/commands/commands.h"
#include "desktop/files/new_file.h"

namespace loopscope {
namespace {

constexpr std::string_view lesson_template = R"(---
# Every setting, cue and fact is described in docs/lessons.md.
format: 1
title: My lesson
about: One sentence for the list of lessons.
minutes: 5
goals:
  - Say which of two timers fires first.
panels: [heap, queues, source, output, sentence, timeline]
fold: [sifts, setup, bookkeeping]
---

## Two timers
at: start
source: program

Each `##` heading begins a page, and its `at:` line says which step
of the run the page is about.

Edit this file or the program, and save: the window follows.

## The loop takes over
at: loop starts
source: program

`main` added `slow` and then `quick`.

### Predict
fact: next callback

Which callback runs first?

- [ ] `slow`
  It was added first, but the loop goes by deadlines.
- [x] `quick`
  Its deadline is the earlier one.

## The second wait
at: `quick` returns, then wait begins
source: reactor

100 ms have gone, so the loop sleeps for the 200 ms that `slow` has
left.

## Summary
at: end
kind: summary

- Timers fire in the order of their deadlines.
- The loop sleeps until the earliest one.

## Change it
kind: change
source: program

Give `quick` 400 ms.

```diff program.c
-struct timeval soon = {0, 100 * 1000};
+struct timeval soon = {0, 400 * 1000};
```

### Predict
fact: next callback

Which callback runs first now?

- [x] `slow`
  Its 300 ms are now the earlier deadline.
- [ ] `quick`
  The loop goes by deadlines, and not by names.
)";

constexpr std::string_view program_template = R"(/* Two timers, added in the wrong order. */
#include <event.h>
#include <stdio.h>

static void slow(int fd, short what, void *arg) {
  puts("slow");
}

static void quick(int fd, short what, void *arg) {
  puts("quick");
}

int main(void) {
  struct timeval late = {0, 300 * 1000};
  struct timeval soon = {0, 100 * 1000};
  struct event first, second;

  event_init();
  evtimer_set(&first, slow, NULL);
  evtimer_add(&first, &late);
  evtimer_set(&second, quick, NULL);
  evtimer_add(&second, &soon);

  event_dispatch();
  return 0;
}
)";

}  // namespace

void new_lesson(const std::string& name) {
  const std::filesystem::path folder = name;
  std::error_code error;
  if (exists(folder, error) && !(is_directory(folder, error) && is_empty(folder, error))) {
    throw Error(
        fmt::format("{} already exists, and is left as it is. Name a new or empty folder", name));
  }
  create_directories(folder, error);
  if (error) throw Error(fmt::format("cannot make the folder \"{}\": {}", name, error.message()));

  fmt::print("{}\n", write_new_file(folder / lesson_file_name, lesson_template).string());
  fmt::print("{}\n", write_new_file(folder / "program.c", program_template).string());
  std::fflush(stdout);
  fmt::print(stderr,
             "Give the folder to `loopscope open`, which follows each save, and to `loopscope "
             "check`.\n");
}

}  // namespace loopscope
