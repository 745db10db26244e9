import type { SchemaWords } from '../dialects/dialect.ts';
import { addColumns, EDITABLE } from './columns.ts';

export function support({ id, key }: SchemaWords): string[] {
  return [
    ...addColumns('messages', `body_key ${key} not null default ''`),
    'update messages set body_key = lower(body)',
    `create table tickets (
      id ${id},
      ${EDITABLE},
      organisation_id bigint references organisations,
      booking_id bigint references bookings,
      message_id bigint unique references messages,
      subject text not null,
      subject_key ${key} not null,
      status text not null,
      priority text not null,
      is_internal boolean not null,
      assignee_id bigint references admin_users,
      admin_user_id bigint references admin_users,
      user_id bigint references users,
      created_at ${key} not null,
      updated_at ${key} not null,
      replied_at ${key} not null,
      check (is_internal or organisation_id is not null)
    )`,
    'create index tickets_by_organisation on tickets (organisation_id, replied_at)',
    'create index tickets_by_booking on tickets (booking_id) where booking_id is not null',
    'create index tickets_by_status on tickets (status, assignee_id)',
    `create table ticket_messages (
      id ${id},
      ticket_id bigint not null references tickets,
      admin_user_id bigint references admin_users,
      user_id bigint references users,
      is_internal boolean not null,
      body text not null,
      body_key ${key} not null,
      created_at ${key} not null
    )`,
    'create index ticket_messages_by_ticket on ticket_messages (ticket_id)',
    `create table notifications (
      id ${id},
      admin_user_id bigint not null references admin_users,
      role text not null,
      type text not null,
      topic text not null,
      event_count integer not null,
      title text not null,
      link text not null,
      gathered_title text not null,
      gathered_link text not null,
      is_read boolean not null default false,
      created_at ${key} not null,
      expires_at ${key} not null
    )`,
    'create unique index unread_notifications on notifications (admin_user_id, role, topic) where not is_read',
    'create index notifications_by_user on notifications (admin_user_id, role, created_at, id)',
    'create index notifications_by_expiry on notifications (expires_at)',
    'create table alarms (kind text not null, subject_id bigint not null, primary key (kind, subject_id))',
  ];
}
