// Tidepool's relay inside DSH: it forwards what sessions do, streams model calls, lets one controller steer, and
// decides nothing.
// DSH exits on an unhandled rejection, so nothing here may throw into it.

import { randomBytes } from 'node:crypto'
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { balance, defaultModel } from './account.mjs'
import { openDesk } from './desk.mjs'
import { guarded, warn } from './guard.mjs'
import { missingFrom, profileOf } from './host.mjs'
import { Models } from './models.mjs'
import { createRelayServer, EventStream, Refusal, sendJson } from './server.mjs'
import { watchSessions } from './sessions.mjs'

/** @import { Context } from './dsh.js' */
/** @import { Route } from './server.mjs' */

const PROTOCOL = 3
const MAX_WATCHERS = 32
const STARTUP_WAIT_MS = 10_000
const FOLDER = dirname(fileURLToPath(import.meta.url))

export const name = 'tidepool-bridge'

/** @param {Context} ctx */
export function apply(ctx) {
  guarded(start)(ctx)
}

/** @param {Context} ctx */
function start(ctx) {
  // The nonce keeps a copy that is unloading from deleting its successor's file.
  const instance = `${process.pid}-${randomBytes(6).toString('hex')}`
  const token = randomBytes(32).toString('hex')
  const runFolder = ctx.get('dshHomePath')?.('tidepool', 'run') ?? join(FOLDER, '..', 'run')
  const discoveryFile = join(runFolder, `${instance}.json`)

  /** @type {Set<EventStream>} */
  const watchers = new Set()
  const { backlog, sessions } = watchSessions(ctx, (frame) => watchers.forEach((watcher) => watcher.send(frame)))
  /** @type {Promise<unknown> | undefined} */
  let startup
  const started = () => (startup ??= otherPluginsLoaded(ctx))
  const desk = openDesk(ctx, { instance, runFolder, sessions, started, isWatched: () => watchers.size > 0 })
  const server = createRelayServer(token, routes(ctx, instance, watchers, backlog, desk))

  ctx.effect(() => {
    const announce = guarded(() => {
      const address = server.address()
      if (!address || typeof address === 'string') return
      publish(discoveryFile, { pid: process.pid, port: address.port, token })
    })
    server.listen(0, '127.0.0.1', announce).unref()
    return guarded(() => {
      watchers.forEach((watcher) => watcher.end())
      // Closing a connection also aborts its model call.
      server.close()
      server.closeAllConnections()
      rmSync(discoveryFile, { force: true })
    })
  })
}

/**
 * Every call that the relay offers.
 * @param {Context} ctx
 * @param {string} instance
 * @param {Set<EventStream>} watchers
 * @param {{ frames(): object[] }} backlog
 * @param {ReturnType<typeof openDesk>} desk
 * @returns {Record<string, Route>}
 */
export function routes(ctx, instance, watchers, backlog, desk) {
  const models = new Models(ctx)
  const hello = () => ({
    protocol: PROTOCOL,
    instance,
    plugin: basename(FOLDER),
    profile: profileOf(ctx),
    pagePort: ctx.get('webServer')?.port,
    missing: missingFrom(ctx),
    taken: [...desk.taken],
  })
  const started = desk.ready

  return {
    ...desk.routes,
    'GET /hello': async (_, response) => {
      await started()
      sendJson(response, 200, hello())
    },
    'GET /events': (_, response) => {
      if (watchers.size >= MAX_WATCHERS) throw new Refusal(429, 'too many watchers')
      // The backlog and the subscription share a tick, so no frame is lost or repeated between them.
      const watcher = new EventStream(response)
      watcher.send({ ...hello(), backlog: backlog.frames() })
      watchers.add(watcher)
      response.on('close', () => watchers.delete(watcher))
    },
    'GET /models': async (_, response) => {
      await started()
      sendJson(response, 200, await models.list())
    },
    'POST /model': async ({ body }, response) => {
      await started()
      sendJson(response, 200, await models.describe(body))
    },
    'GET /default-model': async (_, response) => {
      await started()
      sendJson(response, 200, defaultModel(ctx))
    },
    'POST /balance': async ({ body }, response) => {
      await started()
      sendJson(response, 200, await balance(ctx, body))
    },
    'POST /generate': async ({ body, signal }, response) => {
      await started()
      await models.generate(body, signal, () => new EventStream(response))
    },
  }
}

/**
 * The relay listens before DSH has registered its providers; an early caller would find no models.
 * @param {Context} ctx
 */
async function otherPluginsLoaded(ctx) {
  try {
    await Promise.race([ctx.get('loader')?.await?.(), delay(STARTUP_WAIT_MS, undefined, { ref: false })])
  } catch (error) {
    warn(error)
  }
}

/**
 * Writes the discovery file whole or not at all, readable only by the user.
 * @param {string} file
 * @param {object} contents
 */
function publish(file, contents) {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  writeFileSync(`${file}.tmp`, JSON.stringify(contents), { mode: 0o600, flag: 'wx' })
  renameSync(`${file}.tmp`, file)
}
