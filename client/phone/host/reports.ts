// Tells the server that something failed on this phone: the release, the screen and a code, and nothing else.
import type { Page } from '../../../schemas/messages/compiled';
import type { ReportCode } from '../../../schemas/messages/reports';

const sent = new Set<string>();
const maxReports = 10;

export function sendReport({ basePath, release, screen }: Page, code: ReportCode): void {
  const body = JSON.stringify({ release, screen: screen.name, code });
  if (sent.has(body) || sent.size >= maxReports) return;
  sent.add(body);
  fetch(`${basePath}/_report`, {
    method: 'POST',
    body,
    credentials: basePath ? 'same-origin' : 'omit',
  }).catch(() => {});
}
