import type { z } from 'zod';
import type { invoiceDetail } from '#shared/api/invoices.ts';
import { CHARGE_SECTIONS, type ChargeSection } from '#shared/rules/charges.ts';
import { sumOf } from '#shared/rules/decimal.ts';
import { commonRate, type InvoiceSummary, type LineGroup } from '#shared/rules/invoice-summary.ts';
import type { Cents } from '#shared/rules/money.ts';

type LineItems = z.input<typeof invoiceDetail>['invoice_line_items'];
type Service = NonNullable<LineItems['other']>;
type Site = { id: number; name: string };

function amountOf(groups: readonly LineGroup[]): Cents {
  return sumOf(groups, (group) => group.amount);
}

export function sitesIn(groups: readonly LineGroup[], sites: readonly Site[]): Site[] {
  return sites.filter((site) => groups.some((group) => group.warehouse_id === site.id));
}

function serviceOf(category: ChargeSection, groups: LineGroup[], sites: readonly Site[]): Service {
  const total_amount = amountOf(groups);
  const category_details = sitesIn(groups, sites).map(({ id, name }) => ({
    warehouse_name: name,
    total_amount: amountOf(groups.filter((group) => group.warehouse_id === id)),
  }));
  const invoice_line_item_details = Array.from(
    Map.groupBy(groups, (group) => group.title),
    ([title, alike]) => ({
      title,
      description: alike.some((group) => group.is_taxable) ? title : `${title} (GST-free)`,
      warehouses: sitesIn(alike, sites).map(({ name }) => name),
      line_count: sumOf(alike, (group) => group.lines),
      unit_amount: commonRate(alike),
      quantity: sumOf(alike, (group) => group.quantity),
      total_amount: amountOf(alike),
    }),
  );
  return {
    total_amount,
    details: [{ category, total_amount, category_details, invoice_line_item_details }],
  };
}

export function lineItemsOf({ groups }: InvoiceSummary, sites: readonly Site[]): LineItems {
  const sections = Map.groupBy(groups, (group) => group.section);
  return Object.fromEntries(
    CHARGE_SECTIONS.flatMap((section) => {
      const own = sections.get(section);
      return own ? [[section, serviceOf(section, own, sites)]] : [];
    }),
  );
}
