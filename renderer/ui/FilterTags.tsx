import { CloseOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import type { List } from '#renderer/data/use-list.ts';

/** How each filter's value reads. One that gives nothing is not shown. */
export type FilterWords = Record<string, (value: string) => string | false | undefined>;

export function whenTrue(words: string): FilterWords[string] {
  return (value) => value === 'true' && words;
}

/** Names the filters that a link has set, each with a way to clear it. */
export function FilterTags({
  list,
  words,
}: {
  list: List<unknown>;
  words: FilterWords;
}): ReactNode {
  return Object.entries(list.filters).map(([name, value]) => {
    const text = words[name]?.(value);
    return (
      text && (
        <Button
          key={name}
          size="small"
          shape="round"
          aria-label={`Clear filter: ${text}`}
          icon={<CloseOutlined aria-hidden />}
          iconPlacement="end"
          onClick={() => list.setFilters({ [name]: '' })}
        >
          {text}
        </Button>
      )
    );
  });
}
