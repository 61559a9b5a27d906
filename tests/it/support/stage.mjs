// Hosts the plugin as DSH would: node stage.mjs HOME PROFILE [MISSING_SERVICE...]
// Each line on stdin is a list of trace records to fire, and is answered with a line once they have been.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setImmediate as nextTick } from 'node:timers/promises'
import { apply } from '../../../assets/dsh-plugin/index.mjs'

const [home, profile, ...missing] = process.argv.slice(2)
const callTrace = readFileSync(new URL('../../fixtures/traces/aux-llm.jsonl', import.meta.url), 'utf8')
const calls = callTrace.trim().split('\n').map(JSON.parse)
const agents = new Map()
const hooks = new Map()
const questions = new Map()
let timesAsked = 0

const services = {
  agentDefaultModel: { currentSelection: () => ({ provider: 'deepseek-account', model: 'deepseek-flash' }) },
  deepseekAccount: {
    getBalance: async () => ({
      status: 'ready',
      value: [{ currency: 'CNY', balance: '7.50' }],
      bonusWallets: [{ currency: 'CNY', balance: String(++timesAsked) }],
    }),
  },
  agents: { list: () => [...agents.values()], get: (id) => agents.get(id) },
  dshHomePath: (...parts) => join(home, ...parts),
  llm: {
    listProviders: () => [{ id: 'traces' }],
    listModels: async () => calls.map((call) => ({ id: call.case })),
    resolveModelInfo: async () => ({ name: profile }),
    stream: ({ model }) => calls.find((call) => call.case === model).chunks,
  },
  profileContext: { name: profile },
}

apply({
  get: (name) => (missing.includes(name) ? undefined : services[name]),
  on: (name, listener) => hooks.set(name, [...(hooks.get(name) ?? []), listener]),
  inject: () => {},
  effect: (start) => start(),
})

async function fire({ on, session: id, header, event, info, phase }) {
  if (on === 'session/created') agents.set(id, { id, session: { header } })
  const agent = agents.get(id) ?? { id, session: { header: { id } } }
  if (on === 'session/disposed') agents.delete(id)

  if (on !== 'user-questions/request') return hooks.get(on)?.forEach((hook) => hook(info ?? agent.session, event))
  if (phase === 'open') hooks.get(on)[0]({ agent }, () => new Promise((answer) => questions.set(id, answer)))
  else questions.get(id)()
  await nextTick()
}

for await (const line of createInterface({ input: process.stdin })) {
  for (const record of JSON.parse(line)) await fire(record)
  console.log('fired')
}
