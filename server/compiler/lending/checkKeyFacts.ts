import type { CompiledScreen } from '../../../schemas/messages/compiled';
import { memoize } from '../../../schemas/values/memoize';
import { locate } from '../../base/json/places';
import type { Audit } from './audit';
import { getArgument, flattenNodes, traceSteps } from './traceSteps';

/** Its nodes read the offer's `apr`, directly or through a computed value. */
const showsApr = memoize(({ sections, computed }: CompiledScreen): boolean => {
  const names = Object.keys(computed).filter((name) => JSON.stringify(computed[name]).includes('"apr"'));
  const shown = JSON.stringify(flattenNodes(sections).map(({ props }) => props));
  return shown.includes('"apr"') || names.some((name) => shown.includes(`"computed","${name}"`));
});

/** A statement is another screen that shows the APR. Whether it says all that it must is for counsel. */
export function checkKeyFacts(audit: Audit): void {
  const statements = audit.project.routes.filter(({ screen }) => {
    const compiled = audit.screens.get(screen);
    return compiled && showsApr(compiled);
  });
  const { keyFacts } = audit.market;
  if (statements.length > 0 && !keyFacts)
    audit.find(
      'key-facts',
      locate(audit.market),
      'The Key Facts Statement lacks its second part. Give "keyFacts" in this file.',
    );
  if (keyFacts?.coLender && !(keyFacts.coLenderPercent && keyFacts.blendedRate))
    audit.find(
      'key-facts',
      locate(keyFacts, 'coLender'),
      'A co-lender needs "coLenderPercent" and "blendedRate".',
    );
  for (const [name, screen] of audit.screens) {
    if (!traceSteps(screen).some((step) => getArgument(step, 'endpoint') === 'loan-detail-push')) continue;
    const written = JSON.stringify(screen.sections);
    const place = locate(audit.project.screens.get(name) ?? {}, 'sections');
    if (!showsApr(screen))
      audit.find(
        'key-facts',
        place,
        'A loan can be confirmed here without its APR. Show the offer\'s "apr".',
      );
    else if (
      !statements.some((route) => route.screen !== name && written.includes(JSON.stringify(route.path)))
    )
      audit.find(
        'key-facts',
        place,
        'No Key Facts Statement is one tap from here. Link to a screen that gives one, with the APR.',
      );
  }
}
