// The parts of DSH that the relay touches. Its own types cannot be imported from a plugin's folder.

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  on<Name extends keyof Hooks>(name: Name, listener: Hooks[Name], options?: { prepend: boolean }): () => void
  inject(services: (keyof Services)[], start: (ctx: Context) => void): unknown
  effect(start: () => () => void): unknown
}

export interface Services {
  agentPresets: Presets
  commands: Commands
  sessionController: SessionController
  sessionProjections: { stateOf(session: Session, key: 'modelSelection'): { pending: Selection | null } | undefined }
  shell: { sandboxMode?: string }
  subagents: {
    startActivation(order: object): Promise<Activation>
    drainChildren(parent: Agent, ids: string[]): Promise<void>
  }
  tokenMeter: { measure(session: Session): { totalTokens: number }; estimateMessage(message: Message): number }
  systemPrompt: { section(entry: object): unknown; context(entry: object): unknown }
  tools: { get(name: string, agent: Agent): unknown }
  workspaceRegistry: { archivedSessionIds: string[]; list(): { id: string; path: string }[] }
  agentDefaultModel: { currentSelection(): Selection }
  agents: { list(): Agent[]; get(id: string): Agent | undefined }
  credentials: { resolve(name: string): Promise<{ value: string } | undefined> }
  deepseekAccount: { getBalance(client: object): Promise<AccountBalance | null> }
  dshHomePath(...parts: string[]): string
  goals: { get(agent: Agent): Goal | undefined }
  launchEnvironment: { get(name: string): { value: string } | undefined }
  llm: Llm
  loader: { await?(): Promise<unknown> }
  webServer: { port?: number }
  profileContext: { name?: string }
  settings: { describe(): { ns: string; value?: { apiKeyEnv?: string; baseURL?: string } }[] }
}

export interface Hooks {
  'agent/inbox/claimed'(claim: { agent: Agent; message: Message }): void
  'agent/created'(created: { agent: Agent }): void
  'agent/inbox/inserted'(insertion: { agent: Agent; message: Message }): void
  'session/created'(session: Session): void
  'goal/activation-changed'(change: { sessionId: string; goal?: Goal }): void
  'session/disposed'(session: Session): void
  'session/event'(session: Session, event: SessionEvent): void
  'subagent/end'(run: { id: string }): void
  'subagent/start'(run: { id: string }): void
  'user-questions/request'(request: { agent?: Agent }, next: () => Promise<unknown>): Promise<unknown>
}

export interface Agent {
  id: string
  status: 'running' | 'idle'
  session: Session
  ctx: { tools: AgentTools }
  inbox: { nextTurn: Message[]; nextStep: Message[]; clear(): void }
  cancel(cause: { kind: string }): void
  send(message: Message, target: 'next-step' | 'next-turn', wakes: boolean): void
  followup(message: Message & { role: 'user' }): void
  whenIdle(): Promise<void>
  runMaintenance(job: (signal: AbortSignal) => Promise<void>): Promise<void>
}

export interface Session {
  header: Header
  append(type: string, data: object): unknown
  snapshotEvents?(): SessionEvent[]
}

export interface Header {
  id: string
  cwd?: string
  origin?: string
  agentPreset?: string
  parentSession?: string
}

export interface SessionEvent {
  type: string
  seq: number
  time: number
  surfaceOp?: { startSeq?: number }
  /** Its shape depends on `type` and on DSH's version. */
  data: any
}

export interface Message {
  id?: string
  content: { type: string; text?: string }[]
  source?: { kind: string }
}

export interface Goal {
  activation: 'armed' | 'disarmed'
  phase?: string
}

export interface AccountBalance {
  status: string
  value?: { currency: string; balance: string }[]
  bonusWallets?: { currency: string; balance: string }[]
}

export interface Llm {
  listProviders(): { id: string }[]
  listModels(provider: string): Promise<{ id: string; name?: string }[]>
  resolveModelInfo(provider: string, model: string): Promise<ModelInfo>
  stream(request: object): AsyncIterable<Chunk>
}

export interface ModelInfo {
  name?: string
  context?: { contextWindow?: number }
  reasoning?: { efforts: { id: string }[]; defaultEffort?: string }
}

export interface Chunk {
  type: string
  text?: string
  usage?: object
  reason?: { kind: string; failure?: Failure }
}

export interface Failure {
  code?: string
  message?: string
  status?: number
  providerRetryAfterMs?: number
}

export interface Selection {
  provider?: string
  model?: string
}

export interface AgentTools {
  presentAs(form: 'native'): unknown
  restrict(filter: { allow: string[] }): unknown
  guard(refusal: (call: { name: string }) => string | undefined): unknown
}

export interface Activation {
  result: Promise<{ stopReason: string; output: Message['content'] }>
  dispose(): Promise<void>
}

export interface Presets {
  defaultId: string
  list(): Promise<{ id: string; broken?: string }[]>
  register?(preset: object): Promise<() => Promise<void>>
  composedPreset(ctx: Agent['ctx']): string | undefined
  select(agent: Agent, id: string): Promise<string>
  serviceFor<Name extends keyof Services>(agent: Agent, name: Name): Services[Name] | undefined
}

export interface Commands {
  register(command: {
    name: string
    handler(call: { agent: Agent; rawInput: string; signal: AbortSignal }): Promise<CommandResult>
  }): unknown
  execute(agent: Agent, line: string, files: [], signal: AbortSignal): Promise<{ result: CommandResult } | undefined>
}

export interface CommandResult {
  kind: 'success' | 'error'
  text?: string
}

export interface SessionController {
  list(request: object, signal: AbortSignal): Promise<{ items: SessionSummary[] }>
  inspect(id: string, signal: AbortSignal): Promise<{ meta: Header; events: SessionEvent[] }>
  resolveAgent(id: string): Promise<{ agent?: Agent; error?: Error }>
  create(request: object): Promise<{ sessionId: string }>
  prompt(request: object, signal: AbortSignal): Promise<unknown>
  cancel(request: { sessionId: string }): unknown
}

export interface SessionSummary {
  sessionId: string
  cwd?: string
  origin?: string
  running: boolean
  blank: boolean
  agentAvailable?: boolean
  updatedAt: number
  projections?: { values: { title?: string; agentPreset?: string } }
}
