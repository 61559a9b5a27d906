// Calls work off without a turn following from it.

import { warn } from './guard.mjs'
import { isFromSubagent } from './sessions.mjs'

/** @import { Agent, Context, Message } from './dsh.js' */

/** @type {WeakMap<Agent, Promise<void>>} An agent can be held for one job at a time. */
const stops = new WeakMap()

/**
 * DSH's own cancel leaves background subagents running. Their descendants stop with them.
 * @param {Context} ctx
 * @param {Agent} parent whose turn has been cancelled
 * @param {string[]} children
 */
export function stopSubagents(ctx, parent, children) {
  const stop = async () => {
    await parent.whenIdle()
    // The notice of each one's end would wake the parent, so that is held until the notices are passive.
    await parent.runMaintenance(async () => {
      const waiting = new Set(parent.inbox.nextTurn.map(({ id }) => id))
      await ctx.get('subagents')?.drainChildren(parent, children).catch(warn)
      requeue(parent, (message, target) => {
        if (isFromSubagent(message)) return parent.send(message, 'next-step', false)
        parent.send(message, target, message.source?.kind === 'user' && !waiting.has(message.id))
      })
    })
  }
  stops.set(parent, Promise.resolve(stops.get(parent)).then(stop).catch(warn))
}

/**
 * Drops one message, and leaves the others queued.
 * @param {Agent} agent
 * @param {Message} message
 */
export function withdraw(agent, { id }) {
  requeue(agent, (kept, target) => kept.id !== id && agent.send(kept, target, false))
}

/**
 * Only clearing the inbox calls off the turn that a held agent is due.
 * @param {Agent} agent
 * @param {(message: Message, target: 'next-step' | 'next-turn') => unknown} putBack
 */
function requeue(agent, putBack) {
  const [nextStep, nextTurn] = [[...agent.inbox.nextStep], [...agent.inbox.nextTurn]]
  agent.cancel({ kind: 'user' })
  for (const message of nextStep) putBack(message, 'next-step')
  for (const message of nextTurn) putBack(message, 'next-turn')
}
