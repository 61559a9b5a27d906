#!/usr/bin/env node
// Times `tidepool sim` beside the reference engine on fresh battles, and on two threads beside one.
// Usage: scripts/compare.mjs [--binary FILE] [--seed N] [--runs N]
import { execFileSync, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const BATTLES = 100;
const REPEAT = 1000;
const FILE_BATTLES = 100_000;
const HUGE_REPEAT = 1_000_000;
const maxBuffer = 1 << 28;
const root = fileURLToPath(new URL('..', import.meta.url));
const baseline = join(root, 'tests', 'reference', 'baseline.mjs');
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
 * Writes fresh battles to a file, and returns its path.
 * @param {number} count
 * @param {number} [size]
 */
function generate(count, size) {
  const args = ['--seed', seed, '--count', `${count}`, ...(size ? ['--size', `${size}`] : [])];
  const file = join(folder, `${count}-${size}.jsonl`);
  const battles = execFileSync(process.execPath, [join(root, 'tests', 'reference', 'gen.mjs'), ...args], { maxBuffer });
  writeFileSync(file, battles);
  return file;
}

/**
 * Runs a command for its output, its wall time, and its user plus system time. The output goes to a file, so that
 * no reader competes for a core.
 * @param {string[]} command
 */
function timed(command) {
  const output = join(folder, 'output');
  const script = 'TIMEFORMAT="%3R %3U %3S"; time "$@" >"$0"';
  const env = { ...process.env, LC_ALL: 'C' };
  const run = spawnSync('bash', ['-c', script, output, ...command], { env, encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.stderr}`);
  const [wall = NaN, user = NaN, system = NaN] = run.stderr.trim().split(/\s+/).slice(-3).map(Number);
  return { output: readFileSync(output, 'utf8'), wall, cpu: user + system };
}

/** @param {number[]} numbers */
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1] ?? NaN;

/**
 * Runs two commands in turn, which must print the same. Returns the medians of their seconds and of the ratio.
 * @param {'cpu' | 'wall'} clock
 * @param {string[]} slower
 * @param {string[]} faster
 */
function compare(clock, slower, faster) {
  const pairs = Array.from({ length: runs }, () => {
    const [slow, fast] = [timed(slower), timed(faster)];
    if (slow.output !== fast.output) throw new Error(`${slower.join(' ')} disagrees with ${faster.join(' ')}`);
    return { slow: slow[clock], fast: fast[clock] };
  });
  return {
    slow: median(pairs.map((pair) => pair.slow)),
    fast: median(pairs.map((pair) => pair.fast)),
    ratio: median(pairs.map((pair) => pair.slow / pair.fast)),
  };
}

/** Cycles a second, from a chain of multiplications (3 cycles on current CPUs) and xors (1). */
function clockRate() {
  const links = 50_000_000;
  const seconds = Array.from({ length: 9 }, () => {
    const began = process.cpuUsage();
    let value = 3;
    for (let link = 0; link < links; link++) value = Math.imul(value, value) ^ link;
    const { user, system } = process.cpuUsage(began);
    // Returning the value keeps the chain from being optimised away.
    return { value, seconds: (user + system) / 1e6 };
  }).map((run) => run.seconds);
  return (4 * links) / median(seconds);
}

/**
 * The mean number of actions in a file's battles. To rest its unit, each action of the reference engine reads
 * exactly one of three rules, so those reads are counted.
 * @param {string} file
 */
async function actionsPerBattle(file) {
  const { loadRoster, prepare, tally } = await import(pathToFileURL(baseline).href);
  const roster = loadRoster();
  const seeds = 20;
  let actions = 0;
  for (const rule of ['stepTicks', 'castTicks', 'minPeriod']) {
    const value = roster.combat[rule];
    Object.defineProperty(roster.combat, rule, { get: () => (actions++, value) });
  }
  const battles = readFileSync(file, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
  for (const battle of battles) tally(roster, prepare(roster, battle), battle.seed, seeds);
  return actions / (battles.length * seeds);
}

const binary = values.binary ?? build();
const folder = mkdtempSync(join(tmpdir(), 'tidepool-compare-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const reference = (/** @type {string[]} */ args) => [process.execPath, baseline, ...args];
const sim = (/** @type {string[]} */ args, threads = 1) => [binary, 'sim', ...args, '--threads', `${threads}`];
const row = (/** @type {(string | number)[]} */ ...cells) =>
  console.log(cells.map((cell, column) => (column ? `${cell}`.padStart(14) : `${cell}`.padEnd(32))).join(''));

const hertz = clockRate();
console.log(`seed ${seed}, medians of ${runs} runs, clock ${(hertz / 1e9).toFixed(2)} GHz\n`);
const sized = [3, 6, 10].map((size) => ({
  name: `${size}v${size}, ${BATTLES} x ${REPEAT} seeds`,
  file: generate(BATTLES, size),
}));
const different = { name: `${FILE_BATTLES} different battles`, args: [generate(FILE_BATTLES)] };

row('Battles per CPU-second', 'reference', 'tidepool', 'ratio', 'actions', 'cycles each', "reference's");
for (const { name, file } of sized) {
  const args = [file, '--repeat', `${REPEAT}`];
  const { slow, fast, ratio } = compare('cpu', reference(args), sim(args));
  const [battles, actions] = [BATTLES * REPEAT, await actionsPerBattle(file)];
  const rates = [slow, fast].map((seconds) => Math.round(battles / seconds));
  const cycles = [fast, slow].map((seconds) => Math.round((seconds * hertz) / (battles * actions)));
  row(name, ...rates, `${ratio.toFixed(1)}x`, Math.round(actions), ...cycles);
}
const { slow, fast, ratio } = compare('cpu', reference(different.args), sim(different.args));
row(different.name, ...[slow, fast].map((seconds) => Math.round(FILE_BATTLES / seconds)), `${ratio.toFixed(1)}x`);

console.log();
row('Wall seconds', 'one thread', 'two threads', 'ratio');
for (const { name, args } of [
  ...sized.map(({ name, file }) => ({ name, args: [file, '--repeat', `${REPEAT}`] })),
  { name: `6v6, 1 x ${HUGE_REPEAT} seeds`, args: [generate(1, 6), '--repeat', `${HUGE_REPEAT}`] },
  different,
]) {
  const { slow, fast, ratio } = compare('wall', sim(args, 1), sim(args, 2));
  row(name, slow.toFixed(3), fast.toFixed(3), `${ratio.toFixed(2)}x`);
}
