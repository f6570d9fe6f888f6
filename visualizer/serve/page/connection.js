// The WebSocket to `loopscope serve`. It keeps each event until loopscope has taken it, and sends it
// again after a dropped connection or a reload. messages.h is the other side.
"use strict";

class Connection {
  static #mostInFlight = 200;
  static #patience = 20_000;  // milliseconds without an answer, after which the link counts as dead
  static #closedForAnotherTab = 4000;
  static #closedForMessage = [1007, 1009];

  events = [];  // those not yet taken
  #page = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #count = 0;
  #lastSent = 0;
  #socket = null;
  #failures = 0;
  #timer = 0;
  #heardAt = 0;
  #handlers;

  // `lost` is told "replaced" or "dropped". `received` is given each message, inflated and in order.
  constructor(handlers) {
    this.#handlers = handlers;
    this.#restore();
    window.addEventListener("pagehide", () => this.#store());
    setInterval(() => {
      if (this.events.length === 0 || document.hidden) this.#heardAt = performance.now();
      if (this.#socket && performance.now() - this.#heardAt > Connection.#patience) this.#closed();
    }, 1000);
  }

  open() {
    this.#forgetSocket();
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = this.#socket = new WebSocket(address);
    this.#heardAt = performance.now();
    socket.onclose = ({ code }) => this.#closed(code);
    socket.onopen = () => {
      this.#lastSent = 0;
      this.send({ type: "hello", page: this.#page });
      this.#handlers.opened();
      this.#flush();
    };
    // The next comes only when this one has been shown.
    socket.onmessage = async ({ data }) => {
      const inflated = await new Response(data.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
      if (socket !== this.#socket) return;
      this.#failures = 0;
      this.#heardAt = performance.now();
      this.#handlers.received(new Uint8Array(inflated));
      requestAnimationFrame(() => socket === this.#socket && this.send({ type: "shown" }));
    };
  }

  // For what need not be sent again.
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  report(event) {
    const merelyMoves = (one) => one?.passing && !Object.keys(one).some((key) => /^(wheel|swipe)/.test(key));
    const last = this.events.at(-1);
    if (merelyMoves(event) && merelyMoves(last) && last.number > this.#lastSent) {
      Object.assign(last, event);
    } else {
      this.events.push({ ...event, number: ++this.#count });
    }
    this.#flush();
  }

  taken(number) {
    while (this.events[0]?.number <= number) this.events.shift();
    this.#flush();
  }

  #flush() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    for (const event of this.events.slice(0, Connection.#mostInFlight)) {
      if (event.number <= this.#lastSent) continue;
      this.send(event);
      this.#lastSent = event.number;
    }
  }

  #forgetSocket() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onopen: null, onmessage: null }).close();
    this.#socket = null;
  }

  #closed(code) {
    this.#forgetSocket();
    if (code === Connection.#closedForAnotherTab) return this.#handlers.lost("replaced");
    if (Connection.#closedForMessage.includes(code)) this.events.shift();  // or it is refused for ever
    if (this.#failures > 0) this.#handlers.lost("dropped");
    this.#timer = setTimeout(() => this.open(), Math.min(100 * 2 ** this.#failures++, 2000));
  }

  // Storage may be turned off. A tab that is duplicated must not find it, so it is there only between pages.
  #store() {
    try {
      sessionStorage[location.pathname] = JSON.stringify([this.#page, this.#count, this.events]);
    } catch { /* the next page starts afresh */ }
  }

  #restore() {
    try {
      [this.#page, this.#count, this.events] = JSON.parse(sessionStorage[location.pathname]);
      sessionStorage.removeItem(location.pathname);
    } catch { /* there was no page before */ }
  }
}
