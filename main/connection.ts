import { api } from '#shared/api/index.ts';
import type { Changes, Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint.ts';
import { CallFailed, DEFAULT_FAILURE, failureOf, type Failure } from '#shared/contract/failure.ts';
import { SESSION_HEADERS, type SessionHeaders } from '#shared/contract/protocol.ts';
import type { RequestOf, Session } from '#shared/ipc.ts';
import { send, type CallOptions } from './gateway.ts';
import { followNews } from './news.ts';
import type { ServerLink } from './server-link.ts';
import type { SessionVault } from './session-vault.ts';

/** A 403 for the wrong role is an answer about the request, not about the session. */
function endsSession({ status, code }: Failure): boolean {
  return status === 401 || (status === 403 && code !== 'not_permitted');
}

interface Listeners {
  onSession(session: Session): void;
  onNews(changes: Changes): void;
  onReach(isInReach: boolean): void;
}

/** The app's session with its server. It alone holds the tokens. */
export class Connection {
  readonly #server: ServerLink;
  readonly #vault: SessionVault;
  readonly #listeners: Listeners;
  #headers: SessionHeaders | undefined;
  #listening: AbortController | undefined;

  constructor(server: ServerLink, vault: SessionVault, listeners: Listeners) {
    this.#server = server;
    this.#vault = vault;
    this.#listeners = listeners;
  }

  async call<E extends Endpoint>(
    endpoint: E,
    input: InputOf<E>,
    options?: Omit<CallOptions, 'session'>,
  ): Promise<ReplyOf<E>> {
    const session = this.#headers;
    try {
      return (await send(await this.#server.url(), endpoint, input, { ...options, session })).reply;
    } catch (error) {
      const failure = failureOf(error);
      if (failure.code === 'update_required') this.#listeners.onSession(await this.#outdated());
      // A slow call from an earlier session must not end the present one.
      else if (endsSession(failure) && session === this.#headers) this.#forget();
      throw error;
    }
  }

  get hasSession(): boolean {
    return this.#headers !== undefined;
  }

  /** Asks the server where things stand, checking any session that was kept. */
  async load(): Promise<Session> {
    try {
      return (await this.#resume()) ?? (await this.#withoutSession());
    } catch (error) {
      const { code, message } = failureOf(error);
      if (code === 'update_required') return this.#outdated();
      return {
        status: 'unavailable',
        message: code === 'no_answer' ? `There is no answer from ${this.#server.name}.` : message,
      };
    }
  }

  async setUp(details: RequestOf<'session:set-up'>): Promise<void> {
    await send(await this.#server.url(), api.auth.setUp, {
      ...details,
      secret: this.#server.setUpSecret ?? '',
    });
    await this.signIn(details);
  }

  async signIn({ email, password }: RequestOf<'session:sign-in'>): Promise<void> {
    const { reply, headers } = await send(await this.#server.url(), api.auth.signIn, {
      email,
      password,
    });
    const received = SESSION_HEADERS.map((name) => [name, String(headers[name] ?? '').trim()]);
    if (!reply.data || received.some(([, value]) => value === '')) {
      throw new CallFailed({ code: 'no_session', message: DEFAULT_FAILURE });
    }
    this.#headers = Object.fromEntries(received) as SessionHeaders;
    await this.#vault.save(this.#headers);
    this.#listen();
    this.#listeners.onSession({ status: 'signed_in', identity: reply.data });
  }

  /** The session is gone from this computer even if the server cannot be told. */
  async signOut(): Promise<void> {
    const session = this.#headers;
    this.#forget(true);
    await send(await this.#server.url(), api.auth.signOut, {}, { session }).catch(() => undefined);
  }

  async #resume(): Promise<Session | undefined> {
    this.#headers ??= await this.#vault.load();
    if (!this.#headers) return undefined;
    try {
      const { data: identity } = await this.call(api.auth.validate, {});
      this.#listen();
      return { status: 'signed_in', identity };
    } catch (error) {
      if (endsSession(failureOf(error))) return undefined;
      throw error;
    }
  }

  async #withoutSession(): Promise<Session> {
    const { needs_set_up } = await this.call(api.auth.setUpStatus, {});
    if (!needs_set_up) return { status: 'signed_out' };
    if (this.#server.setUpSecret) return { status: 'needs_set_up' };
    return {
      status: 'unavailable',
      message: 'This server has no admin yet. Run "packhouse create-admin" on it.',
    };
  }

  async #outdated(): Promise<Session> {
    const health = await send(await this.#server.url(), api.platform.health, {}).catch(
      () => undefined,
    );
    return { status: 'outdated', updateUrl: health?.reply.update_url ?? null };
  }

  #listen(): void {
    this.#listening?.abort();
    if (!this.#headers) return;
    this.#listening = new AbortController();
    void followNews({
      server: this.#server,
      session: this.#headers,
      signal: this.#listening.signal,
      onNews: this.#listeners.onNews,
      onReach: this.#listeners.onReach,
      onSessionEnded: () => this.#forget(),
    });
  }

  #forget(byChoice: boolean = false): void {
    this.#listening?.abort();
    this.#headers = undefined;
    this.#vault.clear();
    this.#listeners.onSession({ status: 'signed_out', byChoice });
  }
}
