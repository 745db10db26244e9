import { Button, Flex, Input } from 'antd';
import { atom, useAtom } from 'jotai';
import { useState, type ReactNode } from 'react';
import type { Message } from '#shared/api/chat.ts';
import { api } from '#shared/api/index.ts';
import { useIdentity, useRefusal } from '#renderer/data/session.ts';
import { useCommand } from '#renderer/data/use-command.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { ActionButton } from '#renderer/ui/ActionButton.tsx';
import { showInstant } from '#renderer/ui/columns.tsx';
import { CommandButton } from '#renderer/ui/CommandButton.tsx';
import { IN_ROW } from '#renderer/ui/form/FormButton.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Toolbar } from '#renderer/ui/Toolbar.tsx';

/** What has been typed and not yet added, kept while its writer looks at other screens. */
const draftsAtom = atom<Record<string, string>>({});

interface ThreadProps {
  id: number;
  title: string;
  hint: string;
  endpoint: typeof api.chat.say;
  messages: readonly Message[];
  actions?: ReactNode;
}

function Thread({ id, title, hint, endpoint, messages, actions }: ThreadProps): ReactNode {
  const [drafts, setDrafts] = useAtom(draftsAtom);
  const key = `${useIdentity().id} ${id} ${title}`;
  const typed = drafts[key] ?? '';
  const setTyped = (text: string): void => setDrafts((all) => ({ ...all, [key]: text }));
  const post = useCommand(endpoint);
  const refusal = useRefusal()(endpoint);

  async function send(): Promise<void> {
    await post({ id, message: typed });
    setTyped('');
  }
  return (
    <section className="thread" aria-label={title}>
      <Toolbar actions={actions}>
        <h2 className="section-title">{title}</h2>
      </Toolbar>
      {messages.map((message) => (
        <article key={message.id} className={message.archived ? 'archived' : undefined}>
          <div className="hint">{`${message.user_name} · ${showInstant(message.created_at)}`}</div>
          <span className="lines">{message.body}</span>
        </article>
      ))}
      <Flex gap={8} align="end">
        <Input.TextArea
          aria-label={hint}
          placeholder={hint}
          autoSize={{ minRows: 2, maxRows: 8 }}
          disabled={refusal !== undefined}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <ActionButton
          refusal={refusal ?? (typed.trim() ? undefined : 'Write something first')}
          onAction={send}
        >
          Add
        </ActionButton>
      </Flex>
    </section>
  );
}

export function ChatTab({ id }: { id: number }): ReactNode {
  const [showsArchived, setShowsArchived] = useState(false);
  return (
    <Loaded query={useReply(api.chat.show, { id })}>
      {({ chats, internal_comments }) => {
        const current = chats.filter(({ archived }) => !archived);
        const archived = chats.length - current.length;
        const actions = (
          <>
            {archived > 0 && (
              <Button
                {...IN_ROW}
                onClick={() => setShowsArchived(!showsArchived)}
              >{`${showsArchived ? 'Hide' : 'Show'} ${archived} archived`}</Button>
            )}
            {current.length > 0 && (
              <CommandButton
                {...IN_ROW}
                endpoint={api.chat.archive}
                input={{ id }}
                done="Chat archived"
              >
                Archive chat
              </CommandButton>
            )}
          </>
        );
        return (
          <Flex gap={24}>
            <Thread
              id={id}
              title="Chat with the client"
              hint="A message for the client"
              endpoint={api.chat.say}
              messages={showsArchived ? chats : current}
              actions={actions}
            />
            <Thread
              id={id}
              title="Internal comments"
              hint="A comment that only staff see"
              endpoint={api.chat.comment}
              messages={internal_comments}
            />
          </Flex>
        );
      }}
    </Loaded>
  );
}
