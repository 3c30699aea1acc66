// Reads the virtual screen's own pixels: a page cannot tell when what it drew has appeared.

import { closeSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PATIENCE_MS } from '../harness/processes.js';

// Offsets in the header of an XWD file.
const HEADER_SIZE = 0;
const BYTES_PER_LINE = 48;
const COLOURS = 76;
const COLOUR_SIZE = 12;

/** Resolves to the time, as `Date.now()` gives it, at which a pixel first changes. */
export async function nextChange(pixelFolder, { x, y }) {
  const file = openSync(path.join(pixelFolder, 'Xvfb_screen0'));
  const bytes = Buffer.alloc(4);
  const read = (offset) => readSync(file, bytes, 0, 4, offset) && bytes.readUInt32BE();
  try {
    const pixel =
      read(HEADER_SIZE) + read(COLOURS) * COLOUR_SIZE + y * read(BYTES_PER_LINE) + x * 4;
    const [before, deadline] = [read(pixel), Date.now() + PATIENCE_MS];
    while (read(pixel) === before) {
      if (Date.now() > deadline) throw new Error('The screen did not change.');
      await sleep(2);
    }
    return Date.now();
  } finally {
    closeSync(file);
  }
}
