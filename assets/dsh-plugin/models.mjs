// Model calls through DSH's own providers. Keys stay in DSH, and no call touches a session.

import { complaint } from './secrets.mjs'
import { Refusal, service, text } from './server.mjs'

/** @import { Context, Failure, Llm } from './dsh.js' */
/** @import { EventStream } from './server.mjs' */

const MAX_CALLS = 64

export class Models {
  #ctx
  #calls = 0

  /** @param {Context} ctx */
  constructor(ctx) {
    this.#ctx = ctx
  }

  /** Every provider's models. One provider that fails does not hide the others. */
  async list() {
    const llm = service(this.#ctx, 'llm')
    const lists = await Promise.allSettled(llm.listProviders().map(({ id }) => modelsOf(llm, id)))
    return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []))
  }

  /** @param {Record<string, unknown>} body */
  async describe(body) {
    const llm = service(this.#ctx, 'llm')
    const [provider, model] = [text(body, 'provider'), text(body, 'model')]
    try {
      return { model: await resolveModel(llm, provider, model) }
    } catch (error) {
      return { failure: await this.#withoutSecrets(failureOf(error)) }
    }
  }

  /**
   * Streams one standalone request. The last frame is always `finish`.
   * @param {Record<string, unknown>} body
   * @param {AbortSignal} signal
   * @param {() => EventStream} openStream
   */
  async generate(body, signal, openStream) {
    const llm = service(this.#ctx, 'llm')
    const request = standaloneRequest(body)
    if (this.#calls >= MAX_CALLS) throw new Refusal(429, 'too many model calls at once')
    if (signal.aborted) return
    const stream = openStream()
    /** @type {{ kind: string, failure?: Failure }} */
    let reason = { kind: 'error', failure: { code: 'TRANSPORT', message: 'the stream ended early' } }
    this.#calls++
    try {
      for await (const chunk of llm.stream({ ...request, signal })) {
        const { type } = chunk
        if (type === 'text-delta' || type === 'reasoning-delta') stream.send({ type, text: chunk.text })
        else if (type === 'usage') stream.send({ ...chunk.usage, type })
        else if (type === 'finish' && chunk.reason) reason = chunk.reason
      }
    } catch (error) {
      reason = { kind: 'error', failure: failureOf(error) }
    } finally {
      this.#calls--
    }
    const failure = reason.failure && (await this.#withoutSecrets(reason.failure))
    stream.send({ type: 'finish', reason: reason.kind, failure })
    stream.end()
  }

  /**
   * A complaint about the key may quote a part of it, so that one is dropped.
   * @param {Failure} failure
   * @returns {Promise<Failure>}
   */
  async #withoutSecrets({ code, status, providerRetryAfterMs, message = '' }) {
    return { code, status, providerRetryAfterMs, message: code === 'AUTH' ? '' : await complaint(this.#ctx, message) }
  }
}

/**
 * @param {Llm} llm
 * @param {string} provider
 */
async function modelsOf(llm, provider) {
  const listed = await llm.listModels(provider)
  return Promise.all(
    listed.map(({ id, name = id }) => resolveModel(llm, provider, id).catch(() => ({ provider, id, name }))),
  )
}

/**
 * @param {Llm} llm
 * @param {string} provider
 * @param {string} id
 */
async function resolveModel(llm, provider, id) {
  const { name = id, context, reasoning } = await llm.resolveModelInfo(provider, id)
  return {
    provider,
    id,
    name,
    contextWindow: context?.contextWindow,
    efforts: reasoning?.efforts.map((effort) => effort.id),
    defaultEffort: reasoning?.defaultEffort,
  }
}

/**
 * Built field by field: with a `sessionId`, DSH would send that session's log and write to it.
 * @param {Record<string, unknown>} body
 */
function standaloneRequest(body) {
  const [provider, model] = [text(body, 'provider'), text(body, 'model')]
  const { turns, maxTokens } = body
  if (!Array.isArray(turns) || turns.length === 0) throw new Refusal(400, '`turns` must be a list of turns')
  if (!Number.isInteger(maxTokens) || Number(maxTokens) < 1) throw new Refusal(400, '`maxTokens` must be at least 1')
  const messages = turns.map((turn) => {
    const content = [{ type: 'text', text: text(turn, 'text') }]
    if (turn.role === 'user') return { role: 'user', content }
    if (turn.role === 'assistant') return { role: 'assistant', content, source: { kind: 'model', provider, model } }
    throw new Refusal(400, '`role` must be user or assistant')
  })
  return {
    provider,
    model,
    messages,
    maxTokens,
    ...(body.system ? { system: text(body, 'system') } : {}),
    ...(typeof body.temperature === 'number' ? { temperature: body.temperature } : {}),
    ...(body.effort ? { reasoningEffort: text(body, 'effort') } : {}),
  }
}

/**
 * @param {unknown} thrown
 * @returns {Failure}
 */
function failureOf(thrown) {
  const { failure, code, message } = Object(thrown)
  return failure ?? { code: typeof code === 'string' ? code : undefined, message: message ?? String(thrown) }
}
