// What passes between the page and its worker. The Rust side is in `../src`.

import type { VitrineErrorReport, VitrineGame, VitrineRoom } from "./vitrine.js";

export type Bytes = Uint8Array<ArrayBuffer>;
/** The JSON text of each save, by name. */
export type Saves = Record<string, string>;

/** Something that has happened on the page. Places are in the device's pixels. */
export type Happening =
  | { key: { code: string; down: boolean } }
  /** `control` is a position among up, down, left, right, A, B, Select, Cancel and Home. */
  | { touch: { control: number; down: boolean } }
  /** These two name a control by its position in the manifest. */
  | { touchAction: { action: number; down: boolean } }
  | { touchAxis: { axis: number; value: number } }
  /** `\b` is Backspace and `\n` is Enter. */
  | { text: { text: string } }
  | { motion: { by: [number, number] } }
  | { blur: object }
  | { pointer: { at: [number, number] } }
  | { pointerButton: { bit: number; down: boolean } }
  | { wheel: { notches: number } }
  | { padIn: { pad: number; standard: boolean } }
  | { padOut: { pad: number } }
  | { padButton: { pad: number; button: number; down: boolean } }
  /** `axis` is a position among the left stick's x and y, the right one's, and the two triggers. */
  | { padLean: { pad: number; axis: number; value: number } }
  /** An entry of the menu was clicked. */
  | { choose: { entry: number } }
  | { soundEnded: { voice: number } }
  | { seek: { tick: number } }
  | { speed: { speed: number } };

/** Volume, pitch and pan. */
export type SoundSettings = [number, number, number];
export type SoundOrder =
  | { kind: "start"; voice: number; sound: number; loops: boolean; settings: SoundSettings }
  | { kind: "adjust"; voice: number; settings: SoundSettings }
  | { kind: "stop"; voice: number };
/** A sound's number, its rate, and its left and right samples. */
export type DecodedSound = [number, number, Float32Array<ArrayBuffer>, Float32Array<ArrayBuffer>];

export interface Frame {
  size: [number, number];
  /** Left, top, width and height on the screen. */
  place: [number, number, number, number];
  onGpu: boolean;
}

export interface OpenMenu {
  /** A label, and what stands beside it. */
  rows: [string, string][];
  cursor: number;
  /** The next key or button becomes a binding. */
  listens: boolean;
}

/** An axis on a stick. With a `sign` of 1, right or up is positive. */
export type TouchAxis = { axis: number; label: string; sign: number };

/** A game's own controls, for a touch screen. */
export interface TouchLayout {
  /** A minor one is drawn small, out of the thumb's way. */
  buttons: { action: number; label: string; minor: boolean }[];
  /** The axis that goes across each, and the one that goes up. */
  sticks: [TouchAxis | null, TouchAxis | null][];
}

/** What the page is to do with its devices. */
export interface Devices {
  /** The `KeyboardEvent.code` of each key that now works anything. */
  keys: string[];
  typing: boolean;
  captures: boolean;
  /** Null for a game with the eight buttons. */
  touch: TouchLayout | null;
}

export interface ViewerState {
  ticks: number;
  speed: number;
  /** The tick that is being sought. */
  target: number | null;
}

/** What a turn has brought. */
export interface News {
  tick: number;
  title: string;
  frame: Frame | null;
  /** The worker adds it, if there is a frame. */
  picture?: ImageBitmap | ImageData;
  menu: OpenMenu | null;
  /** Null unless it has changed. */
  devices: Devices | null;
  /** A file of bindings to keep, if the person has changed them. */
  bindings: string | null;
  /** The labels of the menu's entries that the page is to carry out. */
  chosen: string[];
  log: string[];
  notices: string[];
  /** Those that were written, and null for those that were removed. */
  saves: Record<string, string | null>;
  sounds: SoundOrder[];
  viewer: ViewerState | null;
  room: VitrineRoom | null;
  /** The game has jumped, so an earlier failure or end no longer holds. */
  resumed: boolean;
  quit: boolean;
  failure: VitrineErrorReport | null;
}

/** What a command that runs without a player has made. */
export interface Outcome {
  /** As JSON. */
  report: string;
  trace: string;
  /** A snapshot or a PNG. */
  file: Bytes;
}

/** The methods of the host's player that the worker passes on as they are. */
export interface PlayerServices {
  loadSounds(): DecodedSound[];
  rebind(file: string): void;
  begin(): void;
  restart(): void;
  recording(): string;
  snapshot(): Bytes;
  restore(file: Uint8Array): void;
  saveState(): Bytes;
  loadState(file: Bytes): void;
  exportSaves(): string;
  importSaves(file: Bytes): void;
}

/** What the worker does for the page. */
export interface Services extends PlayerServices {
  boot(host: Bytes): Promise<void>;
  open(game: Bytes): VitrineGame;
  play(saves: Saves): void;
  /** Takes the attributes `start` and `room`. */
  compete(start: string, room: string | null): void;
  view(recording: Bytes): void;
  /** Resolves to whether WebGPU draws from now on. */
  openGpu(takesAny: boolean): Promise<boolean>;
  turn(elapsed: number, screen: [number, number], events: Happening[]): News;
  /** Goes on in the game that was last opened. */
  reload(): void;
  headless(game: Bytes, request: string, snapshot: Bytes): Outcome;
}

export type Request = { id: number; service: keyof Services; given: unknown[] };
export type Reply =
  | { id: number; value: unknown }
  /** After a fatal one, the worker is of no further use. */
  | { id: number; report: VitrineErrorReport; isFatal: boolean };
