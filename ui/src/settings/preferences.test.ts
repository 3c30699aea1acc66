import { expect, test } from 'vitest';
import { readPreferences } from './preferences';

test('valid values are kept and the others fall back', () => {
  const read = readPreferences({ theme: 'dark', boardTheme: 'neon', sounds: 'no', speechRate: 2 });
  expect(read).toMatchObject({ theme: 'dark', boardTheme: 'sage', sounds: true, speechRate: 2 });
});

test.each([null, undefined, 7, 'text', []])('%j gives the defaults', (stored) => {
  expect(readPreferences(stored)).toEqual(readPreferences({}));
});
