// Turns what the user does in a page into events for loopscope, and does what loopscope asks of the
// page in return. page_event.h and page_input.h are the other side. The site and `serve` share it.
"use strict";

class PageInput {
  static #cursors = ["default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize",
                     "pointer"];
  static #nowhere = { clientX: -1e6, clientY: -1e6 };
  static #longestPaste = 1_000_000;  // bytes, as JSON

  #canvas;
  #field = document.createElement("textarea");  // has the focus while the user types, for input methods
  #chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  #report;
  #isBehind;
  #typing = false;
  #fullScreen = false;
  #glide = 0;

  // `isBehind` tells whether a key has yet to take effect. `open` is given the files that the user brings.
  constructor(canvas, { report, isBehind, open, resized }) {
    this.#canvas = canvas;
    this.#report = report;
    this.#isBehind = isBehind;
    this.#addField();
    this.#listenToMouse();
    this.#listenToFingers();
    this.#listenToKeys();
    this.#listenToText();
    this.#listenToFiles(open);
    this.#listenToWindow(resized);
  }

  // In the display's own pixels.
  size() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    const pixels = (length) => Math.max(Math.round(length * devicePixelRatio), 1);
    return { width: pixels(width), height: pixels(height), density: devicePixelRatio };
  }

  follow({ typing, caret, cursor, fullScreen }) {
    this.#canvas.style.cursor = PageInput.#cursors[cursor] ?? "default";
    this.#typing = typing;
    if (typing) {
      Object.assign(this.#field.style, { left: `${caret[0]}px`, top: `${caret[1]}px` });
      this.#field.focus({ preventScroll: true });
    } else {
      this.#field.blur();
    }
    if (fullScreen === this.#fullScreen) return;
    this.#fullScreen = fullScreen;
    // A browser may refuse, and the picture then fills the window as before.
    if (fullScreen) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Over plain HTTP, only the older way is allowed.
      const supply = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", supply);
      if (!document.execCommand("copy")) this.tell("The browser did not let this page copy. Try again.");
      document.removeEventListener("copy", supply);
    }
  }

  chooseFiles() {
    this.#chooser.click();
  }

  tell(text) {
    this.#reportText({ type: "notice" }, text);
  }

  // Encoding replaces half of a surrogate pair, which JSON cannot carry.
  #reportText(event, text) {
    this.#report({ ...event, text: new TextDecoder().decode(new TextEncoder().encode(text)) });
  }

  #addField() {
    const attributes = { "aria-label": "Text", autocomplete: "off", autocapitalize: "off", autocorrect: "off",
                         spellcheck: "false", tabindex: "-1", wrap: "off" };
    for (const [name, value] of Object.entries(attributes)) this.#field.setAttribute(name, value);
    Object.assign(this.#field.style, {
      position: "fixed", left: 0, top: 0, width: "1px", height: "20px", padding: 0, border: 0, outline: 0,
      font: "16px/20px sans-serif", resize: "none", overflow: "hidden", opacity: 0, pointerEvents: "none",
    });
    document.body.append(this.#field);
  }

  #point(event, more) {
    this.#report({ type: "pointer", x: event.clientX, y: event.clientY, ...more });
  }

  #listenToMouse() {
    const canvas = this.#canvas;
    let held = 0;
    const follow = (event) => {
      if (event.pointerType === "touch") return;
      // A button that went down elsewhere is no click here.
      const buttons = event.type === "pointerdown" || held ? event.buttons & 3 : 0;
      this.#point(event, { left: Boolean(buttons & 1), right: Boolean(buttons & 2), shift: event.shiftKey,
                           control: event.ctrlKey || event.metaKey, passing: buttons === held });
      held = buttons;
    };
    for (const name of ["pointermove", "pointerdown", "pointerup", "pointercancel"]) {
      canvas.addEventListener(name, follow);
    }
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#point(PageInput.#nowhere);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // A click must not take the keyboard from a text field.
    canvas.addEventListener("mousedown", (event) => {
      event.preventDefault();
      window.focus();
    });
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey) return;  // the browser's zoom
      event.preventDefault();
      const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -100 : -3;
      this.#point(event, { wheelX: event.deltaX / notch, wheelY: event.deltaY / notch, left: Boolean(held & 1),
                           passing: true });
    }, { passive: false });
  }

  // A finger that moves scrolls, one that lifts has tapped, and one that rests first drags.
  // Two fingers are left to the browser, which zooms.
  #listenToFingers() {
    const [slack, restToDrag] = [8, 450];
    let touch = null;
    const on = (name, handle) => this.#canvas.addEventListener(name, (event) => {
      if (event.pointerType === "touch") handle(event);
    });
    const end = (event) => {
      if (touch?.gesture === "drag") this.#point(event);
      touch = null;
    };
    this.#canvas.style.touchAction = "pinch-zoom";
    on("pointerdown", (event) => {
      cancelAnimationFrame(this.#glide);
      if (!event.isPrimary) return end(event);
      touch = { first: event, last: event, gesture: "tap", axis: "Y", speed: 0 };
    });
    on("pointermove", (event) => {
      if (!touch) return;
      const moved = { X: event.clientX - touch.last.clientX, Y: event.clientY - touch.last.clientY };
      const took = event.timeStamp - touch.last.timeStamp;
      if (touch.gesture === "tap") {
        if (Math.hypot(moved.X, moved.Y) < slack) return;
        touch.axis = Math.abs(moved.X) > Math.abs(moved.Y) ? "X" : "Y";
        touch.gesture = touch.axis === "X" && took > restToDrag ? "drag" : "swipe";
        this.#point(touch.first);  // shows what is under the finger
        if (touch.gesture === "drag") this.#point(touch.first, { left: true });
      }
      if (touch.gesture === "drag") this.#point(event, { left: true, passing: true });
      else this.#swipe(touch, moved[touch.axis]);
      Object.assign(touch, { last: event, speed: moved[touch.axis] / Math.max(took, 8) });
    });
    on("pointerup", (event) => {
      if (touch?.gesture === "tap") {
        for (const left of [false, true, false]) this.#point(touch.first, { left });
        this.#point(PageInput.#nowhere);  // a finger does not hover
        if (this.#typing) this.#field.focus({ preventScroll: true });  // brings back the keyboard
      }
      if (touch?.gesture === "swipe" && event.timeStamp - touch.last.timeStamp < 80) this.#glideOn(touch);
      end(event);
    });
    on("pointercancel", end);
  }

  #swipe({ axis }, distance) {
    if (distance !== 0) this.#point(PageInput.#nowhere, { [`swipe${axis}`]: distance, passing: true });
  }

  #glideOn(touch) {
    let { speed } = touch;
    let before = performance.now();
    const step = () => {
      const took = performance.now() - before;
      before += took;
      speed *= 0.996 ** took;
      if (Math.abs(speed) < 0.1) return;
      this.#swipe(touch, speed * took);
      this.#glide = requestAnimationFrame(step);
    };
    this.#glide = requestAnimationFrame(step);
  }

  // Whether a key is typed or is a shortcut is for loopscope to say, when the key's turn comes.
  #listenToKeys() {
    const plainKeys = /^(.|arrow.*|page.*|home|end|enter|escape|backspace|delete|f5)$/u;
    const shortcuts = /^[-+=0acfsxyz]$/;
    const editingShortcuts = /^([dgh/[\]]|arrow.*|home|end|enter|backspace|delete)$/;
    const onMac = /Mac|iP/.test(navigator.platform);
    const macArrows = { arrowleft: "home", arrowright: "end", arrowup: "home", arrowdown: "end" };

    window.addEventListener("keydown", (event) => {
      const takenByInputMethod = event.isComposing || event.keyCode === 229;
      if (takenByInputMethod || event.target instanceof HTMLButtonElement) return;
      let name = event.key?.toLowerCase() ?? "";
      let control = event.ctrlKey || event.metaKey;
      const single = [...name].length === 1;
      if (event.getModifierState("AltGraph") || (onMac && event.altKey && single)) {
        control = false;
      } else if (onMac && this.#typing && event.altKey) {
        control = true;  // by words
      } else if (event.altKey) {
        return;
      } else if (onMac && this.#typing && event.metaKey && name in macArrows) {
        [name, control] = [macArrows[name], /up|down/.test(name)];
      } else if (control && name > "\x7f" && /^Key.$/.test(event.code)) {
        name = event.code[3].toLowerCase();  // on a keyboard with another alphabet
      }
      const ours = control ? shortcuts.test(name) || (this.#typing && editingShortcuts.test(name))
                           : plainKeys.test(name) || (name === "tab" && (this.#typing || this.#isBehind()));
      if (!ours) return;
      event.preventDefault();
      // A held key must not run on after it is let go.
      if (event.repeat && this.#isBehind()) return;
      this.#reportText({ type: "key", name, shift: event.shiftKey, control, repeated: event.repeat },
                       single && !control ? event.key : "");
    });
  }

  #listenToText() {
    const field = this.#field;
    const showComposition = (shown) =>
      Object.assign(field.style, { opacity: Number(shown), width: shown ? "14em" : "1px" });
    const take = (event) => {
      if (event.isComposing) return;
      showComposition(false);
      if (field.value) this.#reportText({ type: "key", name: "" }, field.value);
      field.value = "";
    };
    field.addEventListener("compositionstart", () => showComposition(true));
    field.addEventListener("compositionend", take);
    field.addEventListener("input", take);
    window.addEventListener("paste", (event) => {
      event.preventDefault();
      const text = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
      if (new Blob([JSON.stringify(text)]).size > PageInput.#longestPaste) {
        this.tell("That is over 1 MB, which is too much to paste.");
      } else if (text) {
        this.#reportText({ type: "paste" }, text);
      }
    });
  }

  #listenToFiles(open) {
    window.addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer.files.length > 0) open([...event.dataTransfer.files]);
    });
    this.#chooser.hidden = true;
    document.body.append(this.#chooser);
    this.#chooser.addEventListener("change", () => {
      if (this.#chooser.files.length > 0) open([...this.#chooser.files]);
      this.#chooser.value = "";
    });
  }

  #listenToWindow(resized) {
    window.addEventListener("resize", resized);
    // Moving to another monitor can change the density and nothing else.
    const watchDensity = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
      .addEventListener("change", () => { resized(); watchDensity(); }, { once: true });
    watchDensity();
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.#report({ type: "windowed" });
    });
  }
}
