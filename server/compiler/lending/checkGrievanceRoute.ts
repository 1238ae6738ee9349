import { locate } from '../../base/json/places';
import type { Audit } from './audit';

/** The contact page is whichever screen reads the lender's contact details. */
export function checkGrievanceRoute(audit: Audit): void {
  const { officer, regulator } = audit.market.grievance ?? {};
  const contactPages = [...audit.screens.values()].filter(({ reads }) =>
    Object.values(reads).some(({ endpoint }) => endpoint === 'contact-kf-info'),
  );
  const shown = JSON.stringify(contactPages.map(({ sections }) => sections));
  const routes = { officer: [officer?.email, officer?.phone], regulator: [regulator?.url, regulator?.phone] };
  for (const [who, ways] of Object.entries(routes)) {
    if (ways.some((way) => way && shown.includes(way))) continue;
    const place = audit.market.grievance ? locate(audit.market.grievance, who) : locate(audit.market);
    audit.find(
      'grievance-route',
      place,
      `The contact page gives no way to reach the ${who}. Fill in "grievance.${who}" here, and show it on that page.`,
    );
  }
}
