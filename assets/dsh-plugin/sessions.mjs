// Cuts DSH's hooks down to small frames. Replies, tool output and file contents are never forwarded.

import { Backlog, remember } from './backlog.mjs'
import { guarded } from './guard.mjs'
import { usageOf } from './usage.mjs'

/** @import { Agent, Context, Header, Message, Session, SessionEvent } from './dsh.js' */
/** @import { Frame, Source } from './backlog.mjs' */

/** The source of a goal's round that the controller sent. */
export const CONTINUATION = 'tidepool-continuation'
/** How the ids of our reviewers begin. Nothing that they do is a session's activity. */
export const REVIEWER = 'tidepool-review-'

const MAX_PROMPT_CHARS = 8000
const MAX_ARGUMENT_CHARS = 300
const MAX_REMEMBERED = 1024
/** The tool arguments that say what a call is about, best first. */
const SUBJECTS = ['description', 'file_path', 'path', 'pattern', 'query', 'url', 'command', 'name']

/**
 * Subscribes to DSH and publishes a frame for everything that Tidepool follows.
 * @param {Context} ctx
 * @param {(frame: Frame) => void} publish
 */
export function watchSessions(ctx, publish) {
  const backlog = new Backlog()
  const sessions = new Sessions(ctx, (frame) => {
    backlog.note(frame)
    publish(frame)
  })
  guarded(() => sessions.catchUp())()

  ctx.on('session/event', guarded((session, event) => sessions.logged(session.header, event, session)))
  ctx.on('session/disposed', guarded(({ header }) => sessions.disposed(header)))
  // This fires as the prompt is taken; its `user/message` is logged only when the request has been assembled.
  ctx.on('agent/inbox/claimed', guarded(({ agent, message }) => sessions.prompted(agent.session.header, message)))
  ctx.on('subagent/start', guarded(({ id }) => sessions.subagentStarted(id)))
  ctx.on('subagent/end', guarded(({ id }) => sessions.subagentEnded(id)))
  ctx.on('goal/activation-changed', guarded(({ sessionId, goal }) => sessions.ownGoalChanged(sessionId, goal)))

  let questions = 0
  /** @type {(agent: Agent | undefined, type: string, id: string) => void} */
  const mark = guarded((agent, type, id) => {
    if (agent) sessions.emit(agent.session.header, type, { id })
  })
  ctx.on(
    'user-questions/request',
    async (request, next) => {
      const id = `question-${++questions}`
      mark(request?.agent, 'question', id)
      try {
        return await next()
      } finally {
        mark(request?.agent, 'answered', id)
      }
    },
    // The listener that asks the user ends the chain, so a later one would never be called.
    { prepend: true },
  )
  return { backlog, sessions }
}

export class Sessions {
  #ctx
  #publish
  /** @type {Map<string, Source | undefined>} Who started each running subagent, once that is known. */
  #starters = new Map()
  /** @type {Map<string, { stepped: boolean, prompts: Set<unknown> }>} Top-level sessions' open turns. */
  #turns = new Map()
  /** @type {Set<string>} Sessions to which the controller may send another round. */
  #held = new Set()

  /**
   * @param {Context} ctx
   * @param {(frame: Frame) => void} publish
   */
  constructor(ctx, publish) {
    this.#ctx = ctx
    this.#publish = publish
  }

  /**
   * @param {Header} header
   * @param {string} type
   * @param {object} fields
   */
  emit(header, type, fields, time = Date.now()) {
    if (!header.id.startsWith(REVIEWER)) this.#publish({ ...this.#source(header), type, time, ...fields })
  }

  /**
   * @param {Header} header
   * @param {SessionEvent} event
   * @param {Session} [session] if the event is its latest
   */
  logged(header, { type, seq, time, data }, session) {
    switch (type) {
      case 'turn/start':
        if (isSubagent(header)) return
        remember(this.#turns, header.id, { stepped: false, prompts: new Set() }, MAX_REMEMBERED)
        return this.emit(header, 'turn-started', {}, time)
      case 'step/end': {
        const turn = this.#turns.get(header.id)
        if (turn) Object.assign(turn, { stepped: true, prompts: new Set() })
        return
      }
      case 'turn/end':
        this.#turns.delete(header.id)
        return this.emit(header, 'turn-ended', { reason: data.reason?.kind, cause: data.reason?.reason?.kind }, time)
      case 'user/message':
        return this.prompted(header, data, time)
      case 'todo/write':
        return this.emit(header, 'todo', { item: currentTodo(data.todos) }, time)
      case 'assistant/message': {
        const usage = usageOf(this.#ctx, data, session)
        if (usage.inputTokens || usage.outputTokens) this.emit(header, 'spent', { seq, ...usage }, time)
        return this.emit(header, 'reply', { outputTokens: usage.outputTokens }, time)
      }
      case 'tool/call':
        return this.emit(header, 'call', { id: data.callId, tool: data.name, subject: subject(data.arguments) }, time)
      case 'tool/result':
        return this.emit(header, 'result', { id: data.message.toolCallId ?? data.message.source?.callId }, time)
      case 'approval/asked':
        return this.emit(header, 'approval', { id: data.id, tool: data.toolName }, time)
      case 'approval/decided':
        return this.emit(header, 'answered', { id: data.id }, time)
      case 'subagent/catalog':
        // A subagent in another program has no session here, and only this entry names its parent.
        if (this.#starters.has(data.childId)) this.#adopt(header, data.childId)
    }
  }

  /**
   * @param {Header} header
   * @param {Message} message
   */
  prompted(header, { id, content, source }, time = Date.now()) {
    const turn = this.#turns.get(header.id)
    const kind = source?.kind === CONTINUATION ? 'goal' : source?.kind
    if (!turn || turn.prompts.has(id) || (kind !== 'user' && kind !== 'goal')) return
    turn.prompts.add(id)
    const text = clip(textOf({ content }), MAX_PROMPT_CHARS)
    this.emit(header, 'prompt', { source: kind, text, midTurn: turn.stepped }, time)
  }

  /** @param {Header} header */
  disposed(header) {
    this.#turns.delete(header.id)
    this.#held.delete(header.id)
    if (!isSubagent(header)) this.emit(header, 'closed', {})
  }

  /** @param {string} id */
  subagentStarted(id) {
    if (id.startsWith(REVIEWER)) return
    remember(this.#starters, id, undefined, MAX_REMEMBERED)
    const parent = this.#header(this.#header(id)?.parentSession)
    if (parent) this.#adopt(parent, id)
  }

  /** @param {string} id */
  subagentEnded(id) {
    const starter = this.#starters.get(id)
    this.#starters.delete(id)
    if (starter) this.#publish({ ...starter, type: 'subagent-ended', time: Date.now(), id })
  }

  /**
   * Those that the session itself started, and that are at work.
   * @param {string} sessionId
   */
  subagentsOf(sessionId) {
    return [...this.#starters].filter(([, from]) => from?.session === sessionId && !from.subagent).map(([id]) => id)
  }

  /**
   * @param {string} sessionId
   * @param {{ activation: string } | undefined} goal
   */
  ownGoalChanged(sessionId, goal) {
    // The hook does not say what became of the goal.
    const agent = this.#ctx.get('agents')?.get(sessionId)
    this.goalChanged(sessionId, goal, goal ? agent && this.#ctx.get('goals')?.get(agent)?.phase : 'cleared')
  }

  /**
   * @param {string} sessionId
   * @param {{ activation: string } | undefined} goal
   * @param {string} [phase]
   */
  goalChanged(sessionId, goal, phase) {
    const header = this.#header(sessionId)
    const armed = goal?.activation === 'armed' || this.#held.has(sessionId)
    if (header && !isSubagent(header)) this.emit(header, 'goal', { armed, phase })
  }

  /**
   * Keeps the session's task open between turns, as an armed goal of DSH's own does.
   * @param {Agent} agent
   */
  hold(agent) {
    this.#held.add(agent.id)
    this.goalChanged(agent.id, undefined)
  }

  /**
   * @param {string} sessionId
   * @param {string} outcome how the task of the held rounds ends
   */
  release(sessionId, outcome) {
    const agent = this.#ctx.get('agents')?.get(sessionId)
    if (!this.#held.delete(sessionId) || !agent) return
    const goal = this.#ctx.get('goals')?.get(agent)
    if (goal?.activation !== 'armed') this.emit(agent.session.header, 'released', { outcome })
    this.goalChanged(sessionId, goal)
  }

  /** Their controller has left, so their goals are unfinished. */
  releaseAll() {
    for (const sessionId of this.#held) this.release(sessionId, 'cancelled')
  }

  /** DSH replays nothing to a plugin that is loaded in mid-turn, so this reads what it missed from the logs. */
  catchUp() {
    const agents = this.#ctx.get('agents')?.list() ?? []
    for (const { id, session } of agents) if (isSubagent(session.header)) this.subagentStarted(id)
    const delegating = new Set([...this.#starters.values()].map((starter) => starter?.session))
    for (const agent of agents) {
      const goal = this.#ctx.get('goals')?.get(agent)
      const armed = goal?.activation === 'armed'
      if (armed) this.goalChanged(agent.id, goal)
      if (armed || agent.status === 'running' || delegating.has(agent.id)) this.#replayLog(agent)
    }
  }

  /** @param {Agent} agent */
  #replayLog({ session, status }) {
    const { header } = session
    if (!session.snapshotEvents) {
      if (status !== 'running') return
      this.logged(header, { type: 'turn/start', seq: 0, time: Date.now(), data: {} })
      return this.prompted(header, { content: [], source: { kind: 'user' } })
    }
    const log = session.snapshotEvents()
    const prompt = log.findLastIndex(({ type, data }) => type === 'user/message' && data.source?.kind === 'user')
    const start = log.findLastIndex(({ type }, index) => type === 'turn/start' && index < prompt)
    for (const event of log.slice(Math.max(start, 0))) {
      this.logged(header, event)
      // Its hook has fired already, so the call stands for the question and its result for the answer.
      if (event.type === 'tool/call' && event.data.name === 'ask_user_question') {
        this.emit(header, 'question', { id: event.data.callId }, event.time)
      }
    }
  }

  /**
   * @param {Header} parent
   * @param {string} id
   */
  #adopt(parent, id) {
    if (this.#starters.get(id)) return
    this.#starters.set(id, this.#source(parent))
    this.emit(parent, 'subagent-started', { id })
  }

  /**
   * @param {Header} header
   * @returns {Source}
   */
  #source(header) {
    if (!isSubagent(header)) return { session: header.id, cwd: header.cwd }
    const parent = this.#header(header.parentSession)
    const above = this.#starters.get(header.id) ?? (parent && this.#source(parent))
    return { session: header.parentSession ?? header.id, cwd: header.cwd, ...above, subagent: header.id }
  }

  /** @param {string | undefined} id */
  #header(id) {
    return id === undefined ? undefined : this.#ctx.get('agents')?.get(id)?.session.header
  }
}

/**
 * A person's fork has a parent too, but no origin.
 * @param {Header} header
 */
export function isSubagent(header) {
  return header.origin === 'subagent'
}

/** @param {Message} message */
export function isFromSubagent({ source }) {
  return source?.kind === 'subagent-settled' || source?.kind === 'agent-message'
}

/** @param {Message} message */
export function textOf({ content }) {
  const texts = content.filter((block) => block.type === 'text').map((block) => block.text)
  return texts.join('\n')
}

/** @param {{ status: string, content: string }[]} todos */
function currentTodo(todos) {
  const first = (/** @type {string} */ status) => todos.find((todo) => todo.status === status)
  return clip((first('in_progress') ?? first('pending'))?.content, MAX_ARGUMENT_CHARS)
}

/** @param {string} json a tool call's arguments as the model wrote them, which need not parse */
function subject(json) {
  try {
    const args = JSON.parse(json)
    return clip(SUBJECTS.map((name) => args[name]).find((value) => typeof value === 'string'), MAX_ARGUMENT_CHARS)
  } catch {
    return undefined
  }
}

/**
 * Copies the start of a text. A plain slice would keep the whole of it alive for as long as the frame.
 * @param {string | undefined} text
 * @param {number} limit
 */
function clip(text, limit) {
  return text && Buffer.from(text.slice(0, limit)).toString()
}
