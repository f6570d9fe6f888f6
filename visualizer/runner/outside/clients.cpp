#include "runner/outside/clients.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>

namespace loopscope {
namespace {

// Small and fixed, so that a client that stalls holds the program up soon, and after the same
// number of bytes on every run: the window is below TCP's first congestion window, which is the one
// that it falls back to after a pause. With loopback's own huge segments such a window would move
// only on timers.
constexpr int receive_buffer = 4 * 1024;
constexpr int segment_size = 1024;
constexpr int connect_patience_ms = 100;

void set_option(const Descriptor& socket, int level, int option, int value) {
  setsockopt(socket.get(), level, option, &value, sizeof value);
}

template <typename Address>
std::pair<Descriptor, Outcome> connect_to(int family, const Address& address) {
  Descriptor socket(::socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                    "make a socket");
  set_option(socket, SOL_SOCKET, SO_RCVBUF, receive_buffer);
  set_option(socket, SOL_SOCKET, SO_SNDBUF, receive_buffer);
  set_option(socket, IPPROTO_TCP, TCP_MAXSEG, segment_size);
  set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  setsockopt(socket.get(), IPPROTO_TCP, TCP_CONGESTION, "reno",
             4);  // it does not pace by real time
  const int result =
      connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
  pollfd connected{socket.get(), POLLOUT};
  if (result != 0 && errno != EINPROGRESS) return {Descriptor(), Outcome::nobody_listens};
  // A port that nobody listens on refuses at once.
  if (poll(&connected, 1, connect_patience_ms) == 0) return {Descriptor(), Outcome::queue_is_full};
  if (connected.revents != POLLOUT) return {Descriptor(), Outcome::nobody_listens};
  return {std::move(socket), Outcome::done};
}

// Both kinds of address have their port in the same place.
std::uint16_t port_of(const Descriptor& socket) {
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

}  // namespace

void Clients::Client::send_what_fits() {
  socket.write_from(unsent);
  if (ends_stream && unsent.empty()) shutdown(socket.get(), SHUT_WR);
}

Outcome Clients::perform(const Action& action) {
  const auto client = std::ranges::find(clients_, action.client, &Client::name);
  if (action.kind == Action::Kind::client_connect) {
    return client == clients_.end() ? connect(action.client) : Outcome::already_connected;
  }
  if (client == clients_.end()) return Outcome::not_connected;
  if (action.kind == Action::Kind::client_hang_up) {
    clients_.erase(client);
  } else if (action.kind == Action::Kind::client_send ||
             action.kind == Action::Kind::client_end_stream) {
    if (client->ends_stream) return Outcome::stream_is_ended;
    client->ends_stream = action.kind == Action::Kind::client_end_stream;
    client->unsent += action.text;
    client->send_what_fits();
  } else {
    client->stalled = action.kind == Action::Kind::client_stall;
  }
  return Outcome::done;
}

// The channel is the program's to write, so the address is checked to be a loopback one.
Outcome Clients::connect(const std::string& name) {
  const in_port_t port = channel_.listening_port;
  const in_addr_t host = channel_.listening_host;
  if (port == 0 || (host != 0 && ntohl(host) >> IN_CLASSA_NSHIFT != IN_LOOPBACKNET)) {
    return Outcome::nobody_listens;
  }
  auto [socket, outcome] =
      host != 0 ? connect_to(AF_INET, sockaddr_in{AF_INET, port, {host}})
                : connect_to(AF_INET6, sockaddr_in6{AF_INET6, port, 0, in6addr_loopback});
  if (!socket) return outcome;
  latest_ports_[name] = port_of(socket);
  unaccepted_[{latest_ports_[name], ntohs(port)}] = name;
  clients_.push_back({name, std::move(socket)});
  return Outcome::done;
}

std::optional<AcceptedClient> Clients::take_accepted(std::uint16_t from_port,
                                                     std::uint16_t to_port) {
  auto connection = unaccepted_.extract({from_port, to_port});
  if (connection.empty()) return std::nullopt;
  return AcceptedClient{connection.mapped(), latest_ports_[connection.mapped()] == from_port};
}

std::optional<ClientNews> Clients::next_news() {
  for (auto client = clients_.begin(); client != clients_.end(); ++client) {
    ClientNews news{client->name, exchange(*client)};
    if (!news.received.empty()) return news;
    if (client->socket) continue;
    clients_.erase(client);
    return news;
  }
  return std::nullopt;
}

// An acknowledgement left to the kernel's timer would make the run depend on real time. Sending it
// now may release more data, so this goes on until nothing moves.
std::string Clients::exchange(Client& client) {
  std::string received;
  for (std::size_t had = SIZE_MAX; client.socket && had != received.size();) {
    had = received.size();
    client.send_what_fits();
    set_option(client.socket, IPPROTO_TCP, TCP_QUICKACK, 1);
    if (!client.stalled && had < probe::output_limit) client.socket.read_into(received);
  }
  return received;
}

bool Clients::have_news() const {
  return std::ranges::any_of(clients_, [](const Client& client) {
    const int wanted = (client.stalled ? 0 : POLLIN) | (client.unsent.empty() ? 0 : POLLOUT);
    pollfd ready{client.socket.get(), static_cast<short>(wanted)};
    return !client.socket || (poll(&ready, 1, 0) == 1 && (ready.revents & wanted) != 0);
  });
}

}  // namespace loopscope
