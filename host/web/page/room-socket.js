// The worker's WebSocket to a room. The host decides when to connect again.

export class RoomSocket {
  #address;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {(Uint8Array | boolean)[]} Messages, and whether a connection has opened or closed. */
  #events = [];
  #taken = 0;

  /** @param {string} address */
  constructor(address) {
    this.#address = address;
  }

  connect() {
    this.#socket?.close();
    // What the old socket still says goes to the old list.
    const events = (this.#events = /** @type {(Uint8Array | boolean)[]} */ ([]));
    this.#taken = 0;
    try {
      const socket = (this.#socket = new WebSocket(this.#address));
      socket.binaryType = "arraybuffer";
      socket.onopen = () => events.push(true);
      socket.onclose = () => events.push(false);
      socket.onmessage = ({ data }) => data instanceof ArrayBuffer && events.push(new Uint8Array(data));
    } catch {
      // Nothing may be thrown through the host.
      events.push(false);
    }
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(message);
    }
  }

  receive() {
    if (this.#taken < this.#events.length) {
      return this.#events[this.#taken++];
    }
    this.#events.length = this.#taken = 0;
    return undefined;
  }
}
