// The plugin's parts on their own, for what the real DSH cannot be made to do on cue.

import assert from 'node:assert/strict'
import childProcess from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { setImmediate as nextTick } from 'node:timers/promises'
import { Backlog } from '../../../assets/dsh-plugin/backlog.mjs'
import { openDesk } from '../../../assets/dsh-plugin/desk.mjs'
import { Launcher } from '../../../assets/dsh-plugin/launcher.mjs'
import { Lease } from '../../../assets/dsh-plugin/lease.mjs'
import { Reviews } from '../../../assets/dsh-plugin/reviews.mjs'
import { createRelayServer, EventStream } from '../../../assets/dsh-plugin/server.mjs'
import { REVIEWER } from '../../../assets/dsh-plugin/sessions.mjs'
import { steeringCalls } from '../../../assets/dsh-plugin/steering.mjs'
import { transcript } from '../../../assets/dsh-plugin/transcript.mjs'

function folderFor(t) {
  const folder = mkdtempSync(join(tmpdir(), 'tidepool-'))
  t.after(() => rmSync(folder, { recursive: true }))
  return folder
}

/** Its program never comes up. */
function launcherFor(t) {
  const folder = folderFor(t)
  const path = join(folder, 'tidepool')
  writeFileSync(path, 'ours')
  const { size, ino, ctimeNs } = statSync(path, { bigint: true })
  const stat = { size: `${size}`, ino: `${ino}`, ctimeNs: `${ctimeNs}` }
  writeFileSync(join(folder, 'program.json'), JSON.stringify({ path, stat }))
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const spawn = t.mock.method(childProcess, 'spawn', () => Object.assign(new EventEmitter(), { unref() {} }))
  syncBuiltinESMExports()
  const launcher = new Launcher(folder, { now: { autostart: true } }, () => false)
  return { launcher, path, starts: () => spawn.mock.callCount() }
}

function leaseFor(t) {
  const folder = folderFor(t)
  const lease = new Lease(folder, 'live', { mayAttach: true, patienceMs: 60_000 })
  const win = (instance) => {
    const { secret, claim } = lease.offer()
    const frames = []
    writeFileSync(join(folder, `${instance}.${claim}.claim`), '')
    lease.grant(secret, new EventEmitter(), () => ({ send: (frame) => frames.push(frame), end() {} }))
    return frames
  }
  return { lease, win }
}

test('a program that fails is tried again after a minute, if it was asked for meanwhile', (t) => {
  const { launcher, starts } = launcherFor(t)
  launcher.start(() => true)
  launcher.start(() => true)
  t.mock.timers.tick(59_999)
  assert.equal(starts(), 1)
  t.mock.timers.tick(1)
  assert.equal(starts(), 2)
  t.mock.timers.tick(600_000)
  assert.equal(starts(), 2)
})

test('a program that was replaced or is gone is not started', (t) => {
  const { launcher, path, starts } = launcherFor(t)
  writeFileSync(`${path}.new`, 'evil')
  renameSync(`${path}.new`, path)
  launcher.start(() => true)
  rmSync(path)
  launcher.start(() => true)
  assert.equal(starts(), 0)
})

test('a claim that was made for another relay wins nothing', (t) => {
  const { win } = leaseFor(t)
  assert.throws(() => win('dead'), /lease file is missing/)
  win('live')
})

test('a new controller is asked everything again but a command that was taken', async (t) => {
  const { lease, win } = leaseFor(t)
  const stop = new AbortController()
  t.after(() => stop.abort())
  win('live')
  const [taken] = ['command', 'command', 'route'].map((type) => lease.ask({ type }, stop.signal))
  for (const id of [1, 3]) lease.question(id).take(60_000)
  assert.deepEqual(win('live').map(({ id }) => id), [2, 3])
  assert.deepEqual(await taken, { failure: 'dropped' })
})

test('a prompt that is sent again runs once, and not never, whatever becomes of the first attempt', async () => {
  const attempts = []
  const prompt = () => new Promise((resolve, reject) => attempts.push({ resolve, reject }))
  const calls = steeringCalls({ get: () => ({ prompt }) })
  const send = () => calls.prompt({ session: 'session', id: 'one', text: 'Hello' })
  const [first, second] = [send(), send()]
  attempts[0].reject(new Error('given up on'))
  await assert.rejects(first)
  await nextTick()
  attempts[1].resolve()
  await Promise.all([second, send()])
  assert.equal(attempts.length, 2)
})

test('nothing is done for a controller that left while the session was loading', async () => {
  const act = () => assert.fail('it acted')
  const calls = steeringCalls({ get: () => ({ resolveAgent: async () => ({ agent: {} }), execute: act }) }, {}, { start: act }, { hold: act })
  const body = { session: 'session', id: 'one', text: 'Go on', line: '/compact', timeoutMs: 1 }
  for (const name of ['hold', 'continue', 'command', 'review']) {
    await assert.rejects(calls[name](body, undefined, () => assert.fail('lease ended')), /lease ended/)
  }
})

test('after a prompt in between, a late client is shown the task that goes on, with all of its work', () => {
  const start = (source, text) => [{ type: 'turn-started' }, { type: 'prompt', source, text }, { type: 'reply' }]
  const end = { type: 'turn-ended', reason: 'completed' }
  const between = [end, ...start('user', 'second')]
  for (const rest of [
    [{ type: 'subagent-started', id: 'a' }, ...between, { type: 'reply', subagent: 'a' }, end],
    [{ type: 'goal', armed: true }, ...between, end, ...start('goal', 'round')],
  ]) {
    const backlog = new Backlog()
    for (const frame of [...start('user', 'first'), ...rest]) backlog.note({ session: 'session', ...frame })
    const [, prompt, tally] = backlog.frames()
    assert.deepEqual([prompt.text, tally.steps], ['first', 2])
  }
})

test('a reviewer has its tools only during its review', async () => {
  const listeners = {}
  const mayRead = (id) => {
    let refusal
    const tools = { presentAs() {}, restrict() {}, guard: (guard) => (refusal = guard({ name: 'read' })) }
    listeners['agent/created']({ agent: { id, ctx: { tools }, inbox: { clear() {} }, session: { append() {} } } })
    return refusal === undefined
  }
  let reviewer
  const startActivation = async ({ childId }) => {
    reviewer = childId
    return { result: Promise.resolve({ stopReason: `read: ${mayRead(childId)}`, output: [] }), dispose: async () => {} }
  }
  const on = (name, listener) => ((listeners[name] = listener), () => delete listeners[name])
  const reviews = new Reviews({ on, get: (name) => ({ subagents: { startActivation } })[name] }, () => {})
  reviews.start({}, { id: 'one', text: 'Look', tools: ['read'], timeoutMs: 60_000 })
  assert.equal((await reviews.result('one')).reason, 'read: true')
  assert.deepEqual([reviewer, `${REVIEWER}from-before-a-restart`, 'session'].map(mayRead), [false, false, true])
})

test('a turn says whether a subagent spoke in it, and what became of the goal', () => {
  const turn = (kind, phase) => [
    { type: 'turn/start', data: {} },
    { type: 'user/message', data: { source: { kind }, content: [] } },
    ...(phase ? [{ type: 'goal/change', data: { goal: { phase } } }] : []),
  ]
  const { turns } = transcript({}, [turn('user', 'active'), turn('subagent-settled'), turn('goal', 'complete')].flat())
  const said = turns.map(({ hearsSubagent, goalMet }) => [hearsSubagent, goalMet])
  assert.deepEqual(said, [[false, false], [true, undefined], [false, true]])
})

test('a title or a preset makes the list stale, and a message only the transcript', (t) => {
  const listeners = {}
  const tell = t.mock.method(Lease.prototype, 'tell', () => {})
  const ctx = { on: (name, listener) => (listeners[name] = listener), inject() {}, effect() {} }
  openDesk(ctx, { instance: 'live', runFolder: join(folderFor(t), 'run'), sessions: { hold() {} } })
  for (const type of ['session/title', 'agent-preset/selected', 'user/message', 'assistant/message', 'tool/call']) {
    listeners['session/event']({ header: { id: 'session' } }, { type, data: {} })
  }
  assert.deepEqual(tell.mock.calls.map((call) => call.arguments[0].type), ['listed', 'listed', 'changed', 'changed'])
})

test('a client that hangs costs little more memory than the 8 MiB that it may leave unread', async (t) => {
  const opened = new EventEmitter()
  const server = createRelayServer('token', { 'GET /': (_, response) => void opened.emit('response', response) })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  const client = connect(port, '127.0.0.1').pause()
  t.after(() => [client.destroy(), server.close()])
  client.write(`GET / HTTP/1.1\r\nhost: 127.0.0.1:${port}\r\nauthorization: Bearer token\r\n\r\n`)
  const [response] = await once(opened, 'response')
  const stream = new EventStream(response)
  const usedMiB = () => {
    globalThis.gc()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return (heapUsed + arrayBuffers) / 2 ** 20
  }
  const before = usedMiB()
  for (let frames = 1; !response.destroyed; frames++) {
    stream.send({ type: 'text-delta', text: 'ab' })
    if (frames % 10_000 > 0) continue
    await nextTick()
    const held = usedMiB() - before
    assert.ok(held < 16, `${held} MiB after ${frames} frames`)
  }
})
