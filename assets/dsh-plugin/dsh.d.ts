// The parts of DSH that the relay touches. Its own types cannot be imported from a plugin's folder.

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  on<Name extends keyof Hooks>(name: Name, listener: Hooks[Name], options?: { prepend: boolean }): unknown
  effect(start: () => () => void): unknown
}

export interface Services {
  agents: { list(): Agent[]; get(id: string): Agent | undefined }
  credentials: { resolve(name: string): Promise<{ value: string } | undefined> }
  dshHomePath(...parts: string[]): string
  goals: { get(agent: Agent): Goal | undefined }
  llm: Llm
  loader: { await?(): Promise<unknown> }
  profileContext: { name?: string }
}

export interface Hooks {
  'agent/inbox/claimed'(claim: { agent: Agent; message: Message }): void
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
}

export interface Session {
  header: Header
  snapshotEvents?(): SessionEvent[]
}

export interface Header {
  id: string
  cwd?: string
  origin?: string
  parentSession?: string
}

export interface SessionEvent {
  type: string
  time: number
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
