// What the controller has ordered for as long as nobody says otherwise. It is a file, so it outlasts both programs,
// and writing it takes what winning the lease takes.

import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { warn } from './guard.mjs'

/**
 * @typedef {object} Standing
 * @property {Record<string, string>} guidance by session
 * @property {string[]} watched sessions whose turns a controller must hear of
 * @property {string} fallback the preset of an Auto session that nobody routes
 * @property {boolean} autostart
 * @property {number} patienceMs
 * @property {string} unanswered what a command says when no controller takes it
 */

/** @type {Standing} */
const DEFAULTS = {
  guidance: {},
  watched: [],
  fallback: 'standard',
  autostart: true,
  patienceMs: 2000,
  unanswered: 'Tidepool is not running or does not answer. Open it and try again.',
}

export class Orders {
  #file
  #stamp = ''
  #standing = DEFAULTS

  /** @param {string} folder */
  constructor(folder) {
    this.#file = join(folder, 'orders.json')
  }

  /** As the file is now. It never throws, because a throw while a prompt is assembled fails the turn. */
  get now() {
    try {
      const stat = statSync(this.#file, { throwIfNoEntry: false })
      const stamp = `${stat?.ino} ${stat?.mtimeMs} ${stat?.size}`
      if (stamp !== this.#stamp) {
        this.#stamp = stamp
        this.#standing = { ...DEFAULTS, ...(stat && JSON.parse(readFileSync(this.#file, 'utf8'))) }
      }
    } catch (error) {
      warn(error)
    }
    return this.#standing
  }
}
