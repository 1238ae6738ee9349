import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Page } from '../../schemas/messages/compiled';
import { reportCodes, type ReportCode } from '../../schemas/messages/reports';
import { asObject, asText } from '../../schemas/values';
import type { Releases } from '../compiler/release';

/** Hears of what borrowers meet. */
export interface PageObserver {
  onPage(release: string, request: FastifyRequest, page: Page): void;
  onReport(release: string, screen: string, code: ReportCode, request: FastifyRequest): void;
  /** A browser's write has succeeded. */
  onSuccess?(request: FastifyRequest, endpoint: string): void;
  /** A form has reached this step, counted from 0. */
  onStep?(request: FastifyRequest, screen: string, step: number): void;
}

const maxBytes = 512;
const maxSteps = 20;
/** For one address, which a carrier shares among many phones. */
const maxPerMinute = 120;

/** Takes phones' reports. Only a known release, screen and code get any further, so nothing typed can. */
export async function serveReports(
  app: FastifyInstance,
  { releases, observer }: { releases: Releases; observer: PageObserver | undefined },
): Promise<void> {
  const limiter = observer && app.createRateLimit({ max: maxPerMinute, timeWindow: 60_000 });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, app.getDefaultJsonParser('error', 'error'));
  app.post('/_report', { bodyLimit: maxBytes }, async (request, reply) => {
    const count = await limiter?.(request);
    if (count && !count.isAllowed && count.isExceeded) return reply.code(429).send();
    const report = asObject(request.body as never);
    const [screen, code] = [asText(report.screen), reportCodes.find((known) => known === report.code)];
    const release = releases.served().find(({ id }) => id === report.release);
    const { step } = report;
    if (release?.summaries.has(screen) && typeof step === 'number' && Number.isInteger(step)) {
      if (step >= 1 && step <= maxSteps) observer?.onStep?.(request, screen, step);
      return reply.code(204).send();
    }
    if (!code || !release?.summaries.has(screen)) return reply.code(observer ? 400 : 204).send();
    observer?.onReport(release.id, screen, code, request);
    request.log.warn({ release: release.id, screen, code }, 'A phone reported a failure.');
    return reply.code(204).send();
  });
}
