import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after } from "node:test";

/**
 * Serves the current folder until the tests end, and gives the origin. Its / is an empty page.
 * @param {(url: string) => Record<string, string> | null} [headersFor] null withholds a file
 */
export async function serve(headersFor = () => ({})) {
  const server = createServer(({ url }, response) => {
    const headers = headersFor(url);
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    if (!headers || !existsSync(`.${url}`)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": type, ...headers });
    response.end(
      url === "/" ? '<!doctype html><link rel="icon" href="data:,">' : readFileSync(`.${url}`),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
