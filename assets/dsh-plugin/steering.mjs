// Every call by which the controller reads and steers sessions. None changes a session's permissions.

import { remember } from './backlog.mjs'
import { stopSubagents } from './cancel.mjs'
import { beingRouted } from './questions.mjs'
import { withoutKeys } from './secrets.mjs'
import { Refusal, service, text } from './server.mjs'
import { CONTINUATION, textOf } from './sessions.mjs'
import { transcript } from './transcript.mjs'

/** @import { Agent, Context } from './dsh.js' */
/** @import { Lease } from './lease.mjs' */
/** @import { Reviews } from './reviews.mjs' */
/** @import { Sessions } from './sessions.mjs' */
/**
 * `checkLease` throws if the caller's lease has ended.
 * @typedef {(body: Record<string, any>, signal: AbortSignal, checkLease: () => void) => unknown} Call
 */

const PERMISSION_COMMAND = /^\/permission(\s|$)/
const MAX_WAIT_MS = 3_600_000
const MAX_SENT = 1024

/**
 * @param {Context} ctx
 * @param {Lease} lease
 * @param {Reviews} reviews
 * @param {Sessions} followed
 * @returns {Record<string, Call>}
 */
export function steeringCalls(ctx, lease, reviews, followed) {
  const sessions = () => service(ctx, 'sessionController')
  /** @param {Record<string, unknown>} body */
  const loaded = (body) => ctx.get('agents')?.get(text(body, 'session'))
  /** @type {(body: Record<string, unknown>, checkLease: () => void) => Promise<Agent>} */
  const load = async (body, checkLease) => {
    const { agent, error } = await sessions().resolveAgent(text(body, 'session'))
    if (!agent) throw error
    // A long session takes long enough to load for its controller to leave.
    checkLease()
    return agent
  }
  /** @type {Map<string, unknown>} A message that a turn has taken is in neither inbox nor log until its request. */
  const sent = new Map()

  return {
    sessions: async (_, signal) => {
      const { items } = await sessions().list({}, signal)
      const archived = new Set(ctx.get('workspaceRegistry')?.archivedSessionIds)
      const shown = items.filter(({ origin, sessionId }) => origin !== 'subagent' && !archived.has(sessionId))
      return shown.map(({ sessionId, cwd, running, blank, updatedAt, agentAvailable, projections }) => {
        const { title, agentPreset } = projections?.values ?? {}
        const agent = ctx.get('agents')?.get(sessionId)
        running ||= agent !== undefined && beingRouted.has(agent)
        const loaded = agentAvailable ?? agent !== undefined
        return { id: sessionId, cwd, running, blank, updatedAt, loaded, title, preset: agentPreset }
      })
    },
    presets: async () => {
      const presets = service(ctx, 'agentPresets')
      const usable = (await presets.list()).filter(({ broken }) => !broken)
      return usable.map(({ id }) => ({ id, isDefault: id === presets.defaultId }))
    },
    'model-names': async () => {
      const llm = service(ctx, 'llm')
      const named = async (/** @type {string} */ id) => (await llm.listModels(id)).map((model) => [id, model.id])
      const lists = await Promise.allSettled(llm.listProviders().map(({ id }) => named(id)))
      return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []))
    },
    loaded: (body) => ({ loaded: loaded(body) !== undefined }),
    transcript: async (body, signal) => {
      const { meta, events } = await sessions().inspect(text(body, 'session'), signal)
      const { nextStep = [], nextTurn = [] } = loaded(body)?.inbox ?? {}
      const queued = [...nextStep, ...nextTurn].filter(({ source }) => source?.kind === 'user').map(textOf)
      const read = transcript(meta, events)
      const said = await withoutKeys(ctx, read.commands.map((ran) => ran.text ?? ''))
      return { ...read, commands: read.commands.map((ran, index) => ({ ...ran, text: said[index] })), queued }
    },
    create: async (body) => {
      const cwd = text(body, 'folder')
      // So that DSH's own page lists it under its project.
      const workspace = ctx.get('workspaceRegistry')?.list().find(({ path }) => path === cwd)
      const place = workspace ? { workspaceId: workspace.id } : { cwd }
      const { sessionId } = await sessions().create({ ...place, agentPreset: body.preset ?? undefined })
      return { session: sessionId }
    },
    prompt: async (body, signal) => {
      const request = { sessionId: text(body, 'session'), requestId: text(body, 'id'), mode: 'queue' }
      const content = [{ type: 'text', text: text(body, 'text') }]
      const key = `${request.sessionId} ${request.requestId}`
      const send = () => sessions().prompt({ ...request, content }, signal)
      // A repeat shares the first attempt's success, and takes its place if it fails.
      const attempt = sent.has(key) ? Promise.resolve(sent.get(key)).catch(send) : send()
      remember(sent, key, attempt, MAX_SENT)
      await attempt
    },
    command: async (body, signal, checkLease) => {
      const line = text(body, 'line')
      if (PERMISSION_COMMAND.test(line)) return { kind: 'forbidden' }
      const ran = await service(ctx, 'commands').execute(await load(body, checkLease), line, [], signal)
      return { kind: ran ? 'ran' : 'unknown' }
    },
    cancel: (body) => {
      const agent = loaded(body)
      if (!agent) return
      sessions().cancel({ sessionId: agent.id })
      const children = followed.subagentsOf(agent.id)
      if (children.length === 0) return
      followed.emit(agent.session.header, 'subagents-stopped', {})
      stopSubagents(ctx, agent, children)
    },
    hold: async (body, _, checkLease) => followed.hold(await load(body, checkLease)),
    release: (body) => followed.release(text(body, 'session'), text(body, 'outcome')),
    continue: async (body, _, checkLease) => {
      const [id, content] = [text(body, 'id'), [{ type: 'text', text: text(body, 'text') }]]
      const agent = await load(body, checkLease)
      const log = agent.session.snapshotEvents?.() ?? []
      if (sent.has(id) || log.some(({ type, data }) => type === 'user/message' && data.id === id)) {
        return { round: 'repeated' }
      }
      if (hasMail(agent)) return { round: 'mail' }
      if (agent.status !== 'idle') return { round: 'busy' }
      if (ctx.get('goals')?.get(agent)?.activation === 'armed') return { round: 'own-goal' }
      remember(sent, id, true, MAX_SENT)
      agent.followup({ id, role: 'user', content, source: { kind: CONTINUATION } })
      return { round: 'started' }
    },
    review: async (body, _, checkLease) => {
      const order = { id: text(body, 'id'), text: text(body, 'text'), timeoutMs: wait(body.timeoutMs) }
      reviews.start(await load(body, checkLease), { ...order, tools: Array.from(body.tools ?? [], String) })
    },
    'review-result': (body) => reviews.result(text(body, 'id')),
    take: (body) => lease.question(body.id).take(wait(body.withinMs)),
    answer: (body) => lease.question(body.id).settle({ answer: { ...body.answer } }),
  }
}

/**
 * A notice, such as that of a change of permissions, waits in the inbox too and starts nothing.
 * @param {Agent} agent
 */
function hasMail({ inbox }) {
  return inbox.nextTurn.length > 0 || inbox.nextStep.some(({ source }) => source?.kind === 'user')
}

/** @param {unknown} ms */
function wait(ms) {
  if (typeof ms !== 'number' || ms < 0 || ms > MAX_WAIT_MS) throw new Refusal(400, 'a wait must be an hour at most')
  return ms
}
