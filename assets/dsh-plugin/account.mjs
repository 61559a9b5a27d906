// The user's default model, and the balance behind it. The key is read here and goes nowhere but to its own endpoint.

import { text } from './server.mjs'

/** @import { Context } from './dsh.js' */

const PUBLIC_ENDPOINT = 'https://api.deepseek.com'
const TIMEOUT_MS = 10_000
const MAX_ANSWER_BYTES = 64 << 10

/** @param {Context} ctx */
export function defaultModel(ctx) {
  const { provider, model } = ctx.get('agentDefaultModel')?.currentSelection() ?? {}
  return { provider, model }
}

/**
 * A failure holds a code and a status, and never anything that was thrown or answered: either may quote the key.
 * @param {Context} ctx
 * @param {Record<string, unknown>} body
 */
export async function balance(ctx, body) {
  const [provider, { version, locale }] = [text(body, 'provider'), body]
  try {
    if (provider === 'deepseek-official') return await balanceOfKey(ctx)
    if (provider === 'deepseek-account') return await balanceOfAccount(ctx, String(version), String(locale))
    return { wallets: null }
  } catch (error) {
    return failure(Object(error).name === 'TimeoutError' ? 'TIMEOUT' : 'TRANSPORT')
  }
}

/** @param {Context} ctx */
async function balanceOfKey(ctx) {
  const config = ctx.get('settings')?.describe().find(({ ns }) => ns === 'llm-deepseek')?.value
  // Without its settings, there is no telling whose key it is.
  if (!config) return { wallets: null }
  const key = (await ctx.get('credentials')?.resolve(config.apiKeyEnv ?? 'DEEPSEEK_API_KEY'))?.value
  if (!key) return failure('MISSING_CREDENTIAL')
  const endpoint = config.baseURL ?? ctx.get('launchEnvironment')?.get('DEEPSEEK_BASE_URL')?.value ?? PUBLIC_ENDPOINT
  const response = await fetch(new URL('/user/balance', new URL(endpoint).origin), {
    headers: { authorization: `Bearer ${key}` },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
  const answer = await readAnswer(response)
  // A gateway that stands in for DeepSeek need not have the call.
  if (response.status === 404) return { wallets: null }
  if (!response.ok) return failure(undefined, response.status)
  if (!Array.isArray(answer?.balance_infos)) return { wallets: null }
  return { wallets: answer.balance_infos.map((/** @type {any} */ info) => wallet(info?.currency, info?.total_balance)) }
}

/**
 * @param {Context} ctx
 * @param {string} version
 * @param {string} locale
 */
async function balanceOfAccount(ctx, version, locale) {
  const timezoneOffsetSeconds = -new Date().getTimezoneOffset() * 60
  const answer = await ctx.get('deepseekAccount')?.getBalance({ version, locale, timezoneOffsetSeconds })
  if (!answer) return failure('ACCOUNT_SIGN_IN_REQUIRED')
  if (answer.status !== 'ready') return failure('SERVER')
  const wallets = [...(answer.value ?? []), ...(answer.bonusWallets ?? [])]
  return { wallets: wallets.map(({ currency, balance }) => wallet(currency, balance)) }
}

/**
 * Undefined for an answer that is too long or is not JSON.
 * @param {Response} response
 */
async function readAnswer(response) {
  const chunks = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    if (size > MAX_ANSWER_BYTES) return undefined
    chunks.push(chunk)
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString())
  } catch {
    return undefined
  }
}

/**
 * Only a currency's code and a number pass. Anything else becomes null.
 * @param {unknown} currency
 * @param {unknown} amount
 */
function wallet(currency, amount) {
  const isNumeric = typeof amount === 'number' || (typeof amount === 'string' && amount.trim() !== '')
  return { currency: /^[A-Z]{3}$/i.test(String(currency)) ? currency : null, amount: isNumeric ? Number(amount) : null }
}

/**
 * @param {string | undefined} code
 * @param {number} [status]
 */
function failure(code, status) {
  return { failure: { code, status } }
}
