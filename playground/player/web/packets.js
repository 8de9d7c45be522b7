// The counterpart of `packet` in encode.py.

/** @param {Response} packed */
export function gunzip(packed) {
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {Uint8Array} bytes */
export function unpack(bytes) {
  const [header, body] = halves(bytes);
  return { header: new TextDecoder().decode(header), body };
}

/** @param {Uint8Array} bytes that begin with the length of their first part */
export function halves(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [bytes.subarray(4, end), bytes.subarray(end)];
}
