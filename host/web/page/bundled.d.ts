// What `../bundle/build.rs` adds around these files, and what wasm-bindgen makes of `../src`.

import type { Bytes, Outcome, PlayerServices } from "./protocol.js";
import type { RoomSocket } from "./room-socket.js";

interface Owned {
  free(): void;
}

export interface Player extends Owned, PlayerServices {
  useGpu(canvas: Owned): void;
  turn(turn: string): string;
  pixels(): Uint8ClampedArray<ArrayBuffer>;
  reload(build: Cartridge): void;
}

export interface Cartridge extends Owned {
  describe(): string;
  play(saves: string): Player;
  compete(start: string, socket?: RoomSocket, key?: string): Player;
  view(recording: Bytes): Player;
}

declare global {
  /** Its text is the worker's script: wasm-bindgen's own, and then `worker.js`. */
  function workerMain(): void;
  /** The text of `style.css`. */
  const STYLE: string;

  const wasm_bindgen: {
    (options: { module_or_path: Bytes }): Promise<unknown>;
    Cartridge: new (file: Bytes) => Cartridge;
    GpuCanvas: { open(canvas: OffscreenCanvas, takesAny: boolean): Promise<Owned> };
    headless(game: Bytes, request: string, snapshot: Bytes): Outcome;
  };
}
