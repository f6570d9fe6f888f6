// Loads the site's parts. Each is a script that calls `deliver`, because a page that was opened
// from disk may run scripts from beside it but may not fetch anything.
"use strict";

class Parts {
  // The same for all files of one site, so that a browser's cache never mixes two.
  static #edition = new URL(document.currentScript.src).search;
  #delivered = new Map();
  #outcomes = new Map();

  deliver(name, base64) {
    this.#delivered.set(name, base64);
  }

  // `patience` is in milliseconds.
  async load(name, patience = 600_000) {
    const script = document.createElement("script");
    script.src = `parts/${name}.js${Parts.#edition}`;
    try {
      await new Promise((onload, onerror) => {
        document.head.append(Object.assign(script, { onload, onerror }));
        setTimeout(onerror, patience);
      });
      const packed = Uint8Array.from(atob(this.#delivered.get(name)), (byte) => byte.charCodeAt(0));
      const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    } catch {
      throw new Error(
        `A part of this site, parts/${name}.js, did not load. Check your connection, or unzip ` +
        "the whole site if you have it on disk. Then reload the page.");
    } finally {
      script.remove();
      this.#delivered.delete(name);
    }
  }

  async prepare(name, patience) {
    this.#outcomes.set(name, await this.load(name, patience));
  }

  // For the player, which cannot wait: the bytes, or a message if they failed, or null so far.
  take(name) {
    if (!this.#outcomes.has(name)) {
      this.#outcomes.set(name, null);
      this.prepare(name, name.startsWith("run-") ? 60_000 : undefined)
        .catch((failure) => this.#outcomes.set(name, failure.message));
    }
    const outcome = this.#outcomes.get(name);
    if (outcome !== null) this.#outcomes.delete(name);
    return outcome;
  }
}
