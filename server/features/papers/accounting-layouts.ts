import type { AccountingSystem } from '#shared/api/papers.ts';
import { showDay } from '#shared/rules/calendar.ts';
import { formatCents, type Cents } from '#shared/rules/money.ts';
import type { InvoiceParties } from '#server/db/tables/billing.ts';
import type { Stored } from '#server/db/tables/index.ts';
import type { StoredInvoice } from '../invoices/index.ts';

/** All of an invoice's taxable charges, or all of its GST-free ones. */
export interface Sale {
  invoice: StoredInvoice;
  number: string;
  buyer: InvoiceParties['buyer'];
  description: string;
  isTaxable: boolean;
  amount: Cents;
  gst: Cents;
}

export interface AccountingLayout {
  invoicesPerFile: number;
  headings: string[];
  /** By heading. The other columns stay blank. */
  cellsOf(sale: Sale, codes: Stored<'accounting_codes'>): Record<string, string>;
}

function datesOf({ invoice_date, due_date }: StoredInvoice): Record<string, string> {
  return { '*InvoiceDate': showDay(invoice_date ?? ''), '*DueDate': showDay(due_date ?? '') };
}

const xero: AccountingLayout = {
  // Xero's limit of 500 may count rows, and an invoice has up to two.
  invoicesPerFile: 250,
  headings: [
    '*ContactName',
    'EmailAddress',
    'POAddressLine1',
    'POAddressLine2',
    'POAddressLine3',
    'POAddressLine4',
    'POCity',
    'PORegion',
    'POPostalCode',
    'POCountry',
    '*InvoiceNumber',
    'Reference',
    '*InvoiceDate',
    '*DueDate',
    'Total',
    'InventoryItemCode',
    '*Description',
    '*Quantity',
    '*UnitAmount',
    'Discount',
    '*AccountCode',
    '*TaxType',
    'TaxAmount',
    'TrackingName1',
    'TrackingOption1',
    'TrackingName2',
    'TrackingOption2',
    'Currency',
    'BrandingTheme',
  ],
  cellsOf: ({ invoice, buyer, ...sale }, codes) => ({
    ...datesOf(invoice),
    '*ContactName': buyer.name,
    POAddressLine1: buyer.address_1,
    POAddressLine2: buyer.address_2,
    POCity: buyer.suburb,
    PORegion: buyer.state,
    POPostalCode: buyer.postal_code,
    '*InvoiceNumber': sale.number,
    Total: formatCents(invoice.total),
    '*Description': sale.description,
    '*Quantity': '1',
    '*UnitAmount': formatCents(sale.amount),
    '*AccountCode': codes.xero_account_code,
    '*TaxType': sale.isTaxable ? codes.xero_taxable : codes.xero_gst_free,
    TaxAmount: formatCents(sale.gst),
    Currency: 'AUD',
  }),
};

const quickbooks: AccountingLayout = {
  invoicesPerFile: 100,
  headings: [
    '*InvoiceNo',
    '*Customer',
    '*InvoiceDate',
    '*DueDate',
    'Terms',
    'Location',
    'Memo',
    'Item(Product/Service)',
    'ItemDescription',
    'ItemQuantity',
    'ItemRate',
    '*ItemAmount',
    'ItemTaxCode',
    'ItemTaxAmount',
    'Service Date',
  ],
  cellsOf: (sale, codes) => ({
    ...datesOf(sale.invoice),
    '*InvoiceNo': sale.number,
    '*Customer': sale.buyer.name,
    'Item(Product/Service)': codes.quickbooks_item,
    ItemDescription: sale.description,
    ItemQuantity: '1',
    ItemRate: formatCents(sale.amount),
    '*ItemAmount': formatCents(sale.amount),
    ItemTaxCode: sale.isTaxable ? codes.quickbooks_taxable : codes.quickbooks_gst_free,
    ItemTaxAmount: formatCents(sale.gst),
  }),
};

export const ACCOUNTING_LAYOUTS: Record<AccountingSystem, AccountingLayout> = { xero, quickbooks };
