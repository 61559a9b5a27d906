// Joins the lease, the steering calls and the questions to DSH.

import { dirname } from 'node:path'
import { guarded, warn } from './guard.mjs'
import { offerGuidance } from './guidance.mjs'
import { Launcher } from './launcher.mjs'
import { Lease } from './lease.mjs'
import { Orders } from './orders.mjs'
import { AUTO, COMMANDS, offerAuto, offerCommand } from './questions.mjs'
import { Reviews } from './reviews.mjs'
import { complaint } from './secrets.mjs'
import { EventStream, Refusal, sendJson, text } from './server.mjs'
import { isSubagent } from './sessions.mjs'
import { steeringCalls } from './steering.mjs'

/** @import { Context, Header, SessionEvent } from './dsh.js' */
/** @import { Route } from './server.mjs' */
/** @import { Sessions } from './sessions.mjs' */

/** The events after which a session's line in the list reads differently. */
const LISTED = /^(turn\/(start|end)|agent-preset\/selected|session\/title)$/
/** Those after which only its transcript does. */
const CHANGES = /^(agent\/inbox\/spliced|(user|assistant)\/message|command\/done)$/

/**
 * @param {Context} ctx
 * @param {object} relay
 * @param {string} relay.instance
 * @param {string} relay.runFolder
 * @param {Sessions} relay.sessions
 * @param {() => boolean} relay.isWatched
 * @param {() => Promise<unknown>} relay.started resolves once the other plugins have loaded
 */
export function openDesk(ctx, { instance, runFolder, sessions, isWatched, started }) {
  const orders = new Orders(dirname(runFolder))
  const launcher = new Launcher(dirname(runFolder), orders, isWatched)
  const lease = new Lease(runFolder, instance, launcher)
  const reviews = new Reviews(ctx, () => lease.summon())
  lease.onEnd(() => sessions.releaseAll())
  ctx.effect(() => guarded(() => [launcher.stop(), reviews.stop(), lease.end()]))
  ctx.inject(['systemPrompt'], guarded((ctx) => offerGuidance(ctx, orders, instance)))
  reportTurns(ctx, lease, orders)

  /** @type {Set<string>} Our names that another plugin has. */
  const taken = new Set()
  /** @type {Map<string, Promise<unknown>>} */
  const offers = new Map()
  /** @type {(name: string, service: 'commands' | 'agentPresets', offer: (ctx: Context) => unknown) => void} */
  const claim = (name, service, offer) => {
    // We go last, because it is the second to ask for a name that fails.
    ctx.inject([service], (ctx) => {
      const offered = started().then(() => offer(ctx))
      offers.set(name, offered.then(() => taken.delete(name), (error) => (warn(error), taken.add(name))))
    })
  }
  claim(AUTO, 'agentPresets', (ctx) => offerAuto(ctx, lease, orders))
  for (const command of COMMANDS) {
    claim(`/${command.name}`, 'commands', (ctx) => offerCommand(ctx, command, lease, orders))
  }
  const ready = () => started().then(() => Promise.all(offers.values()))

  /** @type {Record<string, Route>} */
  const routes = {
    'POST /lease-offer': (_, response) => sendJson(response, 200, lease.offer()),
    'POST /lease': ({ body }, response) => lease.grant(text(body, 'secret'), response, () => new EventStream(response)),
  }
  for (const [name, call] of Object.entries(steeringCalls(ctx, lease, reviews, sessions))) {
    routes[`POST /steer/${name}`] = async ({ body, headers, signal }, response) => {
      await ready()
      const checkLease = () => lease.check(headers['tidepool-lease'])
      checkLease()
      try {
        sendJson(response, 200, (await call(body, signal, checkLease)) ?? {})
      } catch (error) {
        throw error instanceof Refusal ? error : new Refusal(409, await complaint(ctx, Object(error).message ?? error))
      }
    }
  }
  return { routes, taken, ready }
}

/**
 * Tells the controller of top-level sessions' turns.
 * @param {Context} ctx
 * @param {Lease} lease
 * @param {Orders} orders
 */
function reportTurns(ctx, lease, orders) {
  /** @type {(session: { header: Header }, event: SessionEvent) => void} */
  const logged = ({ header }, { type }) => {
    if (isSubagent(header)) return
    const session = header.id
    if (LISTED.test(type)) lease.tell({ type: 'listed', session })
    else if (CHANGES.test(type)) lease.tell({ type: 'changed', session })
    if (/^turn\/(start|end)$/.test(type) && orders.now.watched.includes(session)) lease.summon()
  }
  ctx.on('session/event', guarded(logged))
  ctx.on(
    'session/created',
    guarded(({ header }) => isSubagent(header) || lease.tell({ type: 'listed', session: header.id })),
  )
}
