import { invoke } from '@tauri-apps/api/core';
import { expect, test, vi } from 'vitest';
import { call } from '../ipc/call';
import { Press } from './press.svelte';

vi.mock('@tauri-apps/api/core', () => ({ invoke: vi.fn(async () => null) }));

test.each([
  ['a command', () => void call('save')],
  ['a later command', () => Promise.resolve().then(() => call('save'))],
])('a press that sends %s is ignored until the last is answered', async (_, handler) => {
  vi.mocked(invoke).mockClear();
  const press = new Press();
  for (const round of [1, 2]) {
    press.send(handler);
    press.send(handler);
    await vi.waitFor(() => expect(press.pending).toBe(false));
    expect(invoke).toHaveBeenCalledTimes(round);
  }
});
