// The counterpart of `packet` in encode.py.

/** @param {Response} packed */
export function gunzip(packed) {
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {Uint8Array} bytes */
export function unpack(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return { header: new TextDecoder().decode(bytes.subarray(4, end)), body: bytes.subarray(end) };
}
