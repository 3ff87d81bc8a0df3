// What the sources use of tilebase.js, which Emscripten writes.
export interface Module {
  [name: `_${string}`]: (...values: (number | bigint)[]) => number;
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAP32: Int32Array;
  UTF8ToString(at: number): string;
  addFunction(callback: (...values: number[]) => void, signature: string): number;
  FS: {
    mkdir(path: string): void;
    rmdir(path: string): void;
    readdir(path: string): string[];
    unlink(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  };
}

export default function instantiate(options: {
  wasmBinary: ArrayBuffer;
  locateFile(name: string): string;
}): Promise<Module>;
