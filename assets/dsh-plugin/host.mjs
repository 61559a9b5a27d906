// Which kind of DSH this is, and what it lacks.

import { parseArgs } from 'node:util'

/** @import { Context, Services } from './dsh.js' */

/** A service or, after a hyphen, one of its methods that not every version has. */
const NEEDS = ['llm', 'agents', 'tokenMeter']
/** A headless DSH has no sessions to steer, and is not expected to have these. */
const DESK_NEEDS = [
  'sessionController',
  'agentPresets-register',
  'commands',
  'systemPrompt',
  'subagents-startActivation',
]

/**
 * DSH 0.1.5 has it only on its command line.
 * @param {Context} ctx
 */
export function profileOf(ctx) {
  const named = () => parseArgs({ strict: false, options: { profile: { type: 'string' } } }).values.profile
  return ctx.get('profileContext')?.name ?? named()
}

/** @param {Context} ctx */
export function missingFrom(ctx) {
  return [...NEEDS, ...(profileOf(ctx) === 'headless' ? [] : DESK_NEEDS)].filter((need) => {
    const [name, method] = need.split('-')
    const service = ctx.get(/** @type {keyof Services} */ (name))
    return !(method ? Object(service)[method] : service)
  })
}
