// embedded.js, which scripts/wasm writes.

/** worker.js and all that it imports, as one script. */
export const script: string;

/** The WebAssembly, gzipped, in base64. */
export const packedWasm: string;
