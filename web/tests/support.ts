// What the tests of the package and of the site share.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const WEB = join(import.meta.dirname, "..");

/** A puzzle that needs only singles, and its solution. */
export const EASY =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLVED =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/** Arto Inkala's puzzle of 2012, which needs chains from the first step on. */
export const HARD =
  "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/** An empty 4x4 in f-puzzles JSON, whose only rule is in words. */
export const IN_WORDS = JSON.stringify({
  size: 4,
  grid: Array(4).fill(Array(4).fill({})),
  ruleset: "The purple line holds a run of digits.",
});

/** A killer with one solution. Only the name of its file says that the lines are one puzzle. */
export const ISS_FILE = `.Shape~4x4.Cage~8~R1C1~R1C2~R1C3.Cage~3~R1C4~R2C4
.Cage~6~R2C1~R3C1.Cage~5~R2C2~R3C2.Cage~7~R2C3~R3C3~R4C3
.Cage~7~R3C4~R4C4.Cage~4~R4C1~R4C2
`;

/** Runs the command, and returns what it prints. */
export function sudoku(args: string[], input = "", env = {}): string {
  const command = process.env.SUDOKU ?? join(WEB, "../target/debug/sudoku");
  const options = {
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: "pipe",
  } as const;
  return execFileSync(command, args, options);
}

const TYPES: Partial<Record<string, string>> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Serves `folder` as the plainest static host would, and only from a sub-path. */
export async function serve(folder: string) {
  const base = "/some/sub-path/";
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.startsWith(base) ? pathname.slice(base.length) || "index.html" : "?";
    requests.push(file);
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    readFile(join(folder, file)).then(
      (body) => response.writeHead(200, { "Content-Type": type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const SAMURAI = [
  "..27.8469---.....847.4..259..8---...1.358....6.....---6...4...2",
  ".3....8..---3..5.924......5..7---5.1......9...6....---..7....6.",
  "5..4......1..5..........3.7582.....4.9..53..9.8...4.52.....4...",
  "------.3.4.5..6------------...37..8.------------8.......1------",
  "159428...........6..7..6.9...8...........83.81....9....4.....5.",
  "......8.6---..21..965..198.5..---...629.8.8....413.---.8.574...",
  "...6.2...---.1.9.....96.8.....---..48.......4.3....---..3..24..",
].join("");
