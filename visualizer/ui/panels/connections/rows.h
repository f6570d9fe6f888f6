// Which descriptors and clients the Connections panel has a row for.
#pragma once

#include <vector>

#include "ui/scene/scene.h"

namespace loopscope {

// The event that waits for one direction of a descriptor.
struct Waiter {
  // In order of precedence, where several events share the direction.
  enum class Standing : std::uint8_t { not_added, pending, queued, running };
  EventId event = EventId::none;
  Standing standing = Standing::not_added;
  int others = 0;  // that are added too
};

struct ConnectionRow {
  int fd = -1;  // -1 for a client that the program has no descriptor for
  ClientId client = ClientId::none;
  bool inward = false;  // whether it has a lane for this direction
  bool outward = false;
  Waiter reader;
  Waiter writer;
  ObjectId bufferevent = ObjectId::none;  // a row with no descriptor may have one too
  ObjectId listener = ObjectId::none;     // found with the waiters
};

// Whether the run has made a bufferevent or a listener.
bool has_library_objects(const History& run);

// Whether this end of a pipe or a pair has no row of its own.
bool is_shown_by_peer(const Scene& scene, int fd);

// Descriptors in order, then the clients and the bufferevents that have none. The two ends of a
// pipe or a pair share a row, unless the program waits on both.
std::vector<ConnectionRow> connection_rows(const Scene& scene);

// Fills in the events of these rows, which are in order. It reads every event, so give it only the
// rows on show.
void find_waiters(const Scene& scene, std::span<ConnectionRow> rows);

// The row that the present step is about, if any.
const ConnectionRow* subject_row(const Scene& scene, std::span<const ConnectionRow> rows);

// The descriptor on which the present step made a call, if any.
std::optional<int> subject_call(const Scene& scene);

// The thread that is blocked in a call on this direction of a descriptor, if any.
std::optional<ThreadId> thread_blocked_on(const Scene& scene, int fd, int direction);

}  // namespace loopscope
