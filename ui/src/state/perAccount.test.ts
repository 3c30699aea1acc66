import { expect, test } from 'vitest';
import { discardAccountState, perAccount } from './perAccount.svelte';

test('state lasts until sign-out, and a late answer does not reach the next account', () => {
  const draft = perAccount(() => ({ text: '' }));
  const taken = draft();
  taken.text = '1. e4';
  expect(draft().text).toBe('1. e4');
  discardAccountState();
  taken.text = '1. e4 e5';
  expect(draft().text).toBe('');
});
