// The little of Node.js that the package uses.
declare module "node:fs/promises" {
  export function readFile(path: string | URL): Promise<Uint8Array>;
}

declare module "node:worker_threads" {
  interface Port {
    on(event: string, listener: (value: any) => void): void;
    postMessage(message: unknown): void;
  }
  export const parentPort: Port;
  export const Worker: new (script: URL, options: object) => Port & Record<"ref" | "unref" | "terminate", () => void>;
}
