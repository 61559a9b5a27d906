// Puts a session's guidance into its requests, and finds it again in DSH's log.

/** @import { Agent, Context } from './dsh.js' */
/** @import { Orders } from './orders.mjs' */

/** Other presets may replace the whole system prompt, as `minimal` does, and keep only required context. */
const KEEP_SECTIONS = ['standard', 'ptc', 'cordis']
const TAGGED = /<tidepool_guidance>\n(.*?)\n<\/tidepool_guidance>/s

/**
 * @param {Context} ctx
 * @param {Orders} orders
 * @param {string} instance keeps the name apart from that of a copy that is unloading
 */
export function offerGuidance(ctx, orders, instance) {
  /** @param {boolean} asSection */
  const entry = (asSection) => ({
    name: `tidepool:guidance:${instance}`,
    order: 500,
    interpolate: false,
    /** @param {{ agent?: Agent }} assembly */
    text: ({ agent }) => {
      const text = agent && orders.now.guidance?.[agent.id]
      if (!agent || typeof text !== 'string') return ''
      const keepsSections = KEEP_SECTIONS.includes(ctx.get('agentPresets')?.composedPreset(agent.ctx) ?? '')
      return keepsSections === asSection ? `<tidepool_guidance>\n${text}\n</tidepool_guidance>` : ''
    },
  })
  ctx.get('systemPrompt')?.section(entry(true))
  ctx.get('systemPrompt')?.context({ ...entry(false), required: true })
}

/** @param {string} text a system prompt or a snapshot of context */
export function guidanceIn(text) {
  return TAGGED.exec(text)?.[1]
}
