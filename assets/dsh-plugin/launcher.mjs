// Starts `tidepool serve` when there is work for a controller and none is here.

import { spawn } from 'node:child_process'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { guarded, warn } from './guard.mjs'

/** @import { Orders } from './orders.mjs' */

const PAUSE_MS = 60_000
/** All that the child is given of DSH's environment, which holds API keys. */
const INHERITED = /^(HOME|USERPROFILE|SYSTEMROOT|PATH|TMPDIR|TEMP|TZ|LANG|LANGUAGE|LC_ALL|LC_MESSAGES)$/i

export class Launcher {
  #folder
  #orders
  #isWatched
  #running = false
  /** @type {NodeJS.Timeout | undefined} */ #pause
  /** @type {(() => boolean) | undefined} */ #postponed

  /**
   * @param {string} folder Tidepool's, which the agent's sandbox cannot write to
   * @param {Orders} orders
   * @param {() => boolean} isWatched
   */
  constructor(folder, orders, isWatched) {
    this.#folder = folder
    this.#orders = orders
    this.#isWatched = isWatched
  }

  /** Whether some Tidepool is about, which may take the lease at any moment. */
  get mayAttach() {
    return this.#running || this.#isWatched()
  }

  get patienceMs() {
    return this.#orders.now.patienceMs
  }

  /** @param {() => boolean} isNeeded asked again if the start has to wait for the minute to pass */
  start(isNeeded) {
    if (this.#running || !isNeeded() || !this.#orders.now.autostart) return
    if (this.#pause) this.#postponed = isNeeded
    else guarded(() => this.#spawn())()
  }

  stop() {
    clearTimeout(this.#pause)
  }

  #spawn() {
    const program = unchangedProgram(join(this.#folder, 'program.json'))
    if (!program) return
    this.#postponed = undefined
    const resume = () => {
      this.#pause = undefined
      if (this.#postponed) this.start(this.#postponed)
    }
    this.#pause = setTimeout(guarded(resume), PAUSE_MS).unref()
    const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name))
    const child = spawn(program, ['serve', '--for-dsh'], {
      cwd: this.#folder,
      env: { ...Object.fromEntries(inherited), DSH_HOME: dirname(this.#folder) },
      // It may have to outlive this DSH for the sake of another.
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    })
    child.on('error', warn).on('close', () => (this.#running = false)).unref()
    this.#running = child.pid !== undefined
  }
}

/**
 * The program may lie where the agent can write, and we would run it outside the sandbox.
 * @param {string} note
 * @returns {string | undefined} its path, if it is still the file that the user ran
 */
function unchangedProgram(note) {
  if (!existsSync(note)) return
  const { path, stat } = JSON.parse(readFileSync(note, 'utf8'))
  const now = Object(statSync(path, { bigint: true, throwIfNoEntry: false }))
  return Object.entries(stat).every(([name, noted]) => String(now[name]) === noted) ? path : undefined
}
