import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';

const read = (name) => readFile(new URL(`../${name}`, import.meta.url), 'utf8');
const minor = (version) => version?.replace(/\.\d+$/, '');

const crates = new Map(
  [...(await read('Cargo.lock')).matchAll(/name = "(.*)"\r?\nversion = "(.*)"/g)].map(
    ([, name, version]) => [name, version],
  ),
);
const { packages } = JSON.parse(await read('package-lock.json'));

test("each of Tauri's packages has its crate's minor version, or its CLI refuses to build", () => {
  const names = Object.keys(packages[''].dependencies).filter((name) => name.includes('tauri'));
  assert.ok(names.includes('@tauri-apps/api'));
  for (const name of names) {
    const crate = name.replace('@tauri-apps/', 'tauri-').replace(/-api$/, '');
    assert.equal(minor(packages[`node_modules/${name}`].version), minor(crates.get(crate)), name);
  }
});

test('the page, the crates and the newest stored files have one version', async () => {
  const version = crates.get('copychess-desktop');
  assert.equal(packages[''].version, version);
  // Without one, every phone build is version 1, and none can update another.
  assert.equal(JSON.parse(await read('src-tauri/tauri.conf.json')).version, '../package.json');
  await read(`tests/stored/${version}/backup.zip`);
});
