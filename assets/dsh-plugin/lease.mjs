// The line to the one controller: how it is won, and the news and questions that go down it.

import { createHmac, randomBytes } from 'node:crypto'
import { existsSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { guarded } from './guard.mjs'
import { isSame, Refusal } from './server.mjs'

/** @import { ServerResponse } from 'node:http' */
/** @import { EventStream } from './server.mjs' */
/** @import { Launcher } from './launcher.mjs' */

/**
 * @typedef {{ answer: Record<string, any>, failure?: undefined }
 *   | { answer?: undefined, failure: 'absent' | 'silent' | 'dropped' | 'late' | 'cancelled' }} Reply
 * @typedef {{ frame: { id: number, type: string }, taken: boolean, take(ms: number): void, settle(reply: Reply): void }} Question
 */

const MAX_QUESTIONS = 256
const MAX_KEPT = 64

export class Lease {
  #folder
  #instance
  #launcher
  #key = randomBytes(32)
  /** @type {{ secret: string, stream: EventStream } | undefined} */ #holder
  /** @type {Map<number, Question>} */ #questions = new Map()
  /** @type {object[]} News for the next controller. */ #kept = []
  /** @type {(() => void)[]} */ #endings = []
  #asked = 0

  /**
   * @param {string} runFolder
   * @param {string} instance
   * @param {Launcher} launcher
   */
  constructor(runFolder, instance, launcher) {
    this.#instance = instance
    this.#folder = runFolder
    this.#launcher = launcher
  }

  /** Whoever reads the folder sees the file's name, from which the secret cannot be worked out. */
  offer() {
    const secret = randomBytes(32).toString('hex')
    return { secret, claim: this.#claimFor(secret) }
  }

  /**
   * Takes the lease from whoever has it, who need not be awake. It lasts as long as the stream.
   * @param {string} secret
   * @param {ServerResponse} response
   * @param {() => EventStream} openStream
   */
  grant(secret, response, openStream) {
    // With the instance in its name, a file that was made for an impostor on a dead relay's port is no use here.
    const file = join(this.#folder, `${this.#instance}.${this.#claimFor(secret)}.claim`)
    if (!existsSync(file)) throw new Refusal(403, 'the lease file is missing')
    // An impostor, who cannot write here, cannot do this.
    unlinkSync(file)
    this.#dismiss()
    // A command that was taken may have been carried out, and paid for.
    for (const { frame, taken, settle } of this.#questions.values()) {
      if (taken && frame.type === 'command') settle({ failure: 'dropped' })
    }
    const holder = (this.#holder = { secret, stream: openStream() })
    response.on('close', guarded(() => this.#holder === holder && this.end()))
    for (const frame of this.#kept.splice(0)) holder.stream.send(frame)
    for (const { frame } of this.#questions.values()) holder.stream.send(frame)
  }

  /** @param {unknown} secret */
  check(secret) {
    if (!this.#holder || !isSame(String(secret), this.#holder.secret)) throw new Refusal(403, 'not the controller')
  }

  end() {
    this.#dismiss()
    for (const question of this.#questions.values()) if (question.taken) question.settle({ failure: 'dropped' })
  }

  #dismiss() {
    this.#holder?.stream.end()
    this.#holder = undefined
    this.#endings.forEach((ending) => ending())
  }

  /** @param {() => void} ending */
  onEnd(ending) {
    this.#endings.push(ending)
  }

  /** There is work for a controller, so one is started if none is here. */
  summon() {
    this.#launcher.start(() => !this.#holder)
  }

  /** @param {object} frame */
  tell(frame) {
    this.#holder?.stream.send(frame)
  }

  /** @param {object} frame */
  tellOrKeep(frame) {
    if (this.#holder) this.tell(frame)
    else this.#kept = [...this.#kept, frame].slice(-MAX_KEPT)
  }

  /**
   * Never rejects. A controller must take the question up quickly, and then has the time that it asks for.
   * @param {{ type: string }} fields
   * @param {AbortSignal} signal
   * @returns {Promise<Reply>}
   */
  async ask(fields, signal) {
    const hopeless = !this.#holder && !this.#launcher.mayAttach
    if (hopeless || this.#questions.size >= MAX_QUESTIONS) return { failure: 'absent' }
    const id = ++this.#asked
    return new Promise((resolve) => {
      const giveUp = () => question.settle({ failure: this.#holder ? 'silent' : 'absent' })
      const cancel = () => question.settle({ failure: 'cancelled' })
      let timer = setTimeout(giveUp, this.#launcher.patienceMs)
      /** @type {Question} */
      const question = {
        frame: { ...fields, id },
        taken: false,
        take: (ms) => {
          question.taken = true
          clearTimeout(timer)
          timer = setTimeout(() => question.settle({ failure: 'late' }), ms)
        },
        settle: (reply) => {
          clearTimeout(timer)
          signal.removeEventListener('abort', cancel)
          this.#questions.delete(id)
          resolve(reply)
        },
      }
      this.#questions.set(id, question)
      signal.addEventListener('abort', cancel)
      this.tell(question.frame)
    })
  }

  /** @param {unknown} id */
  question(id) {
    const question = this.#questions.get(Number(id))
    if (!question) throw new Refusal(404, 'DSH has carried on')
    return question
  }

  /** @param {string} secret */
  #claimFor(secret) {
    return createHmac('sha256', this.#key).update(secret).digest('hex')
  }
}
