// The two things that DSH asks the controller: which preset an Auto session takes, and what a command answers.

import { withdraw } from './cancel.mjs'
import { guarded, warn } from './guard.mjs'
import { textOf } from './sessions.mjs'

/** @import { Agent, Context, Message, Services } from './dsh.js' */
/** @import { Lease } from './lease.mjs' */
/** @import { Orders } from './orders.mjs' */

export const AUTO = 'auto'
const LAST_RESORT = 'standard'
const MAX_ROUTED_CHARS = 20_000

/** @type {WeakSet<Agent>} Those whose first turn waits for its preset. DSH counts them as idle. */
export const beingRouted = new WeakSet()

/** The controller carries each of these out. One that `summons` has a controller started if there is none. */
export const COMMANDS = [
  {
    name: 'tidepool',
    description: 'Chat with your pet, or have it look up the balance (Tidepool)',
    input: { hint: 'chat <text> | balance' },
  },
  {
    name: 'task-mode',
    description: 'Show or set the task mode of this session, or read its reviews (Tidepool)',
    input: { hint: 'normal | first-principles | adversarial-review | review <turn> | reviews' },
    summons: true,
  },
]

/**
 * @param {Context} ctx
 * @param {(typeof COMMANDS)[number]} command
 * @param {Lease} lease
 * @param {Orders} orders
 */
export function offerCommand(ctx, { summons, ...command }, lease, orders) {
  ctx.get('commands')?.register({
    ...command,
    handler: async ({ agent, rawInput, signal }) => {
      const question = { type: 'command', session: agent.id, name: command.name, input: rawInput.trim() }
      if (summons) lease.summon()
      const { answer } = await lease.ask(question, signal)
      return { kind: answer?.ok ? 'success' : 'error', text: String(answer?.text ?? orders.now.unanswered) }
    },
  })
}

/**
 * Rejects if the name is taken, and then leaves that preset's sessions alone.
 * @param {Context} ctx
 * @param {Lease} lease
 * @param {Orders} orders
 */
export async function offerAuto(ctx, lease, orders) {
  const presets = ctx.get('agentPresets')
  if (!presets?.register) return
  const description = 'Tidepool picks the preset that suits your first message.'
  const unregister = await presets.register({ id: AUTO, name: 'Auto', description, order: 100, plugins: [] })
  ctx.effect(() => () => void unregister().catch(warn))

  /**
   * @param {Agent} agent
   * @param {Message} message
   * @param {AbortSignal} signal
   */
  const route = async (agent, message, signal) => {
    const text = textOf(message).slice(0, MAX_ROUTED_CHARS)
    const question = { type: 'route', session: agent.id, text, ...modelOf(ctx, agent) }
    lease.summon()
    const { answer, failure } = await lease.ask(question, signal)
    // Otherwise the message would still run. The session stays on Auto for the next one.
    if (signal.aborted) return withdraw(agent, message)
    const preset = await selectFirst(presets, agent, [answer?.preset, orders.now.fallback, LAST_RESORT])
    if (signal.aborted) withdraw(agent, message)
    if (failure) warn(`Auto fell back to ${preset}: no Tidepool answered (${failure})`)
    lease.tellOrKeep({ type: 'routed', session: agent.id, preset, answer })
  }
  /** @type {(agent: Agent, held: boolean) => void} */
  const mark = (agent, held) => {
    beingRouted[held ? 'add' : 'delete'](agent)
    lease.tell({ type: 'listed', session: agent.id })
  }
  // A preset is fixed once a turn starts, so the turn must be held back before anything is awaited.
  ctx.on(
    'agent/inbox/inserted',
    guarded(({ agent, message }) => {
      const { nextTurn } = agent.inbox
      const wakes = message.source?.kind === 'user' || nextTurn.some(({ id }) => id === message.id)
      if (!wakes || beingRouted.has(agent) || agent.status !== 'idle') return
      if (presets.composedPreset(agent.ctx) !== AUTO) return
      // One that a Stop left queued runs before this one.
      const first = nextTurn[0] ?? message
      const routing = agent.runMaintenance((signal) => route(agent, first, signal).finally(() => mark(agent, false)))
      mark(agent, true)
      routing.catch(warn)
    }),
  )
}

/**
 * @param {Services['agentPresets']} presets
 * @param {Agent} agent
 * @param {unknown[]} choices
 */
async function selectFirst(presets, agent, choices) {
  for (const choice of choices) {
    if (typeof choice !== 'string' || !choice || choice === AUTO) continue
    const selected = await presets.select(agent, choice).catch(warn)
    if (selected) return selected
  }
  throw new Error('Auto found no preset to select')
}

/**
 * @param {Context} ctx
 * @param {Agent} agent
 */
function modelOf(ctx, agent) {
  const picked = ctx.get('sessionProjections')?.stateOf(agent.session, 'modelSelection')?.pending
  const { provider, model } = picked ?? ctx.get('agentDefaultModel')?.currentSelection() ?? {}
  return { provider, model }
}
