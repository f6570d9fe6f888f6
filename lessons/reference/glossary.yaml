# The terms that lessons link to, as in [timer heap](glossary:min-heap). A link may use the term
# or any name under `also`. Letter case, hyphens and a plural's ending do not matter.
format: 1
terms:
  # The pattern
  - term: event loop
    also: [loop, main loop]
    chinese: [事件循环, 事件主循环]
    means: A loop that sleeps until something has happened, calls the functions that asked to hear of it, and sleeps again. In libevent it is `event_base_loop`.
    lesson: 04-one-turn
  - term: reactor
    also: [Reactor pattern, dispatcher, initiation dispatcher]
    chinese: [反应堆, 反应器, Reactor 模式]
    means: The object that keeps a list of handlers, waits until any of them can go ahead, and calls those that can. The pattern is named after it. In libevent it is the `event_base`.
    lesson: 03-reactor-roles
  - term: proactor
    also: [Proactor pattern]
    chinese: [前摄器, 主动器, Proactor 模式]
    means: The reactor's opposite number. You start an operation, the system carries it out, and your handler is told that it is *done*. A reactor only tells you that you *may* start.
    lesson: 23-beyond
  - term: handle
    chinese: [句柄, 事件源]
    means: The Reactor pattern's word for a thing that the system can be asked to watch. On Unix it is a [file descriptor](glossary:).
    lesson: 03-reactor-roles
  - term: demultiplexer
    also: [synchronous event demultiplexer, event demultiplexer, I/O multiplexing, multiplexing, demultiplexing]
    chinese: [事件多路分发器, I/O 多路复用, I/O 复用, 多路分离器]
    means: One call that waits on many descriptors at once and says which are ready. [select](glossary:), [poll](glossary:) and [epoll](glossary:) are three.
    lesson: 03-reactor-roles
  - term: event handler
    also: [handler, concrete event handler]
    chinese: [事件处理器, 事件处理程序]
    means: The Reactor pattern's word for what you register, namely what to watch and what to call. In libevent it is a `struct event` with its [callback](glossary:).
    lesson: 03-reactor-roles
  - term: callback
    also: [callback function]
    chinese: [回调函数, 回调]
    means: A function of yours that the loop calls. It gets the descriptor, the conditions that happened and your argument. While it runs, the loop does nothing else.
    lesson: 01-first-timer
  - term: inversion of control
    also: [Hollywood principle]
    chinese: [控制反转]
    means: Your code does not decide what runs next. It hands functions to the loop, and the loop calls them.
    lesson: 03-reactor-roles
  - term: event
    also: [struct event]
    chinese: [事件]
    means: In libevent, a standing request rather than something that happened. A `struct event` says what to wait for and which function to call then.
    lesson: 05-struct-event
  - term: base
    also: [event base, event_base]
    chinese: [事件基, 反应堆实例]
    means: One reactor, with its own back end, timer heap and active queues. Each event belongs to one base, and one thread at a time runs its loop.
    lesson: 03-reactor-roles
  - term: iteration
    also: [turn, turn of the loop, pass]
    chinese: [一轮循环, 迭代]
    means: One trip round the loop. It chooses how long to wait, waits, queues what is ready or due, and runs one queue of callbacks.
    lesson: 04-one-turn
  - term: dispatch
    also: [dispatching]
    chinese: [事件分发, 分派]
    means: To call the handlers of what has happened. libevent also uses the word for the whole loop (`event_dispatch`) and for a back end's wait (`epoll_dispatch`).
    lesson: 04-one-turn
  - term: wait
    also: [the wait, sleep]
    chinese: [等待]
    means: The one place where the loop blocks, inside `epoll_wait`, `poll` or `select`. It ends when a descriptor is ready, its timeout passes or a signal arrives.
    lesson: 04-one-turn
  - term: blocking
    also: [block, blocking call, blocking I/O, blocked]
    chinese: [阻塞]
    means: A call blocks when it puts the thread to sleep until it can finish. A thread that is blocked on one client cannot hear any other.
    lesson: 02-blocking
  - term: non-blocking
    also: [nonblocking, non-blocking I/O, O_NONBLOCK]
    chinese: [非阻塞]
    means: A mode of a descriptor in which a call does what it can at once, and fails with [EAGAIN](glossary:) where it would have slept.
    lesson: 10-echo-server
  - term: busy-waiting
    also: [busy loop, spinning, spin, busy wait]
    chinese: [忙等待, 忙轮询]
    means: Asking again and again without sleeping. It misses nothing, and uses a whole processor to do so.
    lesson: 02-blocking
  - term: system call
    also: [syscall]
    chinese: [系统调用]
    means: A request to the [kernel](glossary:), such as `read` or `epoll_wait`. It costs far more than a call of a function, so a loop tries to make few.
  - term: kernel
    chinese: [内核]
    means: The part of the operating system that owns sockets, clocks and signals. It knows which descriptors a loop watches, but nothing of its events or timers.

  # An event's state
  - term: condition
    also: [event type, ev_events]
    chinese: [事件类型]
    means: Something an event can wait for, such as `EV_READ`, `EV_WRITE`, `EV_SIGNAL` or `EV_TIMEOUT`. `ev_events` holds those that are wanted, and `ev_res` those that happened.
    lesson: 05-struct-event
  - term: flag
    also: [ev_flags, state flag]
    chinese: [标志位, 状态标志]
    means: One bit of `ev_flags`. Most say that the event is in one of the base's structures at this moment, so several can be set at once.
    lesson: 06-flags
  - term: initialized
    also: [initialised, set up, idle, non-pending]
    chinese: [已初始化, 非未决]
    means: Filled in by `event_set` or `event_assign`, but in none of the base's structures. Only `EVLIST_INIT` is set, and nothing can happen to it.
    lesson: 06-flags
  - term: pending
    also: [added, pending event]
    chinese: [未决, 等待中]
    means: Added and waiting. The event is watched by the back end (`EVLIST_INSERTED`), has a deadline (`EVLIST_TIMEOUT`), or both.
    lesson: 06-flags
  - term: registered
    also: [inserted, registration, register, watched]
    chinese: [已注册, 注册]
    means: Known to the back end, which watches its descriptor or signal. The flag is `EVLIST_INSERTED`. A pure timer is never registered.
    lesson: 06-flags
  - term: active
    also: [activation, activate, activated, active event]
    chinese: [激活, 就绪事件]
    means: Queued to be called. An active event is not running. It leaves the queue, and loses `EVLIST_ACTIVE`, just before its callback starts.
    lesson: 06-flags
  - term: persistent
    also: [persistent event, EV_PERSIST, persistence, persist]
    chinese: [持久事件, 永久事件]
    means: Made with `EV_PERSIST`, so that it stays registered when its callback runs. In 2.1 its timeout repeats too. In 1.4 a timeout deletes it.
    lesson: 11-persist
  - term: one-shot
    also: [one-shot event, non-persistent]
    chinese: [一次性事件, 非持久事件]
    means: An event without `EV_PERSIST`. The loop deletes it just before its callback, which must add it again to hear more.
    lesson: 11-persist
  - term: internal event
    also: [internal, EVLIST_INTERNAL]
    chinese: [内部事件]
    means: An event that the library adds for itself, such as the reader of the signal pair. It does not keep the loop alive.
    lesson: 14-signal-pair
  - term: intrusive list
    also: [tail queue, TAILQ, TAILQ_ENTRY, TAILQ_HEAD, TAILQ_FOREACH, TAILQ_INSERT_TAIL, TAILQ_REMOVE, LIST_ENTRY, linked list, intrusive]
    chinese: [侵入式链表, 尾队列, 双向链表]
    means: A list whose links are fields of its members. Joining it allocates nothing, and a member can leave without a search.
    lesson: 05-struct-event
  - term: event queue
    also: [eventqueue, inserted list]
    chinese: [注册事件队列, 已注册事件队列, 已注册事件链表]
    means: In 1.4, the list of all [registered](glossary:) events. Nothing is dispatched from it. 2.1 has no such list, and keeps them in the [evmap](glossary:).

  # Timers
  - term: timer
    also: [timer event, pure timer]
    chinese: [定时器, 定时事件, 定时器事件, 超时事件, 计时器]
    means: An event that waits for nothing but its [deadline](glossary:). The kernel never hears of it. The loop just takes care not to sleep past it.
    lesson: 01-first-timer
  - term: timeout
    also: [relative timeout]
    chinese: [超时, 超时时间, 相对时间]
    means: A length of time. `event_add` turns its timeout into a [deadline](glossary:), and the loop turns the earliest deadline into the timeout of its wait.
    lesson: 07-deadlines
  - term: timeval
    also: [struct timeval, evutil_timeradd, evutil_timersub, evutil_timercmp, evutil_timerclear, evutil_timerisset]
    chinese: [时间值, 时间结构体]
    means: Seconds and microseconds, in which libevent keeps both a [timeout](glossary:) and a [deadline](glossary:). `evutil_timeradd` and its like add, subtract and compare them, carrying between the two fields.
  - term: deadline
    also: [absolute timeout, absolute time, expiry time]
    chinese: [到期时间, 绝对超时时间, 绝对时间]
    means: The reading of the base's clock at which a timeout is over. It is kept in `ev_timeout`, and is the heap's only key.
    lesson: 07-deadlines
  - term: due
    also: [expired, expiry, expire, overdue]
    chinese: [到期, 已超时]
    means: A timer is due when its deadline is now or earlier. The loop then deletes the event and queues it with `EV_TIMEOUT`.
    lesson: 07-deadlines
  - term: min-heap
    also: [heap, timer heap, binary heap, timeheap]
    chinese: [小根堆, 最小堆, 小顶堆, 时间堆]
    means: A tree kept in an array, in which no parent is later than its children. The earliest deadline is always in slot 0, and adding or removing one takes about log n moves.
    lesson: 08-heap
  - term: sift
    also: [sift up, sift down, sifting, shift up, shift down]
    chinese: [上浮, 下沉, 堆调整]
    means: How a heap is mended. A [hole](glossary:) moves up past later parents, or down past earlier children, until the event fits in it.
    lesson: 08-heap
  - term: hole
    chinese: [空穴, 空位]
    means: The empty slot that travels during a [sift](glossary:). Others move into it, so the sifted event is written only once.
    lesson: 08-heap
  - term: tie
    also: [unstable, stable, equal deadlines]
    chinese: [相同到期时间, 不稳定排序]
    means: Two equal deadlines. A heap does not remember which came first, so ties need not fire in the order of adding.
    lesson: 08-heap
  - term: time cache
    also: [cached time, tv_cache]
    chinese: [时间缓存]
    means: The clock's reading when the last wait ended. The loop takes it for "now" during all the callbacks that follow, however long they run.
    lesson: 09-time-cache
  - term: monotonic clock
    also: [monotonic, CLOCK_MONOTONIC, monotonic time]
    chinese: [单调时钟, 单调时间]
    means: A clock that only goes forward, from an arbitrary start. Nobody can set it, so deadlines are kept on it.
    lesson: 09-time-cache
  - term: wall clock
    also: [system time, calendar time, real time]
    chinese: [墙上时钟, 系统时间]
    means: The date and time of day. It can be set, and so can jump either way.
    lesson: 09-time-cache
  - term: time correction
    also: [clock correction, correction]
    chinese: [时间校正]
    means: What 1.4 does if it has no monotonic clock and the wall clock goes back. `timeout_correct` moves every deadline back by as much.
    lesson: 09-time-cache
  - term: virtual clock
    also: [virtual time]
    chinese: [虚拟时钟]
    means: The clock that loopscope gives a lesson's program. It moves only when the program waits or sleeps, so every run takes the same steps.
  - term: repeating timeout
    also: [persistent timeout, periodic timer, interval, repeating timer, persistent timer]
    chinese: [周期定时器, 持久超时]
    means: In 2.1, the timeout of a persistent event. Just before each callback the loop sets the next deadline, one interval after the last.
    lesson: 20-repeating-timeouts
  - term: drift
    chinese: [漂移, 累积误差]
    means: Lateness that adds up, when each deadline is counted from the time its predecessor really ran. Counting from the old deadline avoids it.
    lesson: 20-repeating-timeouts
  - term: idle timeout
    also: [inactivity timeout]
    chinese: [空闲超时]
    means: A timeout that starts again whenever a connection does something, and so fires only after a silence.
    lesson: 07-deadlines
  - term: common timeout
    also: [common-timeout list, common timeout queue]
    chinese: [公共超时, 通用超时队列]
    means: In 2.1, a sorted list for many timers of one duration. A new one nearly always belongs at the tail, and the whole list takes one slot of the heap.
    lesson: 20-repeating-timeouts

  # I/O
  - term: file descriptor
    also: [descriptor, fd]
    chinese: [文件描述符]
    means: The small number by which a process names an open socket, pipe or file. Once it is closed, the number is given out again.
    lesson: 02-blocking
  - term: socket
    also: [connection]
    chinese: [套接字]
    means: One end of a connection. The kernel keeps a buffer of the bytes that have arrived at it, and another of those yet to be sent.
    lesson: 10-echo-server
  - term: listening socket
    also: [listener, accept]
    chinese: [监听套接字]
    means: A socket that receives connections instead of bytes. It is readable when a client is waiting, and `accept` then gives a new descriptor for that client.
    lesson: 10-echo-server
  - term: backlog
    also: [accept queue, listen queue]
    chinese: [全连接队列, 积压队列]
    means: The connections that the kernel has completed and the program has not yet accepted.
    lesson: 02-blocking
  - term: readiness
    also: [ready, readiness notification]
    chinese: [就绪, 就绪通知]
    means: A descriptor is ready when a call on it would not block. That is all the loop tells you. Reading or writing is still your job.
    lesson: 10-echo-server
  - term: readable
    chinese: [可读]
    means: A `read` would return at once, with bytes, with the end of the input, or with an error.
    lesson: 10-echo-server
  - term: writable
    also: [writeable]
    chinese: [可写]
    means: There is room in the [send buffer](glossary:). That is nearly always so, so watch for it only while you have something to send.
    lesson: 12-back-pressure
  - term: hang-up
    also: [end of file, EOF, hangup, hangs up]
    chinese: [对端关闭, 挂断]
    means: The other side has closed. The descriptor becomes readable and stays so, and `read` returns 0.
    lesson: 10-echo-server
  - term: EAGAIN
    also: [EWOULDBLOCK]
    chinese: [资源暂时不可用]
    means: The error by which a non-blocking call says "not now". Nothing is wrong. Wait until the descriptor is ready, and try again.
    lesson: 10-echo-server
  - term: send buffer
    also: [socket buffer, receive buffer, kernel buffer]
    chinese: [发送缓冲区, 套接字缓冲区]
    means: The kernel's store of bytes on their way through a socket. It is of limited size, and fills when the other side stops reading.
    lesson: 12-back-pressure
  - term: short write
    also: [partial write]
    chinese: [部分写入]
    means: A `write` that takes only some of the bytes, because the send buffer filled. The rest are yours to keep and send later.
    lesson: 12-back-pressure
  - term: back-pressure
    also: [backpressure, flow control]
    chinese: [背压, 反压, 流量控制]
    means: Making a fast sender wait for a slow receiver. A server applies it by not reading from a client while its output to that client is stuck.
    lesson: 12-back-pressure
  - term: level-triggered
    also: [level triggering]
    chinese: [水平触发, 条件触发]
    means: Reported by every wait for as long as it is true. Bytes that you leave unread wake the loop again. This is libevent's default.
    lesson: 30-edge-and-level
  - term: edge-triggered
    also: [edge triggering, EV_ET]
    chinese: [边缘触发, 边沿触发]
    means: Reported only when something new happens, so the callback must read until `EAGAIN`. 2.1 offers it on epoll, as `EV_ET`.
    lesson: 30-edge-and-level
  - term: back end
    also: [backend, eventop, method]
    chinese: [后端, I/O 复用机制]
    means: libevent's wrapper round one [demultiplexer](glossary:). It is a table of functions to add, delete and wait, so the loop is the same with any of them.
    lesson: 13-back-ends
  - term: select
    chinese: [select 多路复用]
    means: The oldest demultiplexer. Every wait passes bit sets of descriptors to the kernel, and the caller then scans them up to the highest number.
    lesson: 13-back-ends
  - term: poll
    chinese: [poll 多路复用, 轮询]
    means: A demultiplexer that is given an array, with an entry for each watched descriptor. Every wait passes the whole array in, and the caller scans it afterwards.
    lesson: 13-back-ends
  - term: epoll
    chinese: [epoll 多路复用]
    means: Linux's demultiplexer. The kernel remembers what is watched, and a wait returns only what is ready, so idle connections cost nothing.
    lesson: 13-back-ends
  - term: interest list
    also: [interest set, interest]
    chinese: [兴趣列表, 监听集合]
    means: The descriptors and directions that an epoll instance watches. It lives in the kernel, and `epoll_ctl` changes it.
    lesson: 13-back-ends
  - term: evmap
    also: [event map, io map, signal map]
    chinese: [事件映射表]
    means: In 2.1, the table from each descriptor or signal to its events. It counts readers and writers, and tells the back end only when a count leaves or reaches 0.
    lesson: 18-evmap
  - term: changelist
    chinese: [变更列表]
    means: An option of 2.1 that saves up changes to the interest list until the next wait, so that those which cancel out cost no system call.

  # Buffers
  - term: evbuffer
    also: [byte queue]
    chinese: [缓冲区, 字节队列]
    means: libevent's queue of bytes, in the program's own memory. Bytes are added at its back and removed from its front, and it grows as needed.
  - term: chain
    also: [evbuffer chain]
    chinese: [缓冲块, 链表节点]
    means: One block of memory in 2.1's [evbuffer](glossary:), which is a linked list of them. A chain holds drained bytes, then data, and then free room.
  - term: drain
    also: [draining, drained]
    chinese: [排空, 移除]
    means: To remove bytes from the front of an [evbuffer](glossary:). The rest do not move, because only `misalign` rises.
  - term: realign
    also: [realigning, realigned]
    chinese: [重新对齐]
    means: To move a buffer's data to the start of its block, so that the [drained](glossary:) bytes in front become free room behind it.
  - term: zero copy
    chinese: [零拷贝]
    means: Passing bytes on by changing pointers. `evbuffer_add_buffer` relinks [chains](glossary:), so it takes as long for a megabyte as for a byte.
  - term: bufferevent
    also: [buffered event]
    chinese: [缓冲事件, 带缓冲的事件]
    means: Two events and two [evbuffers](glossary:) that do the reading and writing for one connection. The program is called when bytes are in the [input](glossary:input buffer), and not when a descriptor is ready.
    lesson: 28-bufferevents
  - term: input buffer
    chinese: [输入缓冲区, 读缓冲区]
    means: The bytes that a [bufferevent](glossary:) has read from the kernel, and that the program has yet to take.
    lesson: 28-bufferevents
  - term: output buffer
    chinese: [输出缓冲区, 写缓冲区]
    means: The bytes that the program has given to a [bufferevent](glossary:), and that the kernel has yet to take. Nothing limits its size, so the program must apply [back-pressure](glossary:).
    lesson: 28-bufferevents
  - term: watermark
    also: [water mark]
    chinese: [水位, 水位线]
    means: A length of a buffer at which a [bufferevent](glossary:) acts. Each direction has a [low](glossary:low watermark) and a [high](glossary:high watermark) one.
    lesson: 28-bufferevents
  - term: low watermark
    also: [low-water mark, low mark]
    chinese: [低水位]
    means: The read callback is not called until the input holds at least this much. The write callback is not called until the output holds at most this much. Both are 0 at first.
    lesson: 28-bufferevents
  - term: high watermark
    also: [high-water mark, high mark]
    chinese: [高水位]
    means: When the input holds this much, reading is [suspended](glossary:). At first it is 0, which means no limit. On a socket's output it has no effect.
    lesson: 28-bufferevents
  - term: suspended
    also: [suspend, suspended reading]
    chinese: [挂起, 暂停读取]
    means: Reading that is enabled, but that the library has stopped because the input is at its [high watermark](glossary:). It resumes by itself when the input is drained.
  - term: framing
    also: [message boundary, partial message]
    chinese: [分帧, 消息边界, 粘包, 拆包]
    means: Finding where each message ends in a stream of bytes, by a delimiter or a length. One read may bring half a message, or three, so what is incomplete stays in the [input buffer](glossary:).
    lesson: 27-framing
  - term: bufferevent pair
    also: [paired bufferevents]
    chinese: [成对的 bufferevent]
    means: Two [bufferevents](glossary:) with no socket between them. The output of each is moved straight to the input of the other.
  - term: connection listener
    also: [evconnlistener]
    chinese: [连接监听器]
    means: An object that waits on a [listening socket](glossary:), accepts every client that is waiting, and calls the program with each new descriptor.

  # Signals
  - term: signal
    chinese: [信号]
    means: A numbered notice from the kernel, such as `SIGINT` for Ctrl+C. It interrupts the program between any two instructions.
    lesson: 14-signal-pair
  - term: signal handler
    chinese: [信号处理函数, 信号捕捉函数, 信号处理器]
    means: The function that the kernel runs when a signal arrives, in the middle of whatever was going on. libevent's own only takes a note. Your callback runs later, from the loop.
    lesson: 14-signal-pair
  - term: signal event
    chinese: [信号事件]
    means: An event with `EV_SIGNAL`, whose `ev_fd` holds a signal's number. Its callback is an ordinary one, and may do anything.
    lesson: 14-signal-pair
  - term: async-signal-safe
    also: [signal-safe, async-signal safety]
    chinese: [异步信号安全]
    means: Safe to call from a signal handler. `write` is. `malloc` and `printf` are not, for the signal may have interrupted one of them halfway.
  - term: socket pair
    also: [signal pair, socketpair, self-pipe, self-pipe trick, signal pipe]
    chinese: [套接字对, 信号管道, 统一事件源]
    means: Two connected sockets, both in this process. The signal handler writes a byte to one and the loop watches the other, so a signal can end a wait that has not yet begun. 2.1 uses a pipe.
    lesson: 14-signal-pair
  - term: race
    also: [race condition, lost wake-up]
    chinese: [竞态条件, 竞争条件]
    means: A fault that depends on which of two things happens first. A signal that lands after the loop has looked for one, but before it sleeps, is the classic case.
    lesson: 14-signal-pair
  - term: EINTR
    also: [interrupted system call]
    chinese: [系统调用被中断]
    means: The error with which a wait returns early because a signal handler ran. The loop does not treat it as a failure.
    lesson: 14-signal-pair
  - term: disposition
    also: [signal disposition, sigaction]
    chinese: [信号处置, 信号处理方式]
    means: What a process does on a signal, be it the default, nothing, or a handler. libevent saves the old one, and puts it back when the signal's last event is deleted.
    lesson: 15-signal-counters
  - term: signal counter
    also: [counter, evsigcaught]
    chinese: [信号计数]
    means: In 1.4, how often a signal has arrived since the loop last looked. It becomes the number of times the callback is called.
    lesson: 15-signal-counters
  - term: countdown
    also: [ncalls, ev_ncalls, ev_pncalls, calls owed]
    chinese: [剩余调用次数]
    means: The calls still owed to an event. The dispatcher counts them down in a local variable, and `ev_pncalls` points there so that `event_del` can stop them.
    lesson: 15-signal-counters

  # Dispatch
  - term: active queue
    also: [activequeues, ready queue, queue]
    chinese: [激活队列, 就绪队列, 活动队列, 激活事件队列, 已激活事件队列]
    means: The events whose callbacks are waiting to run, first come first served. A base has one for each priority.
    lesson: 16-priorities
  - term: priority
    chinese: [优先级]
    means: The number of the active queue that an event joins. The lowest number runs first, and a new event gets the middle one.
    lesson: 16-priorities
  - term: starvation
    also: [starve, starved]
    chinese: [饥饿, 饿死]
    means: Being ready but never called, because something more urgent is always ready too. libevent does nothing to prevent it.
    lesson: 16-priorities
  - term: pre-emption
    also: [preemption, pre-empt, run to completion]
    chinese: [抢占]
    means: Stopping one piece of work for a more urgent one. A callback is never pre-empted. 2.1 can leave a queue between two callbacks, but 1.4 finishes it.
  - term: loopexit
    also: [loop exit]
    chinese: [退出循环]
    means: A request to stop once the present queue of callbacks is done, perhaps after a delay. It is carried by an ordinary one-shot event.
    lesson: 17-ending
  - term: loopbreak
    also: [loop break]
    chinese: [中断循环]
    means: A request to stop as soon as the running callback returns. Other active events stay in their queues.
    lesson: 17-ending
  - term: closure
    chinese: [闭包类型, 回调类型]
    means: In 2.1, a small number in each event that says how to call it, whether once, once for each signal, after setting the next deadline, or as a finalizer.
  - term: deferred callback
    also: [active later, later queue]
    chinese: [延迟回调]
    means: In 2.1, a callback that is queued without an event. When there are too many, the rest wait for the next iteration so that I/O is not starved.

  # Threads
  - term: thread
    chinese: [线程]
    means: A line of execution that shares memory with others. 1.4 has no locks, so a base belongs to one thread. 2.1 can be told to lock.
    lesson: 21-threads
  - term: loop thread
    also: [owner thread, main thread]
    chinese: [事件循环线程, 主线程]
    means: Whichever thread is inside a base's loop. libevent calls it the main thread, though it need not be the one that ran `main`.
    lesson: 21-threads
  - term: base lock
    also: [lock, mutex, th_base_lock]
    chinese: [互斥锁]
    means: In 2.1, the lock that guards a base's structures. The loop holds it all the time, except while it waits and while a callback runs.
    lesson: 21-threads
  - term: nolock
    also: [nolock function, _nolock_]
    chinese: [不加锁版本]
    means: The ending of a function that expects its caller to hold the base lock already. `event_add` locks, and then calls `event_add_nolock_`.
    lesson: 19-event-add
  - term: wake-up
    also: [wakeup, notification, notify]
    chinese: [唤醒, 通知主线程]
    means: How another thread ends the loop's wait, so that it sees a change. It writes to a descriptor that the loop watches.
    lesson: 21-threads
  - term: eventfd
    chinese: [事件通知描述符]
    means: A Linux descriptor that holds just a counter, and is readable while that is above 0. 2.1 uses one for its [wake-up](glossary:).
    lesson: 21-threads
  - term: condition variable
    chinese: [条件变量]
    means: A place where a thread sleeps, with the lock released, until another wakes it. `event_del` waits on one while the event's callback runs in another thread.
    lesson: 21-threads
  - term: deadlock
    chinese: [死锁]
    means: Two threads, each waiting for the other. One holds your lock and waits in `event_del` for a callback, which is waiting for that lock.
    lesson: 22-finalizing
  - term: finalizer
    also: [finalizing, finalize, finalization, finaliser]
    chinese: [终结器, 终结回调]
    means: In 2.1, a last callback, which the loop runs when the event's own can no longer be running. It is the safe place to free what that one uses.
    lesson: 22-finalizing
  - term: use after free
    also: [dangling pointer]
    chinese: [释放后使用, 悬空指针]
    means: Touching memory that has been freed. A base points at every event that is pending or active, so delete an event before you free it.
    lesson: 22-finalizing
  - term: debug mode
    chinese: [调试模式]
    means: A switch of 2.1 that keeps track of every event, and aborts on misuse such as setting up one that is still added. It logs nothing.
    lesson: 19-event-add

  # Building servers
  - term: acceptor
    also: [Acceptor-Connector pattern]
    chinese: [接受器]
    means: The handler of a [listening socket](glossary:). It accepts each connection, and hands it to another handler, which serves it.
    lesson: 29-proxy
  - term: connector
    also: [non-blocking connect, EINPROGRESS]
    chinese: [连接器, 非阻塞连接]
    means: The code that opens a connection without blocking. It calls `connect`, waits until the socket is [writable](glossary:), and asks `SO_ERROR` how it went.
    lesson: 29-proxy
  - term: one loop per thread
    also: [multi-reactor]
    chinese: [多 Reactor, 主从 Reactor]
    means: A way to use many cores. Each thread runs a loop of its own, and each connection belongs to one of them.
    lesson: 31-many-cores
  - term: C10K problem
    also: [C10K]
    chinese: [C10K 问题]
    means: How one server can hold 10,000 connections, most of them idle. A thread for each costs memory, and [poll](glossary:) costs time in every wait. [epoll](glossary:) costs little of either.
    lesson: 32-c10k

  # Beyond
  - term: completion
    also: [completion notification, asynchronous I/O, IOCP, io_uring]
    chinese: [完成通知, 异步 I/O, 完成端口]
    means: Word that an operation has been carried out, with its result. Windows' IOCP and Linux's io_uring report completions where epoll reports [readiness](glossary:).
    lesson: 23-beyond
  - term: coroutine
    also: [async/await, await]
    chinese: [协程]
    means: A function that can pause and be resumed. An `await` registers a callback that resumes it, so the code reads as if it blocked, with a loop underneath.
    lesson: 33-coroutines
  - term: thread pool
    also: [worker thread]
    chinese: [线程池]
    means: Threads that do slow or blocking work for a loop, and wake it with the result. libuv reads files this way.
    lesson: 31-many-cores
