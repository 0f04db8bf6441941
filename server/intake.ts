import { MessageChannel } from "node:worker_threads";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Upload } from "../src/survey/upload.ts";
import { HttpError } from "./problem.ts";
import type { ServerSettings } from "./settings.ts";

export type RequestContext = Context<{ Bindings: HttpBindings }>;

const closedPort = new MessageChannel().port1;
closedPort.close();

/** Memory sent to a closed port is freed at once. Left to the collector, bodies cost half of the server's own time. */
function free(chunks: Buffer[]): void {
  const owners = chunks.filter(({ buffer, length }) => buffer.byteLength === length);
  closedPort.postMessage(
    null,
    owners.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

/** Reads request bodies, within a limit for each and a limit for all that are held at once. */
export class Intake {
  readonly #settings: ServerSettings;
  #heldBytes = 0;

  constructor(settings: ServerSettings) {
    this.#settings = settings;
  }

  async withUpload<Result>(
    context: RequestContext,
    use: (upload: Upload, body: Buffer[]) => Promise<Result>,
    mostMb = Number.POSITIVE_INFINITY,
  ): Promise<Result> {
    const { incoming, outgoing } = context.env;
    const { maxUnpackedMb, workers } = this.#settings;
    const maxBodyMb = Math.min(this.#settings.maxBodyMb, mostMb);
    const { "content-length": stated, "content-encoding": encoding = "identity", expect } = incoming.headers;
    if (!/^(?:identity|gzip)$/i.test(encoding)) throw new HttpError(415, "The only Content-Encoding taken is gzip.");
    const tooLarge = (): Error => new HttpError(413, `The upload is past this server's limit of ${maxBodyMb} MB.`);
    if (Number(stated) > maxBodyMb * 1e6) throw tooLarge();
    if (expect) outgoing.writeContinue();

    const mostHeldBytes = (2 + workers) * Math.max(this.#settings.maxBodyMb, 64) * 1e6;
    const body: Buffer[] = [];
    let size = 0;
    try {
      await new Promise((resolve, reject) => {
        const take = (chunk: Buffer): void => {
          body.push(chunk);
          size += chunk.length;
          this.#heldBytes += chunk.length;
          if (size > maxBodyMb * 1e6) refuse(tooLarge());
          else if (this.#heldBytes > mostHeldBytes) refuse(busyError());
        };
        const refuse = (error: Error): void => {
          incoming.off("data", take);
          reject(error);
        };
        incoming.on("data", take).on("end", resolve);
        incoming.on("error", () => refuse(new HttpError(400, "The upload was cut short.")));
      });
      const upload = {
        contentType: incoming.headers["content-type"] ?? "",
        query: [...new URL(context.req.url).searchParams],
        mostUnpackedBytes: maxUnpackedMb * 1e6,
      };
      const result = await use(upload, body);
      free(body);
      return result;
    } finally {
      this.#heldBytes -= size;
      // A kept-alive connection holds on to its last request's listeners.
      body.length = 0;
    }
  }
}

export const busyError = (): HttpError => new HttpError(429, "The server is busy. Try again in a moment.");
