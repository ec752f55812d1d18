// The types of `<vitrine-player>`, which `vitrine.js` defines.

/** Why something did not work, as the commands report it. */
export interface VitrineErrorReport {
  ok: false;
  error: string;
  /** Present if the game itself failed. */
  failure?: {
    export: string;
    kind: "limit" | "trap" | "message" | "misuse" | "system";
    limit?: string;
    tick?: number;
  };
}

/** The report of `vitrine simulate`. It has the same keys, and names no files. */
export interface VitrineSimulation {
  ok: true;
  verdict: "pass" | "fail";
  first_failure?: string;
  ticks: number;
  trace_hash: string;
  game_hash: string;
  events: Record<string, number>;
  [key: string]: unknown;
}

/** The game that is loaded. */
export interface VitrineGame {
  name: string;
  /** The SHA-256 of its file. */
  hash: string;
  resolution: [number, number];
  tickRate: number;
}

/** How a match in a room stands. Names are their players' own text. */
export interface VitrineRoom {
  phase: "waiting" | "starting" | "playing" | "reconnecting" | "over";
  /** The seconds until it starts. */
  countdown: number | null;
  /** This player's, or null for one who watches. */
  seat: number | null;
  /** A free seat is null, and so is a guest's name. */
  seats: ({ name: string | null; present: boolean } | null)[];
  watchers: number;
  /** The server's last word. */
  end: { tick: number; hash: string | null; error: string | null } | null;
  /** The hash of this player's own trace, once it is over. */
  hash: string | null;
}

/** The `detail` of each event. None bubbles. Titles and logs are the game's own text. */
export interface VitrineEvents {
  /** The first frame is shown, or a new build has taken over. */
  ready: VitrineGame;
  title: string;
  log: string;
  /** The game did not load, or has failed. */
  failure: VitrineErrorReport;
  /** The game has asked to end. */
  quit: null;
  /** A replay has reached its last tick, and has paused. */
  ended: null;
  /** Something in its room has changed. */
  room: VitrineRoom;
}

/** A method that cannot do its work rejects with an `Error` whose message says why. */
export interface VitrinePlayer extends HTMLElement {
  /** The attribute. */
  src: string;
  /** Settles when the first frame is shown, or the game does not start. Each start has a new one. */
  readonly ready: Promise<VitrineGame>;
  /** The last tick that was played. */
  readonly tick: number;
  paused: boolean;
  /** A replay's speed, from 0.125 to 4. */
  speed: number;
  /** Takes a replay to a tick. */
  seek(tick: number): void;
  restart(): Promise<void>;
  /** Starts a room's match although seats are empty. */
  begin(): Promise<void>;
  /** The text of a scenario that replays the run so far, for `vitrine verify`. */
  recording(): Promise<string>;
  /** A file that `vitrine snapshot --restore` takes. */
  snapshot(): Promise<Uint8Array>;
  /** Plays on from a snapshot that any host has made of this game. */
  restore(snapshot: Uint8Array): Promise<void>;
  /** Plays a scenario aside, as fast as it goes. The game on the page is left alone. */
  simulate(scenario: string): Promise<VitrineSimulation | VitrineErrorReport>;
  /** Goes on from the same tick in another build. If that fails, the old one runs on until a restart. */
  reload(url: string): Promise<void>;
  /** Shows a text over the game, or takes it away. */
  showProblem(text: string | null): void;

  addEventListener<K extends keyof VitrineEvents>(
    type: K,
    listener: (event: CustomEvent<VitrineEvents[K]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "vitrine-player": VitrinePlayer;
  }
}
