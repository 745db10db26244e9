import { keepPreviousData } from '@tanstack/react-query';
import { Card } from 'antd';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { api } from '#shared/api/index.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { showDollars } from '#shared/rules/money.ts';
import { titleCase } from '#shared/rules/text.ts';
import { useReply } from '#renderer/data/use-reply.ts';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Page } from '#renderer/ui/Page.tsx';
import { Segments } from '#renderer/ui/Segments.tsx';
import { DayChart, Ranking } from './charts.tsx';
import { Tile } from './Tile.tsx';

const PERIODS = ['7', '30', '90', '365'].map((value) => ({ value, label: `${value} days` }));

export function Analytics(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const period = search.get('days') ?? '30';
  const query = useReply(
    api.portal.analytics,
    { days: period },
    { placeholderData: keepPreviousData },
  );
  return (
    <Page
      title="Analytics"
      subtitle={query.data && `Days in ${query.data.time_zone.replaceAll('_', ' ')} time`}
      actions={
        <Segments
          aria-label="Period"
          options={PERIODS}
          value={period}
          onChange={(days) => setSearch({ days }, { replace: true })}
        />
      }
    >
      <Loaded query={query}>
        {({ days, median_hours, products, destinations, carriers, invoiced }) => (
          <>
            <div className="portal-tiles">
              <Tile label="Ordered" value={sumOf(days, (day) => day.ordered)} />
              <Tile label="Dispatched" value={sumOf(days, (day) => day.dispatched)} />
              {median_hours !== null && (
                <Tile label="Median to dispatch" value={`${median_hours.toFixed(1)} hours`} />
              )}
            </div>
            <Card size="small" title="Orders">
              <DayChart days={days} />
            </Card>
            <div className="panels">
              <Ranking title="Top products, in units" rows={products} />
              <Ranking title="Top destinations, in orders" rows={destinations} />
              <Ranking title="Carriers, in orders" rows={carriers} />
              <Ranking
                title="Invoiced, before GST and credits"
                rows={invoiced.map(({ section, amount }) => ({
                  name: titleCase(section),
                  count: Number(amount),
                  shown: showDollars(amount),
                }))}
              />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
