#!/usr/bin/env node
// Times `tidepool sim --repeat` beside the reference engine on fresh battles, and prints the ratios.
// Usage: scripts/compare.mjs [--binary FILE] [--seed N] [--runs N]
import { execFileSync, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const BATTLES = 100;
const REPEAT = 1000;
const root = fileURLToPath(new URL('..', import.meta.url));
const text = /** @type {const} */ ({ type: 'string' });
const { values } = parseArgs({ options: { binary: text, seed: text, runs: text } });
const seed = values.seed ?? String(randomInt(2 ** 31));
const runs = Number(values.runs ?? 5);

/** Builds without the window, in a profile of its own so that the playable binary is left alone. */
function build() {
  execFileSync('cargo', ['build', '--profile', 'headless', '--no-default-features'], { cwd: root, stdio: 'inherit' });
  return join(process.env.CARGO_TARGET_DIR ?? join(root, 'target'), 'headless', 'tidepool');
}

/**
 * Runs a command for its output and its user plus system time.
 * @param {string[]} command
 * @param {string} input
 */
function timed(command, input) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@"';
  const env = { ...process.env, LC_ALL: 'C' };
  const run = spawnSync('bash', ['-c', script, 'bash', ...command], { input, env, encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.stderr}`);
  const [user = NaN, system = NaN] = run.stderr.trim().split(/\s+/).slice(-2).map(Number);
  return { output: run.stdout, seconds: user + system };
}

/** @param {number[]} numbers */
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1] ?? NaN;

const binary = values.binary ?? build();
const reference = join(root, 'tests', 'reference');
console.log(`seed ${seed}, ${BATTLES} battles x ${REPEAT} seeds, median of ${runs} runs, battles per CPU-second`);
for (const size of [3, 6, 10]) {
  const generate = [join(reference, 'gen.mjs'), '--seed', seed, '--count', `${BATTLES}`, '--size', `${size}`];
  const battles = execFileSync(process.execPath, generate, { encoding: 'utf8' });
  const pairs = Array.from({ length: runs }, () => {
    const baseline = timed([process.execPath, join(reference, 'baseline.mjs'), '--repeat', `${REPEAT}`, '-'], battles);
    const ours = timed([binary, 'sim', '-', '--repeat', `${REPEAT}`, '--threads', '1'], battles);
    if (ours.output !== baseline.output) throw new Error(`the engines disagree at ${size}v${size}`);
    return { baseline: baseline.seconds, ours: ours.seconds };
  });
  const rate = (/** @type {'baseline' | 'ours'} */ engine) =>
    Math.round((BATTLES * REPEAT) / median(pairs.map((pair) => pair[engine])));
  const ratio = median(pairs.map((pair) => pair.baseline / pair.ours));
  console.log(`${size}v${size}\tbaseline ${rate('baseline')}\ttidepool ${rate('ours')}\t${ratio.toFixed(1)}x`);
}
