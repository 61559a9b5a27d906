// The loopback listener: who may call, and how much they may send or leave unread.

import { timingSafeEqual } from 'node:crypto'
import { createServer } from 'node:http'
import { guarded, warn } from './guard.mjs'

/** @import { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http' */
/** @import { Context, Services } from './dsh.js' */
/**
 * `signal` fires when the client has gone.
 * @typedef {{ body: Record<string, unknown>, headers: IncomingHttpHeaders, signal: AbortSignal }} Request
 * @typedef {(request: Request, response: ServerResponse) => void | Promise<void>} Route
 */

const MAX_BODY_BYTES = 4 << 20
const MAX_UNREAD_BYTES = 8 << 20
const BATCH_CHARS = 32 << 10
const MAX_CONNECTIONS = 256
const REQUEST_TIMEOUT_MS = 30_000

/** A request that is answered with an HTTP error. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason)
    this.status = status
  }
}

/**
 * @param {string} token
 * @param {Record<string, Route>} routes keyed by method and path
 */
export function createRelayServer(token, routes) {
  const timeouts = { requestTimeout: REQUEST_TIMEOUT_MS, headersTimeout: REQUEST_TIMEOUT_MS }
  const server = createServer(timeouts, (request, response) => {
    // A client that hangs up is ordinary, and `close` follows.
    request.on('error', () => {})
    response.on('error', () => {})
    const clientGone = new AbortController()
    response.on('close', () => clientGone.abort())
    const serve = async () => {
      admit(request, token)
      const route = routes[`${request.method} ${request.url}`]
      if (!route) throw new Refusal(404, 'no such call')
      const body = await readJson(request)
      if (request.socket.destroyed) return
      await route({ body, headers: request.headers, signal: clientGone.signal }, response)
    }
    serve()
      .catch((error) => refuse(response, error))
      .catch(warn)
  })
  server.maxConnections = MAX_CONNECTIONS
  server.on('error', warn)
  // An open socket would keep a headless DSH alive after its answer.
  server.on('connection', (socket) => socket.setNoDelay(true).unref())
  return server
}

/**
 * @param {IncomingMessage} request
 * @param {string} token
 */
function admit({ headers, socket }, token) {
  // A web page can reach loopback too: directly, with an Origin, or by DNS rebinding, with its own Host.
  if (headers.origin !== undefined) throw new Refusal(403, 'browsers are not served')
  if (headers.host !== `127.0.0.1:${socket.localPort}`) throw new Refusal(403, 'foreign host')
  if (!isSame(headers.authorization ?? '', `Bearer ${token}`)) throw new Refusal(401, 'wrong token')
}

/**
 * @param {string} offered
 * @param {string} secret
 */
export function isSame(offered, secret) {
  const [theirs, ours] = [Buffer.from(offered), Buffer.from(secret)]
  return theirs.length === ours.length && timingSafeEqual(theirs, ours)
}

/**
 * @param {ServerResponse} response
 * @param {unknown} error
 */
function refuse(response, error) {
  if (response.destroyed) return
  if (!(error instanceof Refusal)) warn(error)
  if (response.headersSent) return void response.destroy()
  const { status, message } = error instanceof Refusal ? error : new Refusal(500, 'fault in the relay')
  sendJson(response, status, { error: message })
}

/**
 * @param {IncomingMessage} request
 * @returns {Promise<Record<string, unknown>>}
 */
async function readJson(request) {
  const chunks = []
  let size = 0
  // The excess is read and dropped, because a client that is cut off while sending never sees the refusal.
  for await (const chunk of request) {
    size += chunk.length
    if (size <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  if (size > MAX_BODY_BYTES) throw new Refusal(413, `the body is over ${MAX_BODY_BYTES} bytes`)
  try {
    return { ...JSON.parse(Buffer.concat(chunks).toString() || '{}') }
  } catch {
    throw new Refusal(400, 'the body is not JSON')
  }
}

/**
 * @param {Record<string, unknown> | null} object
 * @param {string} field
 */
export function text(object, field) {
  const value = object?.[field]
  if (typeof value !== 'string') throw new Refusal(400, `\`${field}\` must be a string`)
  return value
}

/**
 * @template {keyof Services} Name
 * @param {Context} ctx
 * @param {Name} name
 */
export function service(ctx, name) {
  const found = ctx.get(name)
  if (!found) throw new Refusal(503, `this DSH has no ${name} service`)
  return found
}

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {object} body
 */
export function sendJson(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(toJson(body))
}

/** Server-sent events to one client, which is dropped if it falls too far behind. */
export class EventStream {
  #response
  #batch = ''
  #written = guarded(() => this.#flush())

  /** @param {ServerResponse} response */
  constructor(response) {
    this.#response = response
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).flushHeaders()
  }

  /** @param {object} frame */
  send(frame) {
    this.#batch += `data: ${toJson(frame)}\n\n`
    // Queued one by one for a client that is behind, small frames would take many times their size in memory.
    if (this.#response.writableLength === 0 || this.#batch.length >= BATCH_CHARS) this.#flush()
  }

  end() {
    this.#flush()
    this.#response.end()
  }

  #flush() {
    const [response, batch] = [this.#response, this.#batch]
    this.#batch = ''
    if (!batch || response.destroyed || response.writableEnded) return
    if (response.writableLength > MAX_UNREAD_BYTES) return void response.destroy()
    // Uncorking sends it now. Node would hold it until DSH has run out of things to do at once.
    response.cork()
    // As a string, it would count towards the limit in characters rather than bytes.
    response.write(Buffer.from(batch), this.#written)
    response.uncork()
  }
}

/**
 * Clipping can leave half a surrogate pair, which strict JSON readers reject.
 * @param {object} value
 */
function toJson(value) {
  return JSON.stringify(value, (_, field) =>
    typeof field === 'string' ? field.replace(/\p{Surrogate}/gu, '\uFFFD') : field,
  )
}
