// A seeded program that uses evbuffers and bufferevents at random, also from their callbacks.
#pragma once

#include <random>

#include "fixture.h"

namespace loopscope::testing {

class RandomBuffers {
 public:
  using Inspect = std::function<void(const RandomBuffers&)>;

  // `inspect` is called after every action, and on entering each callback.
  RandomBuffers(unsigned seed, Inspect inspect) : dice_(seed), inspect_(std::move(inspect)) {
    for (evbuffer*& buf : own) buf = evbuffer_new();
  }
  RandomBuffers(const RandomBuffers&) = delete;
  RandomBuffers& operator=(const RandomBuffers&) = delete;
  ~RandomBuffers() {
    for (bufferevent* bev : bufferevents) {
      if (bev) bufferevent_free(bev);
    }
    for (evbuffer* buf : own) evbuffer_free(buf);
    reactor.turn();
  }

  void run(int actions) {
    for (int i = 0; i < actions; ++i) roll(8) == 0 ? loop() : act();
  }

  int roll(std::size_t sides) { return static_cast<int>(dice_() % sides); }
  int some_size() { return roll(roll(3) == 0 ? text.size() : 100); }
  short some_directions() { return static_cast<short>(EV_READ * (1 + roll(3))); }

  evbuffer& some_buffer() {
    bufferevent* bev = bufferevents[roll(bufferevents.size())];
    if (!bev || roll(2) == 0) return *own[roll(own.size())];
    return roll(2) == 0 ? *bev->input : *bev->output;
  }

  void adopt(std::size_t slot, bufferevent* bev) {
    bufferevents.at(slot) = bev;
    set_callbacks(*bev);
    bufferevent_enable(bev, EV_READ);
  }

  // What only one engine can do. `make` fills an empty slot, for a socket that it may use.
  std::function<void()> act_in_own_way;
  std::function<void(std::size_t slot, int fd)> make = [this](std::size_t slot, int fd) {
    adopt(slot, bufferevent_new(fd, nullptr, nullptr, nullptr, nullptr));
  };

  static inline const std::string text = [] {
    std::string lines;
    while (lines.size() < 6000) lines += std::string(lines.size() % 97, 'x') + "\r\n";
    return lines;
  }();
  Reactor reactor;
  std::array<evbuffer*, 2> own{};
  std::array<bufferevent*, 3> bufferevents{};  // null where freed

 private:
  void set_callbacks(bufferevent& bev) {
    const evbuffercb on_data = [](bufferevent*, void* self) {
      static_cast<RandomBuffers*>(self)->react();
    };
    const everrorcb on_event = [](bufferevent*, short, void* self) {
      static_cast<RandomBuffers*>(self)->react();
    };
    const int missing = roll(10);
    bufferevent_setcb(&bev, missing == 0 ? nullptr : on_data, missing < 4 ? nullptr : on_data,
                      missing == 1 ? nullptr : on_event, this);
  }

  void react() {
    inspect_(*this);
    if (--calls_left_ < 0) return static_cast<void>(event_loopbreak());
    for (int i = roll(3); i > 0; --i) act();
  }

  void loop() {
    calls_left_ = 8;
    event_loop(EVLOOP_NONBLOCK | EVLOOP_ONCE);
    inspect_(*this);
  }

  void act() {
    const int choice = roll(act_in_own_way ? 10 : 7);
    if (choice < 3) {
      act_on_buffer(some_buffer());
    } else if (choice < 7) {
      act_on_slot(roll(bufferevents.size()));
    } else {
      act_in_own_way();
    }
    inspect_(*this);
  }

  void act_on_buffer(evbuffer& buf) {
    const int size = some_size();
    switch (roll(8)) {
      case 0: evbuffer_drain(&buf, size); break;
      case 1: evbuffer_remove(&buf, scratch_.data(), size); break;
      case 2: std::free(evbuffer_readln(&buf, nullptr, EVBUFFER_EOL_CRLF)); break;
      case 3: evbuffer_expand(&buf, size); break;
      case 4: evbuffer_add_printf(&buf, "%*s", size, ""); break;
      case 5: evbuffer_add_buffer(&some_buffer(), &buf); break;
      default: evbuffer_add(&buf, text.data(), size);
    }
  }

  void act_on_slot(std::size_t slot) {
    bufferevent* bev = bufferevents[slot];
    const int far = sockets_[slot].far.get();
    if (!bev) return make(slot, sockets_[slot].near.get());
    const int size = some_size();
    const short directions = some_directions();
    switch (roll(14)) {
      case 0: bufferevent_disable(bev, directions); break;
      case 1:
      case 2: bufferevent_enable(bev, directions); break;
      case 3: bufferevent_setwatermark(bev, directions, size / 4, some_size()); break;
      case 4: bufferevent_settimeout(bev, 3600 * (size % 3), 3600 * (size % 2)); break;
      case 5: set_callbacks(*bev); break;
      case 6: bufferevent_free(std::exchange(bufferevents[slot], nullptr)); break;
      case 7: recv(far, scratch_.data(), scratch_.size(), MSG_DONTWAIT); break;
      case 8:
        if (roll(5) == 0) shutdown(far, SHUT_WR);
        break;
      case 9:
      case 10: bufferevent_write(bev, text.data(), size); break;
      default: send(far, text.data(), size, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
  }

  std::mt19937 dice_;
  Inspect inspect_;
  std::array<Sockets, 3> sockets_;
  std::string scratch_ = text;
  int calls_left_ = 0;
};

}  // namespace loopscope::testing
