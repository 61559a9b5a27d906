#!/usr/bin/env node
// Runs `tidepool pet` beside a Chromium page that plays dsh-pet's idle clip, under one Xvfb, and compares their cost.
// It needs Xvfb, xcompmgr, xdotool, chromium and ffmpeg, and the folder that `npm pack dsh-pet@0.2.11` unpacks to.

import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'

const [binary, dshPet, length = '30'] = process.argv.slice(2)
if (!dshPet) throw new Error('usage: compare-pet.mjs TIDEPOOL DSH_PET_PACKAGE [SECONDS]')
const SECONDS = Number(length)
const WARM_UP_MS = 12_000

const scratch = mkdtempSync(join(tmpdir(), 'compare-pet-'))
const server = spawn('Xvfb', ['-noreset', '-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1600x900x24'])
const DISPLAY = `:${String((await once(server.stdout, 'data'))[0]).trim()}`
const env = { PATH: process.env.PATH, HOME: scratch, DISPLAY }
const compositor = spawn('xcompmgr', { env, stdio: 'ignore' })

/** @param {string} path */
function read(path) {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return '' // The process has ended.
  }
}

/** @param {number | undefined} group The processes of a group, by id. */
function members(group) {
  const groupOf = (/** @type {string} */ pid) => Number(read(`/proc/${pid}/stat`).split(') ')[1]?.split(' ')[2])
  return readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && groupOf(pid) === group)
}

/** @param {string[]} pids CPU-seconds so far, threads that have ended included, and PSS in MiB. */
function cost(pids) {
  const seconds = (/** @type {string} */ folder) => {
    const fields = read(`${folder}/stat`).split(') ')[1]?.split(' ') ?? []
    return (Number(fields[11] ?? 0) + Number(fields[12] ?? 0)) / 100
  }
  const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0)
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`))
  return {
    all: sum(pids.map((pid) => seconds(`/proc/${pid}`))),
    rasteriser: sum(threads.filter((thread) => read(`${thread}/comm`).startsWith('llvmpipe')).map(seconds)),
    pss: sum(pids.map((pid) => Number(/^Pss: +(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0))) / 1024,
  }
}

/** @param {import('node:child_process').ChildProcess[]} children Each in percent of a core, over the same time. */
async function measure(children, seconds = SECONDS) {
  const before = children.map((child) => cost(members(child.pid)))
  await delay(seconds * 1000)
  return children.map((child, index) => {
    const after = cost(members(child.pid))
    const rasteriser = ((after.rasteriser - before[index].rasteriser) / seconds) * 100
    return { own: ((after.all - before[index].all) / seconds) * 100 - rasteriser, rasteriser, pss: after.pss }
  })
}

/** @param {import('node:child_process').ChildProcess[]} children */
async function stop(children) {
  for (const child of children) process.kill(-Number(child.pid))
  await Promise.all(children.map((child) => once(child, 'exit')))
}

/** @param {number} count */
function startChromium(count) {
  const config = read(join(dshPet, 'assets/config.jsonc'))
  const clip = resolve(dshPet, `assets/webm/${/"idle":\s*\[\s*"([^"]+)"/.exec(config)?.[1]}.webm`)
  const page = join(scratch, 'page.html')
  writeFileSync(page, `<video src="${pathToFileURL(clip)}" width="462" autoplay loop muted></video>`.repeat(count))
  const flags = ['--no-sandbox', '--no-first-run', '--disable-background-networking', '--no-proxy-server']
  const offline = '--host-resolver-rules=MAP * ~NOTFOUND'
  const window = ['--window-position=0,0', '--window-size=1500,320', `--app=${pathToFileURL(page)}`]
  const profile = `--user-data-dir=${mkdtempSync(join(scratch, 'profile-'))}`
  return spawn('chromium', [...flags, offline, profile, ...window], { env, stdio: 'ignore', detached: true })
}

/** @param {number} count @param {string} species @param {string} shared Lines of the `[pet]` section. */
function startTidepool(count, species, shared = 'sleep_seconds = 0') {
  const DSH_HOME = mkdtempSync(join(scratch, 'home-'))
  mkdirSync(join(DSH_HOME, 'tidepool/pets'), { recursive: true })
  if (species === 'dsh-pet') cpSync(dshPet, join(DSH_HOME, 'tidepool/pets/dsh-pet'), { recursive: true })
  // As wide as the body in dsh-pet's 462-pixel video.
  const pets = Array.from({ length: count }, (_, id) => `[pet.pets.p${id}]\nspecies = "${species}"\nsize = 173\n`)
  writeFileSync(join(DSH_HOME, 'tidepool/settings.toml'), `[pet]\n${shared}\n${pets.join('')}`)
  return spawn(resolve(binary), ['pet'], { env: { ...env, DSH_HOME }, stdio: 'ignore', detached: true })
}

/** How many different pictures the bottom of the screen shows in a second. */
function frameRate() {
  const grab = ['-f', 'x11grab', '-draw_mouse', '0', '-framerate', '100', '-video_size', '1600x200', '-t', '5']
  const output = ['-i', `${DISPLAY}+0,700`, '-fps_mode', 'passthrough', '-f', 'framecrc', '-']
  const sums = String(spawnSync('ffmpeg', [...grab, ...output], { env }).stdout).match(/0x\w+$/gm) ?? []
  return sums.slice(1).filter((sum, index) => sum !== sums[index]).length / 5
}

const percent = (/** @type {number} */ value) => `${value.toFixed(1)}%`
try {
  for (const [count, species] of /** @type {const} */ ([[1, 'whale'], [3, 'whale'], [1, 'dsh-pet']])) {
    const both = [startChromium(count), startTidepool(count, species)]
    await delay(WARM_UP_MS)
    const [page, pet] = await measure(both)
    const pageCpu = page.own + page.rasteriser
    console.log(
      `${count} ${species}: CPU ${percent(pet.own)} against ${percent(pageCpu)} (${(pet.own / pageCpu).toFixed(2)}),`,
      `llvmpipe ${percent(pet.rasteriser)},`,
      `PSS ${pet.pss.toFixed(0)} against ${page.pss.toFixed(0)} MiB (${(pet.pss / page.pss).toFixed(2)}),`,
      `${frameRate().toFixed(1)} frames a second`,
    )
    await stop(both)
  }
  const sleeper = startTidepool(1, 'whale', 'sleep_seconds = 1')
  await delay(WARM_UP_MS + 8_000)
  console.log(`asleep: CPU ${(await measure([sleeper]))[0].own.toFixed(2)}%, ${frameRate().toFixed(1)} frames a second`)
  // Hide is the last entry but one of its menu.
  execFileSync('xdotool', 'mousemove 1450 860 click 3 sleep 1 mousemove 1360 848 click 1 sleep 2'.split(' '), { env })
  const isShown = spawnSync('xdotool', ['search', '--onlyvisible', '--name', 'Tidepool pet'], { env }).status === 0
  if (isShown) throw new Error('the pet did not hide')
  console.log(`hidden: CPU ${(await measure([sleeper]))[0].own.toFixed(2)}%`)
  await stop([sleeper])
} finally {
  compositor.kill()
  server.kill()
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })
}
