// Turns what the user does into a queue of events for the player. It draws a frame after each
// event that is not `passing`.
"use strict";

function listenToPointer(canvas, events) {
  let down = false;
  const report = (event, more) => events.push(
    { type: "pointer", x: event.clientX, y: event.clientY, down, wheelX: 0, wheelY: 0, ...more });

  canvas.addEventListener("pointermove", (event) => report(event, { passing: true }));
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    report(event);  // a finger arrives without having hovered
    down = true;
    report(event);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(name, (event) => {
      down = false;
      report(event);
    });
  }
  canvas.addEventListener("pointerleave", (event) => report(event, { x: -1e6, y: -1e6 }));
  // A click must not take the keyboard from a text field.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    window.focus();
  });
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;  // the browser's zoom
    event.preventDefault();
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -100 : -3;
    report(event, { wheelX: event.deltaX / notch, wheelY: event.deltaY / notch, passing: true });
  }, { passive: false });
}

// `field` is a hidden input that has the focus while the user types, so that pasting and input
// methods work.
function listenToKeys(field, events) {
  const playersKeys = /^(.|arrow.*|page.*|home|end|enter|escape|backspace|delete|f5)$/;
  const playersShortcuts = /^[-+=0fs]$/;
  const editingShortcuts = /^([acsxz]|arrow.*|backspace)$/;

  window.addEventListener("keydown", (event) => {
    const name = event.key?.toLowerCase() ?? "";
    const control = event.ctrlKey || event.metaKey;
    const typing = document.activeElement === field;
    const text = event.key?.length === 1 && !control ? event.key : "";
    const takenByInputMethod = event.isComposing || event.keyCode === 229;
    if (takenByInputMethod || event.altKey || (typing && text)) return;
    if (!(control ? (typing ? editingShortcuts : playersShortcuts) : playersKeys).test(name)) return;
    event.preventDefault();
    // A held key must not run on after it is let go.
    if (event.repeat && events.some((waiting) => waiting.type === "key")) return;
    events.push({ type: "key", name, text, shift: event.shiftKey, control, repeated: event.repeat });
  });

  const takeText = (event) => {
    if (event.isComposing || !field.value) return;
    events.push({ type: "key", name: "", text: field.value, shift: false, control: false });
    field.value = "";
  };
  field.addEventListener("input", takeText);
  field.addEventListener("compositionend", takeText);
}

function listenToDrops(events) {
  const largestMegabytes = 256;
  const tell = (text) => events.push({ type: "notice", text });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", async (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (!file) return;
    if (file.size > largestMegabytes * 2 ** 20) {
      return tell(`${file.name} is over ${largestMegabytes} MB. Open it in the desktop program.`);
    }
    if (/\.(c|cc|cpp|cxx)$/i.test(file.name)) {
      return tell(`This page opens traces. Running ${file.name} needs the desktop program.`);
    }
    try {
      events.push({ type: "file", name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    } catch {
      tell(`${file.name} could not be read. Drop one trace file, not a folder.`);
    }
  });
}
