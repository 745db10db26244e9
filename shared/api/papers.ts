import { byId } from '../contract/catalogue.ts';
import { endpoint } from '../contract/endpoint.ts';
import { download } from '../contract/files.ts';
import { OFFICE } from '../rules/roles.ts';

export const papers = {
  pdf: endpoint({
    summary: "Draw Packhouse's PDF of an invoice",
    route: 'GET invoices/:id/pdf',
    access: OFFICE,
    input: byId,
    reply: download,
  }),
};
