#!/usr/bin/env node
// Prints the licence notices of every crate that goes into the binary for one target.
// Usage: scripts/notices.mjs TARGET
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ name: string, version: string, license: string, authors: string[], repository: string | null,
 *   source: string | null, manifest_path: string }} Crate */

const NOTICE = /^(un)?licen[cs]e|^copying|^copyright|^notice|^patents/i;
const CODE = /\.(rs|c|h|py|js|sh|toml|json|ya?ml)$/;
const NOT_BUILT = ['tests', 'examples', 'benches', '.github'];
const cwd = fileURLToPath(new URL('..', import.meta.url));
const cargo = (/** @type {string[]} */ ...args) =>
  execFileSync('cargo', [...args, '--locked'], { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });

/**
 * At any depth, as bundled code and typefaces have notices of their own.
 * @param {string} folder
 * @returns {string[]}
 */
function noticeFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NOT_BUILT.includes(entry.name) ? [] : noticeFiles(path);
    const isOfFont = basename(folder) === 'fonts' && entry.name.endsWith('.txt');
    const isNotice = NOTICE.test(entry.name) || /^licen[cs]es$/i.test(basename(folder));
    return isOfFont || (isNotice && !CODE.test(entry.name)) ? [path] : [];
  });
}

const target = process.argv[2];
if (!target) {
  console.error('Usage: scripts/notices.mjs TARGET');
  process.exit(2);
}
// `cargo metadata` alone also names crates that no enabled feature brings in.
const tree = cargo('tree', '--target', target, '--edges', 'normal,no-proc-macro', '--prefix', 'none');
const linked = new Set(tree.match(/^\S+ v\S+/gm));
/** @type {Crate[]} */
const known = JSON.parse(cargo('metadata', '--format-version', '1', '--filter-platform', target)).packages;
const crates = known.filter((crate) => crate.source && linked.has(`${crate.name} v${crate.version}`));

console.log(`Tidepool for ${target} contains the ${crates.length} Rust crates below, unchanged.`);
console.log('The source of each is at its repository, and `cargo info NAME@VERSION` fetches it.\n');
/** @type {Map<string, Set<string>>} */
const users = new Map();
for (const { name, version, license, authors, repository, manifest_path } of crates) {
  const files = noticeFiles(dirname(manifest_path));
  console.log(`${name} ${version}: ${license}`);
  if (repository) console.log(`    ${repository}`);
  if (authors.length > 0) console.log(`    By ${authors.join(', ')}`);
  if (files.length === 0) console.log('    It has no licence file. The standard text applies.');
  for (const file of files) {
    const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n').trim();
    users.set(text, (users.get(text) ?? new Set()).add(`${name} ${version}`));
  }
}
for (const [text, names] of users) console.log(`\n${'='.repeat(80)}\n${[...names].join(', ')}\n${'-'.repeat(80)}\n${text}`);
