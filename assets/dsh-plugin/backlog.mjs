// The frames that still stand, which tell a client that attaches late what is going on.

/**
 * One thing that happened. `session` is always a top-level session; `subagent` names its descendant that acted.
 * @typedef {{ session: string, cwd?: string, subagent?: string }} Source
 * @typedef {Source & { type: string, time: number, id?: string, [field: string]: unknown }} Frame
 */

const MAX_SESSIONS = 256
const MAX_OPEN_PER_SESSION = 256

export class Backlog {
  /** @type {Map<string, BusySession>} */
  #sessions = new Map()

  /** @param {Frame} frame */
  note(frame) {
    const session = this.#sessions.get(frame.session) ?? new BusySession()
    session.note(frame)
    if (frame.type === 'closed' || !session.busy) this.#sessions.delete(frame.session)
    else remember(this.#sessions, frame.session, session, MAX_SESSIONS)
  }

  frames() {
    return [...this.#sessions.values()].flatMap((session) => session.frames())
  }
}

class BusySession {
  /** @type {Frame | undefined} */ #turnStart
  /** @type {Frame | undefined} */ #turnEnd
  /** @type {Frame | undefined} */ #prompt
  /** @type {Frame | undefined} */ #goal
  /** @type {Frame | undefined} */ #todo
  /** @type {Map<string, Frame>} */ #subagents = new Map()
  /** @type {Map<string, Frame>} Tool calls, approvals and questions. */ #open = new Map()
  #promptIsFromThisTurn = false
  #tally = { steps: 0, calls: 0, outputTokens: 0 }

  get busy() {
    const inTurn = this.#turnStart !== undefined && this.#turnEnd === undefined
    return inTurn || this.#goal !== undefined || this.#subagents.size > 0 || this.#open.size > 0
  }

  /** @param {Frame} frame */
  note(frame) {
    const { type, subagent, id = '' } = frame
    /** @param {string} kind */
    const key = (kind) => `${subagent} ${kind} ${id}`
    switch (type) {
      case 'turn-started':
        this.#turnStart = frame
        this.#turnEnd = undefined
        this.#promptIsFromThisTurn = false
        break
      case 'prompt':
        return this.#notePrompt(frame)
      case 'turn-ended':
        if (!subagent) this.#noteTurnEnd(frame)
        return this.#closeAllOf(subagent)
      case 'reply':
        this.#tally.steps++
        this.#tally.outputTokens += Number(frame.outputTokens ?? 0)
        break
      case 'call':
        return remember(this.#open, key('call'), frame, MAX_OPEN_PER_SESSION)
      case 'result':
        if (this.#open.delete(key('call'))) this.#tally.calls++
        this.#open.delete(key('wait'))
        break
      case 'approval':
      case 'question':
        return remember(this.#open, key('wait'), frame, MAX_OPEN_PER_SESSION)
      case 'answered':
        this.#open.delete(key('wait'))
        break
      case 'subagent-started':
        return remember(this.#subagents, id, frame, MAX_OPEN_PER_SESSION)
      case 'subagent-ended':
        this.#subagents.delete(id)
        return this.#closeAllOf(id)
      case 'subagents-stopped':
        return this.#subagents.clear()
      case 'todo':
        if (!subagent) this.#todo = frame
        break
      case 'goal':
        this.#goal = frame.armed ? frame : undefined
    }
  }

  /** @param {Frame} frame */
  #notePrompt(frame) {
    const opensTurn = frame.source === 'user' && !frame.midTurn && !this.#promptIsFromThisTurn
    if (this.#prompt && !opensTurn) return
    this.#prompt = frame
    this.#todo = undefined
    this.#promptIsFromThisTurn = true
    this.#tally = { steps: 0, calls: 0, outputTokens: 0 }
  }

  /** @param {Frame} frame */
  #noteTurnEnd(frame) {
    this.#turnEnd = frame
    // Nothing that goes on after a cancelled turn is still the prompt's work.
    if (frame.reason === 'aborted') this.#prompt = undefined
  }

  /** @param {string | undefined} subagent */
  #closeAllOf(subagent) {
    for (const [key, frame] of this.#open) if (frame.subagent === subagent) this.#open.delete(key)
  }

  /** In an order in which they could have happened. */
  frames() {
    const prompt = this.#prompt
    const tally = prompt && { session: prompt.session, cwd: prompt.cwd, time: prompt.time, type: 'tally' }
    return [
      this.#turnStart,
      prompt,
      tally && { ...tally, ...this.#tally },
      this.#todo,
      this.#goal,
      ...this.#subagents.values(),
      this.#turnEnd,
      ...this.#open.values(),
    ].filter((frame) => frame !== undefined)
  }
}

/**
 * Sets a key in a map that forgets its oldest entry when it is full.
 * @template Value
 * @param {Map<string, Value>} map
 * @param {string} key
 * @param {Value} value
 * @param {number} limit
 */
export function remember(map, key, value, limit) {
  map.set(key, value)
  const [oldest] = map.keys()
  if (map.size > limit) map.delete(oldest)
}
