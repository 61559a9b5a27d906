// Reviewers: subagents that can only read. One runs on if its controller goes, and the next collects the result.

import { randomUUID } from 'node:crypto'
import { remember } from './backlog.mjs'
import { guarded, warn } from './guard.mjs'
import { withoutKeys } from './secrets.mjs'
import { Refusal } from './server.mjs'
import { REVIEWER, textOf } from './sessions.mjs'
import { usageOf } from './usage.mjs'

/** @import { Agent, Context } from './dsh.js' */

const READERS = ['read', 'glob', 'grep', 'read_image']
const SHELLS = ['bash', 'pwsh']
const MAX_RUNNING = 8
const MAX_RESULTS = 64
const MAX_REPORT_CHARS = 200_000

export class Reviews {
  #ctx
  #onResult
  /** @type {Map<string, Promise<{ reason: string, text: string, tokens: number }>>} */ #results = new Map()
  /** @type {Set<AbortController>} */ #running = new Set()
  /** @type {Map<string, string[]>} The tools of each reviewer that is at work. */ #tools = new Map()

  /**
   * @param {Context} ctx
   * @param {() => void} onResult
   */
  constructor(ctx, onResult) {
    this.#ctx = ctx
    this.#onResult = onResult
    // A parent can wake a finished reviewer, even after a restart, and a lock lasts only as long as its agent.
    // Not guarded: if the lock fails, so must the reviewer's creation.
    ctx.on('agent/created', ({ agent }) => {
      if (agent?.id.startsWith(REVIEWER)) lock(ctx, agent, this.#tools.get(agent.id) ?? [])
    })
  }

  /**
   * @param {Agent} parent
   * @param {{ id: string, text: string, tools: string[], timeoutMs: number }} order
   */
  start(parent, { id, text, tools, timeoutMs }) {
    if (this.#results.has(id)) return
    if (this.#running.size >= MAX_RUNNING) throw new Refusal(429, 'too many reviews at once')
    const stop = new AbortController()
    const timer = setTimeout(() => stop.abort('timeout'), timeoutMs).unref()
    this.#running.add(stop)
    const childId = `${REVIEWER}${randomUUID()}`
    let tokens = 0
    const off = this.#ctx.on(
      'session/event',
      guarded((session, { type, data }) => {
        if (session.header.id !== childId || type !== 'assistant/message') return
        const { inputTokens, outputTokens } = usageOf(this.#ctx, data, session)
        tokens += inputTokens + outputTokens
      }),
    )
    this.#tools.set(childId, this.#allowed(parent, tools))
    const result = this.#run(parent, childId, text, stop.signal)
      .catch((error) => (warn(error), { reason: 'error', text: '' }))
      .then((result) => {
        clearTimeout(timer)
        guarded(off)()
        this.#tools.delete(childId)
        this.#running.delete(stop)
        if (stop.signal.reason !== 'aborted') this.#onResult()
        return stop.signal.aborted ? { reason: String(stop.signal.reason), text: '', tokens } : { ...result, tokens }
      })
    remember(this.#results, id, result, MAX_RESULTS)
  }

  /** @param {string} id */
  result(id) {
    return this.#results.get(id) ?? { reason: 'unknown', text: '', tokens: 0 }
  }

  stop() {
    this.#running.forEach((stop) => stop.abort('aborted'))
  }

  /**
   * Only a sandbox makes a shell read-only.
   * @param {Agent} parent
   * @param {string[]} wanted
   */
  #allowed(parent, wanted) {
    const shell = this.#ctx.get('agentPresets')?.serviceFor(parent, 'shell') ?? this.#ctx.get('shell')
    const shells = wanted.includes('shell') && shell?.sandboxMode !== undefined ? SHELLS : []
    return [...READERS.filter((tool) => wanted.includes(tool)), ...shells]
  }

  /**
   * @param {Agent} parent
   * @param {string} childId
   * @param {string} text
   * @param {AbortSignal} signal
   */
  async #run(parent, childId, text, signal) {
    const ctx = this.#ctx
    const subagents = ctx.get('subagents')
    if (!subagents) throw new Error('this DSH has no subagents service')
    // A fork of `minimal` would have no tools to read with.
    const isBare = ctx.get('agentPresets')?.composedPreset(parent.ctx) === 'minimal'
    const request = { parent, prompt: [{ type: 'text', text }], ...(isBare && { agentPreset: 'standard' }) }
    const provider = isBare ? 'spawn' : 'fork'
    const activation = { provider, label: 'Tidepool review', childId, delivery: 'caller', signal, request }
    const run = await subagents.startActivation(activation)
    const dispose = () => run.dispose().catch(warn)
    if (signal.aborted) dispose()
    signal.addEventListener('abort', dispose)
    const { stopReason, output } = await run.result.finally(dispose)
    // It may have read a file that holds a key, and its report is stored.
    const [report] = await withoutKeys(ctx, [textOf({ content: output })])
    return { reason: stopReason, text: report.slice(0, MAX_REPORT_CHARS) }
  }
}

/**
 * DSH accepts a tool filter for a subagent and ignores it.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {string[]} allowed
 */
function lock(ctx, agent, allowed) {
  // A fork would run the prompts that are queued for its parent.
  agent.inbox.clear()
  // Under `ptc`, a program could call any tool.
  agent.ctx.tools.presentAs('native')
  agent.ctx.tools.restrict({ allow: allowed.filter((name) => ctx.get('tools')?.get(name, agent)) })
  agent.ctx.tools.guard(({ name }) => (allowed.includes(name) ? undefined : 'A reviewer may only read.'))
  agent.session.append('sandbox/mode', { mode: 'read-only', source: 'delegation' })
}
