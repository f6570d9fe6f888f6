// stdio reads inside libc, out of the probe's sight. So when its buffer is empty, the whole of the
// program's call counts as one read.
#include <cstdio>
#include <cstring>
#include <optional>

#include "probe/system.h"
#include "probe/traffic.h"
#include "probe/transfer.h"

// What a fortified program calls.
extern "C" {
char* __fgets_chk(char* line, std::size_t size, int room, FILE* stream);
std::size_t __fread_chk(void* data, std::size_t room, std::size_t size, std::size_t count,
                        FILE* stream);
}

namespace loopscope::probe {
namespace {

// Returns what `call` does, or `failure` if the wait before it fails. `count` turns a result into
// a number of bytes.
template <typename Value>
Value read_stream(FILE* stream, const void* caller, Value failure, auto call, auto count) {
  constexpr int has_pushed_back = 0x100;  // _IO_IN_BACKUP: the buffer proper is put aside
  if (stream->_IO_read_ptr < stream->_IO_read_end ||
      (stream->_flags & (_IO_EOF_SEEN | has_pushed_back)) != 0) {
    const Value value = call();
    if (value != failure) note_read(stream->_fileno);
    return value;
  }
  Value value = failure;
  const int former_error = errno;
  std::optional<int> error;  // as the call left errno, once it has been made
  const auto counted = [&]() -> ssize_t {
    errno = former_error;
    value = call();
    error = errno;
    if (value != failure) return static_cast<ssize_t>(count(value));
    return ferror_unlocked(stream) != 0 && feof_unlocked(stream) == 0 ? -1 : 0;
  };
  carry_out({IoFunction::stdio_read, Operation::read, stream->_fileno, caller, Form::stream},
            FunctionRef<ssize_t>(counted));
  if (error) {
    errno = *error;
  } else {
    stream->_flags |= _IO_ERR_SEEN;
  }
  return value;
}

int read_letter(FILE* stream, const void* caller, auto call) {
  return read_stream(stream, caller, EOF, call, [](int) { return 1; });
}

char* read_line(FILE* stream, int room, const void* caller, auto call) {
  if (room <= 1) return call();
  return read_stream<char*>(stream, caller, nullptr, call, std::strlen);
}

ssize_t read_record(char** line, std::size_t* room, int end, FILE* stream, const void* caller) {
  const auto call = [&] { return NEXT(getdelim)(line, room, end, stream); };
  if (!line || !room || ferror_unlocked(stream) != 0) return call();
  return read_stream<ssize_t>(stream, caller, -1, call, [](ssize_t length) { return length; });
}

std::size_t read_items(FILE* stream, std::size_t size, std::size_t count, const void* caller,
                       auto call) {
  if (size == 0 || count == 0) return call();
  return read_stream<std::size_t>(stream, caller, 0, call,
                                  [size](std::size_t items) { return items * size; });
}

}  // namespace

REPLACES char* fgets(char* line, int room, FILE* stream) {
  return read_line(stream, room, CALLER, [&] { return NEXT(fgets)(line, room, stream); });
}

REPLACES char* __fgets_chk(char* line, std::size_t size, int room, FILE* stream) {
  return read_line(stream, room, CALLER,
                   [&] { return NEXT(__fgets_chk)(line, size, room, stream); });
}

REPLACES ssize_t getline(char** line, std::size_t* room, FILE* stream) {
  return read_record(line, room, '\n', stream, CALLER);
}

REPLACES ssize_t getdelim(char** line, std::size_t* room, int end, FILE* stream) {
  return read_record(line, room, end, stream, CALLER);
}

// What getline is in an optimised program.
REPLACES ssize_t __getdelim(char** line, std::size_t* room, int end, FILE* stream) {
  return read_record(line, room, end, stream, CALLER);
}

REPLACES int getchar() {
  return read_letter(stdin, CALLER, NEXT(getchar));
}

REPLACES int getc(FILE* stream) {
  return read_letter(stream, CALLER, [&] { return NEXT(getc)(stream); });
}

REPLACES int fgetc(FILE* stream) {
  return read_letter(stream, CALLER, [&] { return NEXT(fgetc)(stream); });
}

REPLACES std::size_t fread(void* data, std::size_t size, std::size_t count, FILE* stream) {
  return read_items(stream, size, count, CALLER,
                    [&] { return NEXT(fread)(data, size, count, stream); });
}

REPLACES std::size_t __fread_chk(void* data, std::size_t room, std::size_t size, std::size_t count,
                                 FILE* stream) {
  const auto call = [&] { return NEXT(__fread_chk)(data, room, size, count, stream); };
  return size * count > room ? call() : read_items(stream, size, count, CALLER, call);
}

}  // namespace loopscope::probe
