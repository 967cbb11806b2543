import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const dist = fileURLToPath(new URL("../../dist/", import.meta.url));

const contentTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  close(): void;
}

/** Serves a site on the loopback interface. Port 0 takes any free one; `base` starts and ends with a slash. */
export async function serveSite({
  port = 0,
  base = "/",
  root = dist,
  caching = "no-cache",
} = {}): Promise<Site> {
  const server = createServer(async (request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    const name = path.slice(base.length) || "index.html";
    // A plain file name, perhaps in a release's folder, is all that can be asked for.
    const isOurs = path.startsWith(base) && /^(\w+\/)?\w[\w.-]*$/.test(name);
    const body = isOurs && (await readFile(join(root, name)).catch(() => false as const));
    if (!body) return response.writeHead(404).end("Not found");
    const type = contentTypes[extname(name)] ?? "application/octet-stream";
    return response.writeHead(200, { "content-type": type, "cache-control": caching }).end(body);
  });
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
