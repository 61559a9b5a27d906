// A DSH plugin that has each turn rewrite its to-do list 500 times. A tool call for each would take minutes.

import { setImmediate as nextTick } from 'node:timers/promises'

export function apply(ctx) {
  ctx.on('agent/turn-stopping', async ({ agent }) => {
    for (let count = 0; count < 500; count++) {
      const todos = [{ content: `${count} ${'潮'.repeat(80)}`, status: 'in_progress' }]
      agent.session.append('todo/write', { todos })
      if (count % 20 === 0) await nextTick()
    }
  })
}
