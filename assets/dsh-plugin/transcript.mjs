// Cuts a session's log down to its turns and commands.

import { guidanceIn } from './guidance.mjs'
import { AUTO } from './questions.mjs'
import { CONTINUATION, isFromSubagent, textOf } from './sessions.mjs'

/** @import { Header, SessionEvent } from './dsh.js' */

/**
 * @typedef {object} Turn
 * @property {number} turn
 * @property {number} startedAt
 * @property {number} [endedAt]
 * @property {string} [reason]
 * @property {string} [cause]
 * @property {string} [error] a code, as the message may quote a key
 * @property {string[]} prompts
 * @property {boolean} isRound
 * @property {boolean} [hearsSubagent]
 * @property {boolean} [goalMet] if a goal of DSH's own changed between its start and the next turn's
 * @property {string} answer the text of its last reply
 * @property {number} calls
 * @property {string[]} guidance each text that one of its requests carried
 */

const MAX_TEXT_CHARS = 200_000

/**
 * @param {Header} header
 * @param {SessionEvent[]} events
 */
export function transcript(header, events) {
  /** @type {Turn[]} */
  const turns = []
  /** @type {Map<string, { line: string, time: number, kind?: string, text?: string }>} */
  const commands = new Map()
  const standing = new StandingGuidance()
  let preset = header.agentPreset
  let hasMail = false
  let routedTo
  for (const event of events) {
    const { type, time, data } = event
    const turn = turns.at(-1)
    standing.note(event)
    if (type === 'turn/start') {
      turns.push({ turn: data.turn, startedAt: time, prompts: [], isRound: false, answer: '', calls: 0, guidance: [] })
    } else if (type === 'command/run') {
      commands.set(data.commandId, { line: clip(`/${data.name}${data.args ?? ''}`), time })
    } else if (type === 'command/done') {
      Object.assign(commands.get(data.commandId) ?? {}, { kind: data.kind, text: clip(data.text ?? '') })
    } else if (type === 'agent/inbox/spliced') {
      hasMail ||= data.inserted?.some((/** @type {any} */ message) => message.source?.kind === 'user')
    } else if (type === 'agent-preset/selected') {
      // A person who picks another preset does so before the first message.
      if (preset === AUTO && hasMail) routedTo = data.agentPreset
      preset = data.agentPreset
    } else if (turn) {
      noteInTurn(turn, event, standing)
    }
  }
  // A turn's prompt is logged as its request goes out, and that may have had no reply yet.
  const last = turns.at(-1)
  if (last && last.endedAt === undefined && (last.prompts.length > 0 || last.isRound)) standing.addTo(last)
  return { turns, commands: [...commands.values()], routedTo }
}

/**
 * @param {Turn} turn
 * @param {SessionEvent} event
 * @param {StandingGuidance} standing
 */
function noteInTurn(turn, { type, time, data }, standing) {
  if (type === 'user/message') {
    if (data.source?.kind === 'user') turn.prompts.push(clip(textOf(data)))
    turn.isRound ||= data.source?.kind === 'goal' || data.source?.kind === CONTINUATION
    turn.hearsSubagent ||= isFromSubagent(data)
  } else if (type === 'goal/change') {
    turn.goalMet = data.goal?.phase === 'complete'
  } else if (type === 'assistant/message' || type === 'assistant/attempt') {
    if (type === 'assistant/message') turn.answer = clip(textOf(data.message))
    standing.addTo(turn)
  } else if (type === 'tool/call') {
    turn.calls++
  } else if (type === 'turn/end') {
    Object.assign(turn, { endedAt: time, ...endingOf(data) })
  }
}

/** @param {SessionEvent['data']} turnEnd */
function endingOf({ reason }) {
  return { reason: reason?.kind, cause: reason?.reason?.kind, error: reason?.error?.code }
}

/** The guidance in the newest system prompt or context, as the log goes by. */
class StandingGuidance {
  /** @type {{ seq: number, text: string }[]} DSH appends to these, replaces them and blanks them. */
  #prompts = []
  #context = ''

  /** @param {SessionEvent} event */
  note({ type, seq, data, surfaceOp }) {
    if (type === 'user/message' && data.source?.kind === 'runtime-context') this.#context = textOf(data)
    if (type !== 'system/message') return
    const replaced = this.#prompts.findIndex((prompt) => prompt.seq === surfaceOp?.startSeq)
    this.#prompts[replaced < 0 ? this.#prompts.length : replaced] = { seq, text: textOf(data.message) }
  }

  /** @param {Turn} turn */
  addTo({ guidance }) {
    const text = guidanceIn(this.#prompts.findLast(({ text }) => text)?.text ?? '') ?? guidanceIn(this.#context)
    if (text && !guidance.includes(text)) guidance.push(text)
  }
}

/** @param {string} text */
function clip(text) {
  return text.length > MAX_TEXT_CHARS ? `${text.slice(0, MAX_TEXT_CHARS)}…` : text
}
