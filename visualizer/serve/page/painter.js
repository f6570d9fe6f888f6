// Paints the pictures that picture_encoder.h describes, with WebGL.
"use strict";

class Painter {
  static #vertexShader = `#version 300 es
    uniform vec2 pixels, texels;
    layout(location = 0) in vec4 place;
    layout(location = 1) in vec4 colour;
    out vec2 inAtlas;
    out vec4 tint;
    void main() {
      inAtlas = place.zw / 2.0 / texels;
      tint = colour;
      gl_Position = vec4((place.xy / 16.0 / pixels * 2.0 - 1.0) * vec2(1, -1), 0, 1);
    }`;
  static #fragmentShader = `#version 300 es
    precision highp float;
    uniform sampler2D atlas;
    uniform bool isImage;
    in vec2 inAtlas;
    in vec4 tint;
    out vec4 result;
    void main() {
      vec4 texel = texture(atlas, inAtlas);
      result = isImage ? texel : vec4(tint.rgb, tint.a * texel.r);
    }`;
  static #vertexWords = 5;  // x, y, u, v and the colour

  #gl;
  #program;
  #atlas;
  #images = new Map();  // from id to texture
  #lists = [];
  #bytes;
  #at = 0;

  constructor(gl) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, Painter.#vertexShader],
                                  [gl.FRAGMENT_SHADER, Painter.#fragmentShader]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    gl.useProgram(this.#program);
    this.#atlas = this.#newTexture();
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  paint(bytes, [width, height], backdrop) {
    const gl = this.#gl;
    const resized = gl.canvas.width !== width || gl.canvas.height !== height;
    if (!this.#read(bytes) && !resized) return;
    if (resized) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.uniform2f(gl.getUniformLocation(this.#program, "pixels"), width, height);
    gl.scissor(0, 0, width, height);
    gl.clearColor(...backdrop, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const isImage = gl.getUniformLocation(this.#program, "isImage");
    for (const { arrays, commands } of this.#lists) {
      gl.bindVertexArray(arrays);
      let first = 0;
      for (const [left, top, right, bottom, count, image] of commands) {
        gl.bindTexture(gl.TEXTURE_2D, this.#images.get(image) ?? this.#atlas);
        gl.uniform1i(isImage, this.#images.has(image));
        gl.scissor(left, height - bottom, Math.max(right - left, 0), Math.max(bottom - top, 0));
        if (count > 0) gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * first);
        first += count;
      }
    }
  }

  // True if anything has changed.
  #read(bytes) {
    [this.#bytes, this.#at] = [bytes, 0];
    let changed = this.#readAtlas();
    changed = this.#readImages() || changed;
    const count = this.#number();
    for (const { arrays, vertices, indices } of this.#lists.splice(count)) {
      this.#gl.deleteVertexArray(arrays);
      for (const buffer of [vertices, indices]) this.#gl.deleteBuffer(buffer);
      changed = true;
    }
    for (let place = 0; place < count; ++place) {
      if (this.#number() === 0) continue;
      this.#readList(this.#lists[place] ??= this.#newList());
      changed = true;
    }
    return changed;
  }

  #readAtlas() {
    const gl = this.#gl;
    const [width, height] = [this.#number(), this.#number()];
    if (width === 0) return false;
    const alpha = this.#bytes.subarray(this.#at, this.#at += width * height);
    gl.bindTexture(gl.TEXTURE_2D, this.#atlas);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, width, height, 0, gl.RED, gl.UNSIGNED_BYTE, alpha);
    gl.uniform2f(gl.getUniformLocation(this.#program, "texels"), width, height);
    return true;
  }

  #readImages() {
    const gl = this.#gl;
    const earlier = this.#images;
    let changed = false;
    this.#images = new Map();
    for (let count = this.#number(); count > 0; --count) {
      const [id, width, height] = [this.#number(), this.#number(), this.#number()];
      this.#images.set(id, width === 0 ? earlier.get(id) : this.#newTexture());
      if (width === 0) continue;
      const pixels = this.#bytes.subarray(this.#at, this.#at += 3 * width * height);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, width, height, 0, gl.RGB, gl.UNSIGNED_BYTE, pixels);
      changed = true;
    }
    for (const [id, texture] of earlier) {
      if (this.#images.get(id) !== texture) gl.deleteTexture(texture);
    }
    return changed;
  }

  // It is left bound.
  #newTexture() {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const edge of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, edge, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #newList() {
    const gl = this.#gl;
    const list = { arrays: gl.createVertexArray(), vertices: gl.createBuffer(), indices: gl.createBuffer() };
    gl.bindVertexArray(list.arrays);
    gl.bindBuffer(gl.ARRAY_BUFFER, list.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, list.indices);
    gl.vertexAttribPointer(0, 4, gl.INT, false, 4 * Painter.#vertexWords, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, 4 * Painter.#vertexWords, 16);
    for (const attribute of [0, 1]) gl.enableVertexAttribArray(attribute);
    return list;
  }

  #readList(list) {
    const gl = this.#gl;
    const numbers = (length) => Array.from({ length }, () => this.#number());
    const [commandCount, vertexCount, indexCount] = numbers(3);
    list.commands = Array.from({ length: commandCount }, () => numbers(6));
    gl.bindVertexArray(list.arrays);
    gl.bindBuffer(gl.ARRAY_BUFFER, list.vertices);
    gl.bufferData(gl.ARRAY_BUFFER, this.#rows(vertexCount, Painter.#vertexWords), gl.DYNAMIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.#rows(indexCount, 1), gl.DYNAMIC_DRAW);
  }

  // They come a column at a time, as differences.
  #rows(count, columns) {
    const table = new Int32Array(count * columns);
    for (let column = 0; column < columns; ++column) {
      let value = 0;
      for (let at = column; at < table.length; at += columns) table[at] = value = (value + this.#number()) | 0;
    }
    return table;
  }

  #number() {
    let zigzag = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = this.#bytes[this.#at++];
      zigzag |= (byte & 0x7f) << shift;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
