// What one reply of the agent cost.

/** @import { Context, Session, SessionEvent } from './dsh.js' */

/**
 * Input includes cache hits. What the provider does not report, or reports as none, is DSH's estimate from the text.
 * @param {Context} ctx
 * @param {SessionEvent['data']} reply
 * @param {Session} [session] whose log ends with the reply
 */
export function usageOf(ctx, { usage, message }, session) {
  const { inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0, outputTokens = 0 } = usage ?? {}
  const reported = { inputTokens: inputTokens + cacheReadTokens + cacheWriteTokens, outputTokens }
  const meter = ctx.get('tokenMeter')
  if ((reported.inputTokens && outputTokens) || !meter || !session) return reported
  const written = meter.estimateMessage(message)
  return {
    inputTokens: reported.inputTokens || Math.max(meter.measure(session).totalTokens - written, 0),
    outputTokens: outputTokens || written,
  }
}
