import { expect, test } from 'vitest';
import { HOME, href, parseAddress } from './address';

test('parameters survive the trip through the URL', () => {
  const params = { fen: '8/8/8/8/8/8/8/K6k w - - 0 1', name: 'a?b&c=d#e%' };
  expect(parseAddress(href('editor', params))).toEqual({ screen: 'editor', params });
});

test('an empty fragment is the home screen', () => {
  expect(parseAddress('')).toEqual({ screen: HOME, params: {} });
});
