// The page's end of a worker that holds the host.

/** @import { Reply, Services } from "./protocol.js" */
/** @import { VitrineErrorReport } from "./vitrine.js" */

/** An error of the host's, with its report. */
class HostError extends Error {
  /** @param {VitrineErrorReport} report */
  constructor(report) {
    super(report.error);
    this.report = report;
  }
}

/**
 * @param {unknown} thrown
 * @returns {VitrineErrorReport}
 */
export function reportOf(thrown) {
  if (thrown instanceof HostError) {
    return thrown.report;
  }
  return { ok: false, error: thrown instanceof Error ? thrown.message : String(thrown) };
}

/** A worker made from a blob needs no file of its own, and starts on a page from any origin. */
let workerAddress = "";

export class Link {
  #worker;
  /** @type {Map<number, {resolve: (value: never) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {Error | null} */
  #end = null;

  constructor() {
    workerAddress ||= URL.createObjectURL(new Blob([`(${workerMain})()`], { type: "text/javascript" }));
    this.#worker = new Worker(workerAddress);
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.close(new Error("this page does not let the player's worker run"));
  }

  /**
   * @template {keyof Services} K
   * @param {K} service
   * @param {Parameters<Services[K]>} given
   * @returns {Promise<Awaited<ReturnType<Services[K]>>>}
   */
  call(service, ...given) {
    return new Promise((resolve, reject) => {
      if (this.#end) {
        throw this.#end;
      }
      const id = ++this.#lastId;
      this.#worker.postMessage({ id, service, given });
      this.#waiting.set(id, { resolve, reject });
    });
  }

  get isClosed() {
    return this.#end !== null;
  }

  /** Ends the worker, even in the middle of a tick. Every call then rejects with `why`. */
  close(why = new Error("the player was closed")) {
    this.#end ??= why;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) {
      reject(this.#end);
    }
    this.#waiting.clear();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const caller = this.#waiting.get(reply.id);
    if ("value" in reply) {
      caller?.resolve(/** @type {never} */ (reply.value));
    } else if (reply.isFatal) {
      this.close(new HostError(reply.report));
    } else {
      caller?.reject(new HostError(reply.report));
    }
    this.#waiting.delete(reply.id);
  }
}
