// Shows the pictures that `loopscope serve` sends, and sends back what the user does.
// remote_display.h is the other side.
"use strict";

var loopscope = (() => {
  const [canvas, banner, status, resume] =
    ["screen", "banner", "status", "resume"].map((id) => document.getElementById(id));
  const largestUploadMegabytes = 255;
  let screenText;
  let painter;
  let replaced = false;

  function say(text) {
    status.textContent = text;
    banner.hidden = !text;
    resume.hidden = !replaced;
  }

  const connection = new Connection({
    opened() {
      if (screenText !== undefined) connection.send({ type: "describe" });
      sendSize();
    },
    received: show,
    lost(how) {
      replaced = how === "replaced";
      if (screenText !== undefined) screenText = "";
      say(replaced ? "loopscope is now open in another tab."
                   : "The connection to loopscope is lost. Trying again; what you type meanwhile is kept. " +
                     "If loopscope serve was started anew, open the new address that it printed.");
    },
  });

  const input = new PageInput(canvas, {
    report: (event) => replaced || connection.report(event),
    // While the link is down, a held key is better dropped too.
    isBehind: () => connection.events.some((waiting) => waiting.type === "key"),
    open: upload,
    resized: sendSize,
  });

  function sendSize() {
    connection.send({ type: "size", ...input.size() });
  }

  function show(bytes) {
    const takeLine = () => {
      const end = bytes.indexOf(10);
      const line = new TextDecoder().decode(bytes.subarray(0, end));
      bytes = bytes.subarray(end + 1);
      return line;
    };
    const [header, requests, text] = [JSON.parse(takeLine()), JSON.parse(takeLine()), takeLine()];
    painter.paint(bytes, header.size, header.backdrop);
    say("");
    input.follow(JSON.parse(header.state));
    connection.taken(header.taken);
    if (screenText !== undefined) screenText = text;
    if ("copy" in requests) input.copy(requests.copy);
    if (requests.chooseFiles) input.chooseFiles();
    for (const [address, name] of Object.entries(requests.downloads ?? {})) download(address, name);
  }

  // Not by a plain link: a browser notes in the file where it came from, and that address holds the secret.
  async function download(address, name) {
    try {
      const answer = await fetch(address, { cache: "no-store" });
      if (!answer.ok) throw new Error(answer.statusText);
      const href = URL.createObjectURL(await answer.blob());
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    } catch {
      input.tell(`${name} could not be downloaded. Check the connection, and try again.`);
    }
  }

  async function upload(files) {
    const names = files.map((file) => file.name).join(", ");
    if (files.reduce((sum, file) => sum + file.size, 0) > largestUploadMegabytes * 2 ** 20) {
      return input.tell(`${names}: over ${largestUploadMegabytes} MB cannot be brought in through the browser.`);
    }
    const list = JSON.stringify(files.map(({ name, size }) => ({ name, size })));
    say(`Sending ${names} …`);
    try {
      const answer = await fetch("upload", { method: "POST", body: new Blob([list, "\n", ...files]),
                                             referrerPolicy: "same-origin" });
      if (!answer.ok) input.tell(await answer.text() || `${names} was refused (${answer.status}).`);
    } catch {
      input.tell(`${names} could not be sent. Choose files, not a folder, and check the connection.`);
    }
    if (status.textContent.startsWith("Sending")) say("");
  }

  function start() {
    if (!window.DecompressionStream) return say("This browser is too old. Any from mid-2023 or later will do.");
    const gl = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
    if (!gl) {
      return say("This page draws with WebGL, which this browser lacks or has turned off. " +
                 "Turn on graphics acceleration in its settings, or try another browser.");
    }
    painter = new Painter(gl);
    connection.open();
  }

  resume.addEventListener("click", () => {
    replaced = false;
    resume.blur();
    connection.open();
  });
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();  // asks to have it back
    say("The browser has taken its graphics away from this page. If this stays, reload it; nothing is lost.");
  });
  canvas.addEventListener("webglcontextrestored", () => replaced ? location.reload() : start());
  start();

  return {
    get events() { return connection.events; },
    // Once a test has set this to "", it holds the text of the latest picture, as JSON.
    get screenText() { return screenText; },
    set screenText(text) {
      screenText = text;
      if (text !== undefined) connection.send({ type: "describe" });
    },
  };
})();
