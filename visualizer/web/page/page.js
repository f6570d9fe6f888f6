// Starts the player, and does for it what only a browser can. web/browser.h is the other side.
"use strict";

var loopscope = (() => {
  const [canvas, cover, status, progress] =
    ["screen", "cover", "status", "progress"].map((id) => document.getElementById(id));
  const parts = window.loadFailed ? null : new Parts();
  const events = [];
  let failed = false;
  let input = null;
  let screenText;
  let addressTimer = null;
  let nextAddress = "";
  let knownAddress = "";  // the last that the player was given, or wrote

  function fail(message) {
    if (failed) return;
    failed = true;
    status.textContent = message;
    progress.hidden = true;
    cover.hidden = false;
  }

  function readAddress(hash = location.hash) {
    const fields = new URLSearchParams(hash.slice(1));
    const number = (name) => /^\d{1,9}$/.test(fields.get(name)) ? Number(fields.get(name)) : null;
    const bareName = [...fields].find(([name, value]) => value === "" && name !== "step")?.[0];
    return { type: "address", lesson: fields.get("lesson") ?? bareName ?? "", step: number("step"),
             slide: number("slide"), practice: fields.get("screen") === "practice",
             index: fields.get("open") === "index" };
  }

  function followAddress() {
    clearTimeout(addressTimer);
    addressTimer = null;
    knownAddress = location.hash;
    events.push(readAddress());
  }

  // Another screen is a new entry in the history, and another step or slide is not.
  function writeAddress() {
    addressTimer = null;
    if (location.hash !== knownAddress) return;  // the user has just asked for another
    const { lesson } = readAddress(nextAddress);
    document.title = lesson ? `${lesson} · loopscope` : "loopscope";
    if (nextAddress === location.hash && history.state !== null) return;
    const settling = history.state === null;  // the user typed this address, in their own way
    const [now, next] = [readAddress(), readAddress(nextAddress)];
    const sameScreen = ["lesson", "practice", "index"].every((name) => now[name] === next[name]);
    const write = settling || sameScreen ? "replaceState" : "pushState";
    history[write]("player", "", nextAddress || location.href.split("#")[0]);
    knownAddress = location.hash;
  }

  async function openFile([file]) {
    const largestMegabytes = 256;
    if (file.size > largestMegabytes * 2 ** 20) {
      return input.tell(`${file.name} is over ${largestMegabytes} MB. Open it in loopscope itself.`);
    }
    if (/\.(c|cc|cpp|cxx)$/i.test(file.name)) {
      return input.tell(`This page opens traces. To run ${file.name}, start "loopscope serve" and bring it there.`);
    }
    try {
      events.push({ type: "file", name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    } catch {
      input.tell(`${file.name} could not be read. Drop one trace file, not a folder.`);
    }
  }

  function listen() {
    input = new PageInput(canvas, {
      report: (event) => events.push(event),
      isBehind: () => events.some((waiting) => waiting.type === "key"),
      open: openFile,
      resized: () => events.push({ type: "redraw", passing: true }),
    });
    window.addEventListener("hashchange", followAddress);
    canvas.addEventListener("webglcontextlost", () =>
      fail("The browser has taken its graphics away from this page. Reload it to go on."));
    window.addEventListener("error", () =>
      fail("The player has stopped on an error. Reload the page to go on; your progress is kept."));
  }

  async function start() {
    if (window.loadFailed) return;  // index.html has said why
    if (!document.createElement("canvas").getContext("webgl")) {
      return fail("This page draws with WebGL, which this browser lacks or has turned off. " +
                  "Turn on graphics acceleration in its settings, or try another browser.");
    }
    if (!window.WebAssembly?.Exception || !window.DecompressionStream) {
      return fail("This browser is too old for this page. Any from mid-2023 or later will do.");
    }
    setTimeout(() => {
      if (!failed) status.textContent = "This is taking long. Check your connection; reloading the page is safe.";
    }, 20_000);
    const loads = [parts.load("player"), parts.prepare("course"), parts.prepare("fonts")];
    Object.assign(progress, { max: loads.length + 2, value: 1 });
    const [wasmBinary] = await Promise.all(loads.map((load) => load.finally(() => ++progress.value)));
    listen();
    followAddress();
    await createPlayer({ wasmBinary });
  }

  window.addEventListener("DOMContentLoaded", () =>
    start().catch((failure) => fail(failure.message ?? "The player could not start.")));

  return {
    parts,
    events,
    // Once a test has set this to "", it holds the text of the latest frame, as JSON.
    get screenText() { return screenText; },
    set screenText(text) {
      screenText = text;
      if (text === "") events.push({ type: "redraw", passing: true });
    },

    fitCanvas() {
      const { width, height, density } = input.size();
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      return { width, height, density };
    },

    drew(state) {
      cover.hidden = !failed;
      input.follow(JSON.parse(state));
    },

    // Browsers limit how often the address may change.
    showAddress(lesson, step, slide, practice, index) {
      if (events.some((waiting) => waiting.type === "address")) return;
      const named = { lesson: lesson || null, step, slide, screen: practice ? "practice" : null,
                      open: index ? "index" : null };
      const fields = String(new URLSearchParams(Object.entries(named).filter(([, value]) => value !== null)));
      nextAddress = fields && `#${fields}`;
      addressTimer ??= setTimeout(writeAddress, 350);
    },

    stored(key) {
      try {
        return localStorage.getItem(key) ?? "";
      } catch {
        return "";
      }
    },

    store(key, text) {
      try {
        localStorage.setItem(key, text);
        return true;
      } catch {
        return false;
      }
    },

    copy(text) {
      input.copy(text);
    },

    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    },

    chooseFile() {
      input.chooseFiles();
    },

    showLicences() {
      window.open("licences.txt");
    },
  };
})();
