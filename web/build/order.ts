// gzip finds only what is repeated within 32 KB, so similar functions are put side by side.

import type binaryen from "binaryen";
import { codeOf, functionsOf } from "./functions.ts";

const WINDOW_BYTES = 20_000;
/** A phrase that more functions than this have says nothing about any of them. */
const MOST_USERS = 60;

export function orderForGzip(module: binaryen.Module): void {
  // Similar names are the first guess.
  module.runPasses(["reorder-functions-by-name"]);
  const defined = functionsOf(module).filter((info) => !info.module);
  const order = chain(codeOf(module.emitBinary()));
  for (const { name } of defined.toReversed()) module.removeFunction(name);
  for (const { name, params, results, vars, body } of order.flatMap((index) => defined[index] ?? [])) {
    module.addFunction(name, params, results, vars, body);
  }
}

interface Piece {
  index: number;
  size: number;
  phrases: Phrase[];
  isPlaced: boolean;
}

/** Eight bytes of code. */
interface Phrase {
  users: Piece[];
  /** How many functions in the window have it. */
  inWindow: number;
}

/** Each next function is the one that shares the largest part of itself with the window. */
function chain(bodies: Buffer[]): number[] {
  const order: number[] = [];
  const window: Piece[] = [];
  let windowBytes = 0;
  const shared = new Map<Piece, number>();

  const slide = ({ size, phrases }: Piece, sign: 1 | -1) => {
    windowBytes += sign * size;
    for (const phrase of phrases) {
      const wasInWindow = phrase.inWindow > 0;
      phrase.inWindow += sign;
      if (wasInWindow === phrase.inWindow > 0) continue;
      const change = sign * Math.round(100 / Math.sqrt(phrase.users.length));
      for (const user of phrase.users) {
        if (user.isPlaced) continue;
        const sum = (shared.get(user) ?? 0) + change;
        if (sum > 0) shared.set(user, sum);
        else shared.delete(user);
      }
    }
  };

  for (const start of piecesOf(bodies)) {
    for (let next = start.isPlaced ? undefined : start; next; next = mostAlike(shared)) {
      next.isPlaced = true;
      shared.delete(next);
      order.push(next.index);
      while (windowBytes > WINDOW_BYTES) slide(window.shift() as Piece, -1);
      window.push(next);
      slide(next, 1);
    }
  }
  return order;
}

function mostAlike(shared: Map<Piece, number>): Piece | undefined {
  let best: Piece | undefined;
  let bestShare = 0;
  for (const [piece, sum] of shared) {
    if (sum / piece.size > bestShare) [best, bestShare] = [piece, sum / piece.size];
  }
  return best;
}

function piecesOf(bodies: Buffer[]): Piece[] {
  const pieces: Piece[] = bodies.map(({ length }, index) => ({
    index,
    size: length,
    phrases: [],
    isPlaced: false,
  }));
  const users = new Map<number, Piece[]>();
  for (const piece of pieces) {
    for (const hash of sampleOf(bodies[piece.index] as Buffer)) {
      users.get(hash)?.push(piece) ?? users.set(hash, [piece]);
    }
  }
  for (const sharers of users.values()) {
    if (sharers.length < 2 || sharers.length > MOST_USERS) continue;
    const phrase = { users: sharers, inWindow: 0 };
    for (const piece of sharers) piece.phrases.push(phrase);
  }
  return pieces;
}

/** The hashes of a quarter of its phrases, the same quarter in every function. */
function sampleOf(code: Buffer): Set<number> {
  const hashes = new Set<number>();
  for (let at = 0; at + 8 <= code.length; at++) {
    const hash = Math.imul(
      Math.imul(code.readInt32LE(at), 0x9e3779b1) ^ code.readInt32LE(at + 4),
      0x85ebca6b,
    );
    if (hash >>> 30 === 0) hashes.add(hash);
  }
  return hashes;
}
