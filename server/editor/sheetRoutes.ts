import type { FastifyInstance } from 'fastify';
import type { SheetImport } from '../../schemas/messages/editor';
import { toSources } from '../compiler/sources';
import { exportTexts } from '../compiler/texts/exportTexts';
import { importTexts } from '../compiler/texts/importTexts';
import { maxSheetBytes, readSheet, writeSheet } from '../compiler/texts/sheet';
import type { RouteOptions } from './draftRoutes';

const contentTypes = [
  ['xlsx', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'],
  ['csv', 'text/csv; charset=utf-8'],
] as const;

/** The translators' sheet, from a draft and into it. The tab makes the change, so that it can be undone. */
export async function sheetRoutes(app: FastifyInstance, { workspaces }: RouteOptions): Promise<void> {
  app.addContentTypeParser(
    'application/octet-stream',
    { parseAs: 'buffer', bodyLimit: maxSheetBytes },
    (_, body, done) => done(null, body),
  );

  for (const [format, type] of contentTypes) {
    app.get(`/texts.${format}`, async ({ author }, reply) => {
      const rows = exportTexts(toSources((await workspaces.of(author)).files));
      return reply.type(type).send(await writeSheet(rows, format));
    });
    app.post<{ Body: Buffer | undefined }>(
      `/texts.${format}`,
      async ({ author, body = Buffer.of() }): Promise<SheetImport> => {
        const sheet = await readSheet(body);
        return importTexts(toSources((await workspaces.of(author)).files), sheet);
      },
    );
  }
}
