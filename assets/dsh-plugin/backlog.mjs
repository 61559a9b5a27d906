// The frames that still stand, which tell a client that attaches late what is going on.

/**
 * One thing that happened. `session` is always a top-level session; `subagent` names its descendant that acted.
 * @typedef {{ session: string, cwd?: string, subagent?: string }} Source
 * @typedef {Source & { type: string, time: number, id?: string, [field: string]: unknown }} Frame
 * @typedef {{ steps: number, calls: number, outputTokens: number }} Tally
 * @typedef {{ prompt?: Frame, todo?: Frame, round?: Frame, released?: Frame, turnEnd?: Frame }} Latest
 * @typedef {Latest & { tally: Tally, endedGoal: (Frame | undefined)[] }} Task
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
  /** @type {Frame | undefined} */ #goal
  /** @type {Map<string, { frame: Frame, task: Task }>} */ #subagents = new Map()
  /** @type {Map<string, Frame>} Tool calls, approvals and questions. */ #open = new Map()
  #promptIsFromThisTurn = false
  /** The one that a late client is shown. */
  #task = taskOf(undefined)
  /** @type {Task | undefined} The one that the goal carries on. */ #goalTask

  get busy() {
    return this.#inTurn || this.#goal !== undefined || this.#subagents.size > 0 || this.#open.size > 0
  }

  get #inTurn() {
    return this.#turnStart !== undefined && this.#turnEnd === undefined
  }

  /** @param {Frame} frame */
  note(frame) {
    const { type, subagent, id = '' } = frame
    const task = this.#subagents.get(subagent ?? '')?.task ?? this.#task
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
        task.tally.steps++
        task.tally.outputTokens += Number(frame.outputTokens ?? 0)
        break
      case 'call':
        return remember(this.#open, key('call'), frame, MAX_OPEN_PER_SESSION)
      case 'result':
        if (this.#open.delete(key('call'))) task.tally.calls++
        this.#open.delete(key('wait'))
        break
      case 'approval':
      case 'question':
        return remember(this.#open, key('wait'), frame, MAX_OPEN_PER_SESSION)
      case 'answered':
        this.#open.delete(key('wait'))
        break
      case 'subagent-started':
        return remember(this.#subagents, id, { frame, task }, MAX_OPEN_PER_SESSION)
      case 'subagent-ended':
        this.#subagents.delete(id)
        return this.#closeAllOf(id)
      case 'subagents-stopped':
        return this.#subagents.clear()
      case 'todo':
        if (!subagent) task.todo = frame
        break
      case 'released':
        if (this.#goalTask) this.#goalTask.released = frame
        break
      case 'goal':
        this.#noteGoal(frame)
    }
  }

  /** @param {Frame} frame */
  #noteGoal(frame) {
    const task = this.#goalTask
    // A round may outlast its goal, whose end still decides how the task ends.
    if (!frame.armed && task?.round) task.endedGoal = [this.#goal, task.round, task.released, frame]
    this.#goal = frame.armed ? frame : undefined
    if (!frame.armed) this.#goalTask = undefined
    else if (this.#inTurn && this.#task.prompt) this.#goalTask ??= this.#task
  }

  /** @param {Frame} frame */
  #notePrompt(frame) {
    const isRound = frame.source === 'goal'
    if (isRound && this.#goalTask) {
      this.#task = this.#goalTask
    } else if (!this.#task.prompt || (!frame.midTurn && !this.#promptIsFromThisTurn)) {
      this.#task = taskOf(frame)
      this.#promptIsFromThisTurn = true
      if (this.#goal) this.#goalTask ??= this.#task
    }
    if (isRound) this.#task.round = { ...frame, text: '' }
  }

  /** @param {Frame} frame */
  #noteTurnEnd(frame) {
    this.#task.turnEnd = frame
    // Nothing that goes on after a cancelled turn is still the prompt's work.
    if (frame.reason === 'aborted') {
      Object.assign(this.#task, taskOf(undefined))
      if (this.#goalTask === this.#task) this.#goalTask = undefined
    }
    // If this task is over, what goes on is the work of an earlier one.
    const delegating = [...this.#subagents.values()].map(({ task }) => task)
    const carriedOn = [this.#goalTask, ...delegating].filter((task) => task?.prompt)
    if (!carriedOn.includes(this.#task)) this.#task = carriedOn.at(-1) ?? this.#task
    this.#turnEnd = this.#task.turnEnd ?? frame
  }

  /** @param {string | undefined} subagent */
  #closeAllOf(subagent) {
    for (const [key, frame] of this.#open) if (frame.subagent === subagent) this.#open.delete(key)
  }

  /** In an order in which they could have happened. */
  frames() {
    const { prompt, todo, tally, round, endedGoal } = this.#task
    return [
      this.#turnStart,
      prompt,
      prompt && { session: prompt.session, cwd: prompt.cwd, time: prompt.time, type: 'tally', ...tally },
      todo,
      ...(this.#goal ? [this.#goal, round] : endedGoal),
      ...[...this.#subagents.values()].map(({ frame }) => frame),
      this.#turnEnd,
      ...this.#open.values(),
    ].filter((frame) => frame !== undefined)
  }
}

/**
 * @param {Frame | undefined} prompt
 * @returns {Task}
 */
function taskOf(prompt) {
  return { prompt, round: undefined, tally: { steps: 0, calls: 0, outputTokens: 0 }, endedGoal: [] }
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
