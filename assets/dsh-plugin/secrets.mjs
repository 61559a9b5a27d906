// Keeps API keys out of what leaves DSH. Providers quote the key in their complaints.

import { guarded } from './guard.mjs'

/** @import { Context } from './dsh.js' */

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD/i
const SECRET_SHAPE = /\bsk-\S+|\bBearer\s+\S+|(?<=:\/\/)[^\s/@]+(?=@)|[A-Za-z0-9]{24,}/g
const SHORTEST_SECRET = 6
const MAX_COMPLAINT_CHARS = 500

/**
 * An error's message, less anything that is or looks like a secret.
 * @param {Context} ctx
 * @param {unknown} message
 */
export async function complaint(ctx, message) {
  const inEnvironment = Object.entries(process.env).map(([name, value]) => SECRET_NAME.test(name) && value)
  const said = blank(String(message), [...inEnvironment, ...(await keys(ctx))])
  return said.replace(SECRET_SHAPE, '***').slice(0, MAX_COMPLAINT_CHARS)
}

/**
 * For prose, in which a long word is more likely a hash or a name than a secret.
 * @param {Context} ctx
 * @param {string[]} texts
 */
export async function withoutKeys(ctx, texts) {
  const secrets = texts.some(Boolean) ? await keys(ctx) : []
  return texts.map((text) => blank(text, secrets))
}

/**
 * @param {string} text
 * @param {unknown[]} secrets
 */
function blank(text, secrets) {
  const known = secrets.map((secret) => String(secret || '').trim()).filter(({ length }) => length >= SHORTEST_SECRET)
  // One may be the start of another.
  return known.sort((a, b) => b.length - a.length).reduce((text, secret) => text.replaceAll(secret, '***'), text)
}

/**
 * Those of every provider, wherever DSH keeps them. One that DSH cannot read was not sent either.
 * @param {Context} ctx
 */
async function keys(ctx) {
  const names = new Set(['DEEPSEEK_API_KEY'])
  guarded(() => {
    for (const { value } of ctx.get('settings')?.describe() ?? []) keyNames(value).forEach((name) => names.add(name))
  })()
  const found = await Promise.allSettled([...names].map(async (name) => ctx.get('credentials')?.resolve(name)))
  return found.map((key) => key.status === 'fulfilled' && key.value?.value)
}

/**
 * @param {unknown} settings
 * @returns {string[]}
 */
function keyNames(settings) {
  if (typeof settings !== 'object' || settings === null) return []
  return Object.entries(settings).flatMap(([name, value]) => (name === 'apiKeyEnv' ? [String(value)] : keyNames(value)))
}
