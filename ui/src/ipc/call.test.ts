import { invoke } from '@tauri-apps/api/core';
import { expect, test, vi } from 'vitest';
import { inOrder } from './call';

vi.mock('@tauri-apps/api/core', () => ({ invoke: vi.fn(async () => null) }));

test('a command that is on its way is not sent again', async () => {
  const send = inOrder();
  const sent = () => vi.mocked(invoke).mock.calls.map(([, args]) => args.arguments);
  const [on, off] = [{ on: true }, { on: false }];
  await Promise.all([on, on, off, on].map((args) => send('set', args)));
  expect(sent()).toEqual([on, off, on]);
  await send('set', on);
  expect(sent()).toEqual([on, off, on, on]);
});
