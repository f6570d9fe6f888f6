format: 1
paths:
  - title: The idea in an hour
    about: Why a server needs a loop, and what one turn of it does.
    lessons: [1, 2, 3, 4, 10]
  - title: Reading libevent's source
    about: Its timers, descriptors, signals and threads, from 1.4 to 2.1.
    lessons: [1, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]
  - title: Building servers
    about: From an echo server to framing, proxies and many cores.
    lessons: [1, 2, 3, 10, 11, 12, 26, 27, 28, 29, 24, 30, 21, 31, 25, 32, 33]
