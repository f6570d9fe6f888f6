// The program's ways of reading, writing and accepting. Each describes itself to carry_out.
#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/sendfile.h>
#include <sys/uio.h>

#include "probe/system.h"
#include "probe/transfer.h"

// What a fortified program calls.
extern "C" {
ssize_t __read_chk(int descriptor, void* data, std::size_t size, std::size_t room);
ssize_t __recv_chk(int socket, void* data, std::size_t size, std::size_t room, int flags);
ssize_t __recvfrom_chk(int socket, void* data, std::size_t size, std::size_t room, int flags,
                       sockaddr* from, socklen_t* from_size);
}

namespace loopscope::probe {
namespace {

ssize_t pass(const Transfer& transfer, auto call) {
  return carry_out(transfer, FunctionRef<ssize_t>(call));
}

ssize_t pass_parts(Transfer transfer, const iovec* parts, int count, auto call) {
  msghdr message{.msg_iov = const_cast<iovec*>(parts),
                 .msg_iovlen = static_cast<std::size_t>(count)};
  transfer.message = &message;
  return pass(transfer, call);
}

ssize_t pass_bytes(const Transfer& transfer, const void* data, std::size_t size, auto call) {
  const iovec part{const_cast<void*>(data), size};
  return pass_parts(transfer, &part, 1, call);
}

Transfer reading(IoFunction function, int descriptor, const void* caller) {
  return {function, Operation::read, descriptor, caller, Form::file};
}

Transfer writing(IoFunction function, int descriptor, const void* caller, Form form = Form::file) {
  return {function, Operation::write, descriptor, caller, form};
}

Transfer receiving(IoFunction function, int socket, int flags, const void* caller,
                   msghdr* message = nullptr) {
  return {function, Operation::read, socket, caller, Form::socket, message, flags};
}

Transfer sending(IoFunction function, int socket, int flags, const void* caller,
                 const msghdr* message = nullptr) {
  return {function, Operation::write, socket, caller, Form::socket, const_cast<msghdr*>(message),
          flags};
}

ssize_t receive_from(int socket, void* data, std::size_t size, int flags, sockaddr* from,
                     socklen_t* from_size, const void* caller) {
  const bool wants_name = from && from_size;
  iovec part{data, size};
  msghdr message{.msg_iov = &part, .msg_iovlen = 1};
  bool as_it_stands = false;
  const ssize_t result =
      pass(receiving(IoFunction::recvfrom, socket, flags, caller, &message), [&] {
        as_it_stands = true;
        return NEXT(recvfrom)(socket, data, size, flags, from, from_size);
      });
  // Only a stream is read in pieces, and its bytes come with no name.
  if (result >= 0 && wants_name && !as_it_stands) *from_size = 0;
  return result;
}

}  // namespace

REPLACES ssize_t read(int descriptor, void* data, std::size_t size) {
  return pass_bytes(reading(IoFunction::read, descriptor, CALLER), data, size,
                    [&] { return NEXT(read)(descriptor, data, size); });
}

REPLACES ssize_t __read_chk(int descriptor, void* data, std::size_t size, std::size_t room) {
  const auto call = [&] { return NEXT(__read_chk)(descriptor, data, size, room); };
  return size > room ? call()
                     : pass_bytes(reading(IoFunction::read, descriptor, CALLER), data, size, call);
}

REPLACES ssize_t readv(int descriptor, const iovec* parts, int count) {
  return pass_parts(reading(IoFunction::readv, descriptor, CALLER), parts, count,
                    [&] { return NEXT(readv)(descriptor, parts, count); });
}

REPLACES int eventfd_read(int descriptor, eventfd_t* amount) {
  const ssize_t count =
      pass_bytes(reading(IoFunction::read, descriptor, CALLER), amount, sizeof *amount,
                 [&] { return NEXT(read)(descriptor, amount, sizeof *amount); });
  return count == sizeof *amount ? 0 : -1;
}

REPLACES ssize_t recv(int socket, void* data, std::size_t size, int flags) {
  return pass_bytes(receiving(IoFunction::recv, socket, flags, CALLER), data, size,
                    [&] { return NEXT(recv)(socket, data, size, flags); });
}

REPLACES ssize_t __recv_chk(int socket, void* data, std::size_t size, std::size_t room, int flags) {
  const auto call = [&] { return NEXT(__recv_chk)(socket, data, size, room, flags); };
  return size > room
             ? call()
             : pass_bytes(receiving(IoFunction::recv, socket, flags, CALLER), data, size, call);
}

REPLACES ssize_t recvfrom(int socket, void* data, std::size_t size, int flags, sockaddr* from,
                          socklen_t* from_size) {
  return receive_from(socket, data, size, flags, from, from_size, CALLER);
}

REPLACES ssize_t __recvfrom_chk(int socket, void* data, std::size_t size, std::size_t room,
                                int flags, sockaddr* from, socklen_t* from_size) {
  if (size > room) return NEXT(__recvfrom_chk)(socket, data, size, room, flags, from, from_size);
  return receive_from(socket, data, size, flags, from, from_size, CALLER);
}

REPLACES ssize_t recvmsg(int socket, msghdr* message, int flags) {
  return pass(receiving(IoFunction::recvmsg, socket, flags, CALLER, message),
              [&] { return NEXT(recvmsg)(socket, message, flags); });
}

REPLACES int accept(int socket, sockaddr* peer, socklen_t* size) {
  return static_cast<int>(pass({IoFunction::accept, Operation::accept, socket, CALLER},
                               [&] { return NEXT(accept)(socket, peer, size); }));
}

REPLACES int accept4(int socket, sockaddr* peer, socklen_t* size, int flags) {
  const auto call = [&] { return NEXT(accept4)(socket, peer, size, flags); };
  if ((flags & ~(SOCK_NONBLOCK | SOCK_CLOEXEC)) != 0) return call();
  return static_cast<int>(pass({IoFunction::accept, Operation::accept, socket, CALLER}, call));
}

REPLACES ssize_t write(int descriptor, const void* data, std::size_t size) {
  return pass_bytes(writing(IoFunction::write, descriptor, CALLER), data, size,
                    [&] { return NEXT(write)(descriptor, data, size); });
}

REPLACES ssize_t writev(int descriptor, const iovec* parts, int count) {
  return pass_parts(writing(IoFunction::writev, descriptor, CALLER), parts, count,
                    [&] { return NEXT(writev)(descriptor, parts, count); });
}

REPLACES ssize_t pwritev2(int descriptor, const iovec* parts, int count, off_t offset, int flags) {
  const Form form = offset == -1 && flags == 0 ? Form::file : Form::unknown;
  return pass_parts(writing(IoFunction::writev, descriptor, CALLER, form), parts, count,
                    [&] { return NEXT(pwritev2)(descriptor, parts, count, offset, flags); });
}

REPLACES ssize_t pwritev64v2(int descriptor, const iovec* parts, int count, off64_t offset,
                             int flags) __attribute__((alias("pwritev2")));

REPLACES int eventfd_write(int descriptor, eventfd_t amount) {
  const ssize_t count =
      pass_bytes(writing(IoFunction::write, descriptor, CALLER), &amount, sizeof amount,
                 [&] { return NEXT(write)(descriptor, &amount, sizeof amount); });
  return count == sizeof amount ? 0 : -1;
}

REPLACES ssize_t send(int socket, const void* data, std::size_t size, int flags) {
  return pass_bytes(sending(IoFunction::send, socket, flags, CALLER), data, size,
                    [&] { return NEXT(send)(socket, data, size, flags); });
}

REPLACES ssize_t sendto(int socket, const void* data, std::size_t size, int flags,
                        const sockaddr* to, socklen_t to_size) {
  const auto call = [&] { return NEXT(sendto)(socket, data, size, flags, to, to_size); };
  // sendmsg would cut such an address short, where sendto refuses it.
  if (to && to_size > sizeof(sockaddr_storage)) return call();
  iovec part{const_cast<void*>(data), size};
  const msghdr message{.msg_name = const_cast<sockaddr*>(to),
                       .msg_namelen = to_size,
                       .msg_iov = &part,
                       .msg_iovlen = 1};
  return pass(sending(IoFunction::sendto, socket, flags, CALLER, &message), call);
}

REPLACES ssize_t sendmsg(int socket, const msghdr* message, int flags) {
  return pass(sending(IoFunction::sendmsg, socket, flags, CALLER, message),
              [&] { return NEXT(sendmsg)(socket, message, flags); });
}

REPLACES int sendmmsg(int socket, mmsghdr* messages, unsigned count, int flags) {
  return static_cast<int>(pass(writing(IoFunction::sendmmsg, socket, CALLER, Form::unknown),
                               [&] { return NEXT(sendmmsg)(socket, messages, count, flags); }));
}

REPLACES ssize_t sendfile(int to, int from, off_t* offset, std::size_t size) noexcept {
  return pass(writing(IoFunction::sendfile, to, CALLER, Form::unknown),
              [&] { return NEXT(sendfile)(to, from, offset, size); });
}

REPLACES ssize_t sendfile64(int to, int from, off64_t* offset, std::size_t size) noexcept
    __attribute__((alias("sendfile")));

REPLACES ssize_t splice(int from, off64_t* from_offset, int to, off64_t* to_offset,
                        std::size_t size, unsigned flags) {
  return pass(writing(IoFunction::splice, to, CALLER, Form::unknown),
              [&] { return NEXT(splice)(from, from_offset, to, to_offset, size, flags); });
}

REPLACES ssize_t tee(int from, int to, std::size_t size, unsigned flags) {
  return pass(writing(IoFunction::splice, to, CALLER, Form::unknown),
              [&] { return NEXT(tee)(from, to, size, flags); });
}

REPLACES ssize_t vmsplice(int pipe, const iovec* parts, std::size_t count, unsigned flags) {
  return pass(writing(IoFunction::splice, pipe, CALLER, Form::unknown),
              [&] { return NEXT(vmsplice)(pipe, parts, count, flags); });
}

}  // namespace loopscope::probe
